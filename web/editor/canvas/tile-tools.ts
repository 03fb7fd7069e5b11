import { ui } from "../ui.ts";
import { Cells } from "./cells.ts";
import { around, clipped, distance, holds, minus, type Point, plus, shifted } from "./geometry.ts";
import type { Grid } from "./grid.ts";
import { ACCENT, drawTile, faded, WHITE } from "./pens.ts";
import type { Quads } from "./quads.ts";
import type { Stage } from "./stage.ts";
import { claimLayer, type Gesture, type Pointer, previewLayer, stepGesture, type Tool } from "./tool.ts";

const ERASER = 0xffff8a7a;

function chosenTile(): number {
  const { gid } = ui.get();
  if (!gid) throw new Error("Choose a tile in the palette first.");
  return gid;
}

/** Outlines the cell under the pointer, with a tile in it unless `gid` is zero. */
function preview({ survey }: Stage, pointer: Point, quads: Quads, gid: number, color: number): string {
  const { grid, art } = survey;
  const layer = previewLayer(survey, "tiles");
  if (!layer) return "not-allowed";
  const { x, y } = grid.cellAt(minus(pointer, layer.offset));
  if (!holds(grid.cells, x, y)) return "default";
  if (gid) drawTile(quads, grid, art, gid, plus(grid.corner(x, y), layer.offset), faded(WHITE, 0.75));
  const outline = grid.outline(x, y).map((point) => plus(point, layer.offset));
  quads.path(outline, true, color, 2);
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
function stroke(stage: Stage, start: Pointer, label: string, gid: number, color: number): Gesture {
  const { world, grid } = stage.survey;
  const { entity, offset } = claimLayer(stage.survey, "tiles");
  const cells = new Cells(world, entity, grid.cells);
  let last: Point = start;
  const gesture = stepGesture(world, label, (pointer) => {
    for (const { x, y } of cellsAlong(grid, minus(last, offset), minus(pointer, offset))) cells.set(x, y, gid);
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
      cells.cover(block(), gid);
      world.transact(label, () => cells.flush());
    },
    draw(quads) {
      const outline = grid.frameOf(block()).map((point) => plus(point, offset));
      quads.path(outline, true, color, 2);
    },
  };
}

export const paintTool: Tool = {
  press: (stage, pointer) => stroke(stage, pointer, "Paint tiles", chosenTile(), ACCENT),
  hover: (stage, pointer, quads) => preview(stage, pointer, quads, ui.get().gid, ACCENT),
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
  hover: paintTool.hover,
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
      ui.set({ gid });
      return;
    }
  }
}
