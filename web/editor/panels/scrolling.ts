// Long lists, of which only the rows in view are rendered.
import { type RefObject, useCallback, useLayoutEffect, useRef, useState } from "react";
import { flushSync } from "react-dom";

/** The height of a row in pixels, as `--row` has it. */
export const ROW = 24;

/** Rows rendered beyond each edge, which cover a scroll until the next render. */
const SPARE = 8;

/** The rows, from `start` up to `end`, that a scrolling element has room for, and a way to bring one into view. */
export function useRowsInView(scroller: RefObject<HTMLElement | null>) {
  const [start, setStart] = useState(0);
  const [room, setRoom] = useState(0);
  /** As last measured. Asking the element in the middle of an edit would force a layout. */
  const view = useRef({ top: 0, height: 0 });

  useLayoutEffect(() => {
    const element = scroller.current as HTMLElement;
    const measure = () => {
      view.current = { top: element.scrollTop, height: element.clientHeight };
      setStart(Math.max(0, Math.floor(view.current.top / ROW) - SPARE));
      setRoom(Math.ceil(view.current.height / ROW) + 2 * SPARE);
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

  const scrollToRow = useCallback(
    (row: number) => {
      const { top, height } = view.current;
      const wanted = Math.min(row * ROW, Math.max((row + 1) * ROW - height, top));
      if (wanted === top) return;
      view.current.top = wanted;
      scroller.current?.scrollTo({ top: wanted });
    },
    [scroller],
  );

  return { start, end: start + room, scrollToRow };
}
