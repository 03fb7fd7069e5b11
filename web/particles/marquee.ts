import { type Box, HEIGHT, WIDTH } from "./galaxy.ts";

/** Lets the user drag a box anywhere in `area`. It is shown by `outline` and reported in the canvas's units. */
export function onBoxDragged(
  area: HTMLElement,
  canvas: HTMLElement,
  outline: HTMLElement,
  done: (box: Box) => void,
): void {
  let start: PointerEvent | undefined;

  const boxBetween = (a: PointerEvent, b: PointerEvent): Box => {
    const bounds = canvas.getBoundingClientRect();
    const x = (clientX: number) => ((clientX - bounds.x) / bounds.width - 0.5) * WIDTH;
    const y = (clientY: number) => ((clientY - bounds.y) / bounds.height - 0.5) * HEIGHT;
    return {
      left: x(Math.min(a.clientX, b.clientX)),
      right: x(Math.max(a.clientX, b.clientX)),
      top: y(Math.min(a.clientY, b.clientY)),
      bottom: y(Math.max(a.clientY, b.clientY)),
    };
  };

  area.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    start = event;
    area.setPointerCapture(event.pointerId);
  });
  area.addEventListener("pointermove", (event) => {
    if (!start) return;
    const { left, top, right, bottom } = boxBetween(start, event);
    const insets = [0.5 + top / HEIGHT, 0.5 - right / WIDTH, 0.5 - bottom / HEIGHT, 0.5 + left / WIDTH];
    outline.style.inset = insets.map((inset) => `${100 * inset}%`).join(" ");
    outline.hidden = false;
  });
  area.addEventListener("pointerup", (event) => {
    if (start) done(boxBetween(start, event));
  });
  // This follows a release and a cancelled gesture alike.
  area.addEventListener("lostpointercapture", () => {
    start = undefined;
    outline.hidden = true;
  });
}
