import { Matrix } from "pixi.js";
import { boundsOfAll, cornersIn, type Figure, type Frame } from "./figure.ts";
import { distance, heightOf, type Point, widthOf, within } from "./geometry.ts";
import { ACCENT } from "./pens.ts";
import type { Quads } from "./quads.ts";
import { Ink } from "./shader.ts";

/** In screen pixels: how near the pointer must be, how far out the rotating handle is, and a side too short for three. */
const GRIP = 6;
const STALK = 22;
const SHORT_SIDE = 28;

/** Something to drag on the selection's frame. */
export interface Handle {
  at: Point;
  /** Where a resizing handle is, in fractions of the frame. The rotating handle has none. */
  side?: Point;
}

/** One object's own frame, or an upright one around many. A lone point has none. */
export function frameAround(figures: Figure[]): Frame | undefined {
  if (figures.length > 1) return { matrix: new Matrix(), box: boundsOfAll(figures) };
  return figures[0]?.kind === "point" ? undefined : figures[0];
}

/** The rotating handle, and then the resizing ones that there is room for. */
function handlesOf({ matrix, box }: Frame, zoom: number): Handle[] {
  const top = matrix.apply(within(box, 0.5, 0));
  const stalk = STALK / zoom / Math.hypot(matrix.c, matrix.d);
  const handles: Handle[] = [{ at: { x: top.x - matrix.c * stalk, y: top.y - matrix.d * stalk } }];
  const [width, height] = [Math.abs(widthOf(box)) * zoom, Math.abs(heightOf(box)) * zoom];
  // Handles would cover a small frame, and leave nowhere to take hold of it.
  if (Math.max(width, height) < 2 * GRIP + 2) return handles;
  const stops = (size: number, other: number) =>
    size === 0 ? [0.5] : size < SHORT_SIDE && other ? [0, 1] : [0, 1, 0.5];
  for (const x of stops(width, height)) {
    for (const y of stops(height, width)) {
      if (x !== 0.5 || y !== 0.5) handles.push({ at: matrix.apply(within(box, x, y)), side: { x, y } });
    }
  }
  return handles;
}

export function handleAt(frame: Frame, point: Point, zoom: number): Handle | undefined {
  const near = handlesOf(frame, zoom).filter(({ at }) => distance(at, point) * zoom <= GRIP);
  return near.sort((a, b) => distance(a.at, point) - distance(b.at, point))[0];
}

/** The CSS cursor for a handle. */
export function cursorOf({ matrix: { a, b, c, d } }: Frame, { side }: Handle): string {
  if (!side) return "grab";
  const [x, y] = [side.x - 0.5, side.y - 0.5];
  const eighths = Math.round(Math.atan2(b * x + d * y, a * x + c * y) / (Math.PI / 4));
  return `${["ew", "nwse", "ns", "nesw"][eighths & 3]}-resize`;
}

export function drawHandles(quads: Quads, frame: Frame, zoom: number): void {
  const [turn, ...sizers] = handlesOf(frame, zoom);
  quads.path(cornersIn(frame), true, ACCENT);
  quads.path([frame.matrix.apply(within(frame.box, 0.5, 0)), turn.at], false, ACCENT);
  quads.ink(Ink.dot, ACCENT, 5.5).mark(turn.at);
  quads.ink(Ink.handle, ACCENT, 4);
  for (const { at } of sizers) quads.mark(at);
}
