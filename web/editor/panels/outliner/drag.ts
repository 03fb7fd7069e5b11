import { ROW } from "../scrolling.ts";

/** How far the pointer moves, in pixels, before a press is a drag. */
const SLACK = 4;
/** Rows scrolled in a second, for each row that the pointer is into an edge, squared. */
const SCROLL_SPEED = 16;

export interface DragHandlers {
  /** The press has become a drag. */
  start(): void;
  /** Where the pointer is in the list, in rows, or `undefined` while it is to one side. */
  over(y: number | undefined): void;
  /** Called once, for a drag: with the last place, or `undefined` if it was cancelled. */
  end(y: number | undefined): void;
}

/** Follows a press in a list until its release, and scrolls while it is near an edge. Escape cancels. */
export function followDrag(scroller: HTMLElement, press: PointerEvent, handlers: DragHandlers): void {
  const listening = new AbortController();
  const options = { signal: listening.signal, capture: true };
  let pointer = press;
  let dragging = false;
  let lastFrame = 0;

  function place(): number | undefined {
    const { left, right, top, bottom } = scroller.getBoundingClientRect();
    if (pointer.clientX < left || pointer.clientX > right) return undefined;
    return (Math.max(top, Math.min(pointer.clientY, bottom - 1)) - top + scroller.scrollTop) / ROW;
  }

  function frame(now: number): void {
    if (listening.signal.aborted) return;
    const { top, bottom } = scroller.getBoundingClientRect();
    const depth = (Math.max(0, pointer.clientY - bottom + ROW) - Math.max(0, top + ROW - pointer.clientY)) / ROW;
    const seconds = Math.min(now - (lastFrame || now), 100) / 1000;
    lastFrame = now;
    if (place() !== undefined) scroller.scrollTop += depth * Math.abs(depth) * SCROLL_SPEED * ROW * seconds;
    handlers.over(place());
    requestAnimationFrame(frame);
  }

  function stop(y?: number): void {
    listening.abort();
    if (dragging) handlers.end(y);
  }

  function onMove(event: PointerEvent): void {
    pointer = event;
    if (dragging || Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) < SLACK) return;
    dragging = true;
    // This also keeps the release from being a click on a row.
    scroller.setPointerCapture(press.pointerId);
    handlers.start();
    requestAnimationFrame(frame);
  }

  function onKey(event: KeyboardEvent): void {
    if (!dragging) return;
    // A shortcut could delete what is being dragged.
    event.stopPropagation();
    if (event.key === "Escape") stop();
  }

  addEventListener("pointermove", onMove, options);
  addEventListener("pointerup", () => stop(place()), options);
  addEventListener("pointercancel", () => stop(), options);
  addEventListener("keydown", onKey, options);
}
