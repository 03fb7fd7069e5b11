import type { Entity } from "plinth-ecs";
import { Label, Placement, Properties, Shape, Visibility } from "plinth-ecs/tiled";
import { select } from "../level.ts";
import { ui } from "../ui.ts";
import { axesOf, hang } from "./figure.ts";
import { around, box, centerOf, heightOf, minus, plus, widthOf } from "./geometry.ts";
import type { FlatLayer } from "./layers.ts";
import { ACCENT, drawTileIn, faded, WHITE } from "./pens.ts";
import type { Quads } from "./quads.ts";
import { Ink } from "./shader.ts";
import type { Survey } from "./survey.ts";
import { claimLayer, type Pointer, previewLayer, snapped, type Tool } from "./tool.ts";

interface Plan {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** A tile that is centred on the pointer, or a rectangle from `start` to it. A click makes one of a cell's size. */
function plan({ grid, art }: Survey, { offset }: FlatLayer, gid: number, pointer: Pointer, start = pointer): Plan {
  if (gid) {
    const own = hang(grid, art.tile(gid), 0, 0);
    const place = snapped(grid, grid.toPlace(minus(minus(pointer, offset), centerOf(own))), pointer.snap);
    return { ...place, width: widthOf(own), height: heightOf(own) };
  }
  const { step } = grid;
  const ends = [start, pointer].map((point) => grid.toPlace(minus(point, offset)));
  // Snapped, it covers the cells of both ends.
  const cellOf = (end: (typeof ends)[0]) => snapped(grid, minus(end, { x: step.x / 2, y: step.y / 2 }), pointer.snap);
  const covers = pointer.snap || start === pointer;
  const area = around(
    ends.flatMap((end) => (covers ? [cellOf(end), plus(cellOf(end), step)] : snapped(grid, end, false))),
  );
  return { x: area.left, y: area.top, width: widthOf(area) || 1, height: heightOf(area) || 1 };
}

function drawPlan(quads: Quads, { grid, art }: Survey, { offset }: FlatLayer, gid: number, planned: Plan): void {
  const matrix = axesOf(grid, offset, planned, 0, gid !== 0);
  const frame = { matrix, box: gid ? hang(grid, art.tile(gid), 0, 0) : box(0, 0, planned.width, planned.height) };
  if (gid) drawTileIn(quads, art, gid, frame, faded(WHITE, 0.7));
  quads.ink(gid ? Ink.outline : Ink.rectangle, ACCENT).frame(frame);
}

function spawn({ world }: Survey, layer: Entity, gid: number, planned: Plan): void {
  const kind = gid ? "tile" : "rectangle";
  world.transact(`Place ${kind}`, () => {
    const object = world.spawn(Label, Visibility, Placement(planned), Shape({ kind, gid }), Properties);
    world.setParent(object, layer);
    select(world, [object]);
  });
}

/** Adds a tile object, or a rectangle if no tile is chosen. */
export const placeTool: Tool = {
  press({ survey }, start) {
    const layer = claimLayer(survey, "objects");
    const { gid } = ui.get();
    let planned = plan(survey, layer, gid, start);
    return {
      move(pointer) {
        planned = plan(survey, layer, gid, pointer, start);
      },
      finish: () => spawn(survey, layer.entity, gid, planned),
      draw: (quads) => drawPlan(quads, survey, layer, gid, planned),
    };
  },
  hover({ survey }, pointer, quads) {
    const layer = previewLayer(survey, "objects");
    if (!layer) return "not-allowed";
    const { gid } = ui.get();
    drawPlan(quads, survey, layer, gid, plan(survey, layer, gid, pointer));
    return "crosshair";
  },
};
