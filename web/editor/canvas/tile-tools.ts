import { ui } from "../ui.ts";
import { Cells } from "./cells.ts";
import { around, type Box, box, clipped, distance, holds, minus, type Point, plus, shifted } from "./geometry.ts";
import type { Grid } from "./grid.ts";
import { ACCENT, drawTile, faded, WHITE } from "./pens.ts";
import type { Quads } from "./quads.ts";
import type { Stage } from "./stage.ts";
import { chooseStamp, currentStamp, gidAt, ONE_TILE, type Stamp } from "./stamp.ts";
import { claimLayer, type Gesture, type Pointer, previewLayer, stepGesture, type Tool } from "./tool.ts";

const ERASER = 0xffff8a7a;

function chosenTile(): number {
  const { gid } = ui.get();
  if (!gid) throw new Error("Choose a tile in the palette first.");
  return gid;
}

const blockAt = ({ x, y }: Point, { columns, rows }: Stamp): Box => box(x, y, x + columns - 1, y + rows - 1);

/** Outlines the cells that a stamp would cover, with its tiles in them unless `gid` is zero. */
function preview(
  { survey }: Stage,
  pointer: Point,
  quads: Quads,
  gid: number,
  color: number,
  stamp = ONE_TILE,
): string {
  const { grid, art } = survey;
  const layer = previewLayer(survey, "tiles");
  if (!layer) return "not-allowed";
  const cell = grid.cellAt(minus(pointer, layer.offset));
  if (!holds(grid.cells, cell.x, cell.y)) return "default";
  const block = clipped(blockAt(cell, stamp), grid.cells);
  grid.walk(block, (x, y) => {
    const tile = gidAt(stamp, gid, x - cell.x, y - cell.y);
    if (tile) drawTile(quads, grid, art, tile, plus(grid.corner(x, y), layer.offset), faded(WHITE, 0.75));
  });
  const outline = stamp.columns * stamp.rows > 1 ? grid.frameOf(block) : grid.outline(cell.x, cell.y);
  quads.path(
    outline.map((point) => plus(point, layer.offset)),
    true,
    color,
    2,
  );
  return "crosshair";
}

/** The cells along a line, with no gaps however fast the pointer went. */
function cellsAlong(grid: Grid, from: Point, to: Point): Point[] {
  const steps = Math.ceil((3 * distance(from, to)) / Math.min(grid.width, grid.height)) || 1;
  const { x, y } = minus(to, from);
  return Array.from({ length: steps + 1 }, (_, i) =>
    grid.cellAt(plus(from, { x: (x * i) / steps, y: (y * i) / steps })),
  );
}

/** Sets the cells that the pointer passes. With Shift, it sets the block between the press and the release. */
function stroke(stage: Stage, start: Pointer, label: string, gid: number, color: number, stamp = ONE_TILE): Gesture {
  const { world, grid } = stage.survey;
  const { entity, offset } = claimLayer(stage.survey, "tiles");
  const cells = new Cells(world, entity, grid.cells);
  const first = grid.cellAt(minus(start, offset));
  const pattern = (x: number, y: number) => gidAt(stamp, gid, x - first.x, y - first.y);
  let last: Point = start;
  const gesture = stepGesture(world, label, (pointer) => {
    for (const cell of cellsAlong(grid, minus(last, offset), minus(pointer, offset))) {
      // Stamps are laid side by side, so that none covers part of another.
      const { x, y } = minus(cell, first);
      const whole = { x: Math.floor(x / stamp.columns) * stamp.columns, y: Math.floor(y / stamp.rows) * stamp.rows };
      cells.cover(blockAt(plus(first, whole), stamp), pattern);
    }
    cells.flush();
    last = pointer;
  });
  if (!start.shift) {
    gesture.move(start);
    return { ...gesture, draw: (quads) => preview(stage, last, quads, 0, color) };
  }
  const block = () => clipped(around([start, last].map((end) => grid.cellAt(minus(end, offset)))), grid.cells);
  return {
    move(pointer) {
      last = pointer;
    },
    finish() {
      cells.cover(block(), pattern);
      world.transact(label, () => cells.flush());
    },
    draw(quads) {
      const outline = grid.frameOf(block()).map((point) => plus(point, offset));
      quads.path(outline, true, color, 2);
    },
  };
}

export const paintTool: Tool = {
  press: (stage, pointer) => stroke(stage, pointer, "Paint tiles", chosenTile(), ACCENT, currentStamp()),
  hover: (stage, pointer, quads) => preview(stage, pointer, quads, ui.get().gid, ACCENT, currentStamp()),
};

export const eraseTool: Tool = {
  press: (stage, pointer) => stroke(stage, pointer, "Erase tiles", 0, ERASER),
  hover: (stage, pointer, quads) => preview(stage, pointer, quads, 0, ERASER),
};

/** Replaces a patch of one tile. The emptiness of an infinite map is filled as far as the view goes. */
export const fillTool: Tool = {
  press({ survey, camera }, pointer) {
    const { world, grid } = survey;
    const gid = chosenTile();
    const { entity, offset } = claimLayer(survey, "tiles");
    const start = grid.cellAt(minus(pointer, offset));
    const isEndless = grid.layout.infinite && !new Cells(world, entity, around([start])).get(start.x, start.y);
    const inView = clipped(grid.cellsIn(shifted(camera.view, -offset.x, -offset.y)), grid.cells);
    const cells = new Cells(world, entity, isEndless ? inView : grid.cells);
    cells.flood(grid, start, gid);
    world.transact("Fill tiles", () => cells.flush());
    return undefined;
  },
  hover: (stage, pointer, quads) => preview(stage, pointer, quads, ui.get().gid, ACCENT),
};

/** Chooses the topmost tile that shows at a point, of an object or in a layer. */
export function sampleTile({ survey }: Stage, point: Point): void {
  const { world, grid, layers } = survey;
  const object = survey.pick(point, 0);
  for (const { entity, kind, visible, offset } of [...layers.values()].reverse()) {
    const cell = grid.cellAt(minus(point, offset));
    let gid = object?.layer.entity === entity && object.kind === "tile" ? object.gid : 0;
    if (kind === "tiles" && visible) gid = new Cells(world, entity, around([cell])).get(cell.x, cell.y);
    if (gid) {
      chooseStamp(gid);
      return;
    }
  }
}
