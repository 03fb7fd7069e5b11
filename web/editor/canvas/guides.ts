// What the canvas draws under and over the level to show its cells.
import { type Box, box, clipped, type Point, plus, shifted } from "./geometry.ts";
import type { Grid } from "./grid.ts";
import { colorOf } from "./images.ts";
import { faded } from "./pens.ts";
import type { Quads } from "./quads.ts";
import { Ink } from "./shader.ts";

const PAPER = 0xff262a35;
const LINES = 0xff8890a0;
/** The grid fades out as cells shrink to this many pixels. */
const SMALLEST_CELL = 8;

/** The map's background. */
export function drawGround(quads: Quads, grid: Grid, background: string, view: Box): void {
  const color = colorOf(background);
  const [a, b, c, d] = grid.frameOf(grid.layout.infinite ? grid.cellsIn(view) : grid.cells);
  if (color?.alpha !== 1) quads.ink(Ink.solid, PAPER).patch(a, b, c, d);
  if (color) quads.ink(Ink.solid, faded(color.rgb, color.alpha)).patch(a, b, c, d);
}

/** The lines between the cells in view, for a layer with this offset. */
export function drawGrid(quads: Quads, grid: Grid, offset: Point, view: Box, zoom: number): void {
  const strength = Math.min((Math.min(grid.width, grid.height) * zoom) / SMALLEST_CELL - 1, 1);
  const cells = clipped(grid.cellsIn(shifted(view, -offset.x, -offset.y)), grid.cells);
  const { left, top, right, bottom } = cells;
  if (strength <= 0 || left > right || top > bottom) return;
  const color = faded(LINES, 0.3 * strength);
  // Half a pixel puts a line on one row of pixels, and not between two.
  const shift = plus(offset, { x: 0.5 / zoom, y: 0.5 / zoom });
  const stroke = (points: Point[]) =>
    quads.path(
      points.map((point) => plus(point, shift)),
      false,
      color,
    );
  if (grid.layout.orientation === "staggered" || grid.layout.orientation === "hexagonal") {
    // The other sides of a cell belong to its neighbours.
    grid.walk(cells, (x, y) => stroke(grid.outline(x, y).slice(0, 4)));
    return;
  }
  for (let x = left; x <= right + 1; x++) {
    const [from, , , to] = grid.frameOf(box(x, top, x, bottom));
    stroke([from, to]);
  }
  for (let y = top; y <= bottom + 1; y++) stroke(grid.frameOf(box(left, y, right, y)).slice(0, 2));
}
