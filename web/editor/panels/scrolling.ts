// Long lists, of which only the rows in view are rendered.
import { type RefObject, useLayoutEffect, useState } from "react";
import { flushSync } from "react-dom";

/** The height of a row in pixels, as `--row` has it. */
export const ROW = 24;

/** Rows rendered beyond each edge, which cover a scroll until the next render. */
const SPARE = 8;

/** The rows, from `start` up to `end`, that a scrolling element has room for. */
export function useRowsInView(scroller: RefObject<HTMLElement | null>): { start: number; end: number } {
  const [start, setStart] = useState(0);
  const [room, setRoom] = useState(0);
  useLayoutEffect(() => {
    const element = scroller.current as HTMLElement;
    const measure = () => {
      setStart(Math.max(0, Math.floor(element.scrollTop / ROW) - SPARE));
      setRoom(Math.ceil(element.clientHeight / ROW) + 2 * SPARE);
    };
    // Rendering any later would show an empty frame after a jump.
    const follow = () => flushSync(measure);
    const observer = new ResizeObserver(measure);
    measure();
    observer.observe(element);
    element.addEventListener("scroll", follow);
    return () => {
      observer.disconnect();
      element.removeEventListener("scroll", follow);
    };
  }, [scroller]);
  return { start, end: start + room };
}

/** Scrolls no further than it takes to show a row. */
export function scrollToRow(scroller: HTMLElement, row: number): void {
  const least = (row + 1) * ROW - scroller.clientHeight;
  scroller.scrollTop = Math.min(row * ROW, Math.max(least, scroller.scrollTop));
}
