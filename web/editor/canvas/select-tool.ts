import { Matrix } from "pixi.js";
import { Selected, select, selection } from "../level.ts";
import { ui } from "../ui.ts";
import { type Figure, isEditable } from "./figure.ts";
import { around, type Box, type Point } from "./geometry.ts";
import { cursorOf, handleAt } from "./handles.ts";
import { ACCENT, drawHalo, faded } from "./pens.ts";
import { Ink } from "./shader.ts";
import type { Stage } from "./stage.ts";
import type { Gesture, Pointer, Tool } from "./tool.ts";
import { move, resize, rotate } from "./transform.ts";

/** How many screen pixels a click may miss a line or a point by. */
const TOLERANCE = 5;

const pick = ({ survey, camera }: Stage, point: Point) => survey.pick(point, TOLERANCE / camera.zoom);

function handleUnder({ selection: { frame }, camera }: Stage, point: Point) {
  const handle = frame && !ui.get().playing && handleAt(frame, point, camera.zoom);
  return handle ? { frame, handle } : undefined;
}

/** Selects what a box touches, as it is drawn. With Shift, that toggles what was selected. */
function boxSelect({ world, survey }: Stage, start: Pointer): Gesture {
  const before = selection(world);
  let area: Box | undefined;
  return {
    move(pointer) {
      area = around([start, pointer]);
      const chosen = new Set(start.shift ? before : []);
      for (const { entity } of survey.editableIn(area)) if (!chosen.delete(entity)) chosen.add(entity);
      select(world, chosen);
    },
    finish() {
      if (!area && !start.shift) select(world, []);
    },
    cancel: () =>
      select(
        world,
        before.filter((e) => world.isAlive(e)),
      ),
    draw(quads) {
      if (area) quads.ink(Ink.rectangle, ACCENT).frame({ matrix: new Matrix(), box: area });
    },
  };
}

/** A press on an object. Dragged, it moves the selection; released in place, it selects that object alone. */
function grab({ world, survey }: Stage, hit: Figure, start: Pointer): Gesture {
  const wasSelected = world.has(hit.entity, Selected);
  if (!wasSelected) select(world, start.shift ? [...selection(world), hit.entity] : [hit.entity]);
  ui.set({ layer: hit.layer.entity });
  let drag: Gesture | undefined;
  return {
    move(pointer) {
      if (ui.get().playing) return;
      drag ??= move(survey, survey.figures(selection(world), isEditable), hit, start);
      drag.move(pointer);
    },
    finish() {
      if (drag) drag.finish?.();
      else if (!start.shift) select(world, [hit.entity]);
      else if (wasSelected) world.detach(hit.entity, Selected);
    },
    cancel: () => drag?.cancel?.(),
  };
}

/** Selects, moves, rotates and resizes objects. With Alt, a drag draws a box wherever it starts. */
export const selectTool: Tool = {
  press(stage, pointer) {
    if (pointer.alt) return boxSelect(stage, pointer);
    const held = handleUnder(stage, pointer);
    if (held) {
      const { survey, selection } = stage;
      const { side } = held.handle;
      return side
        ? resize(survey, selection.figures, held.frame, side, pointer)
        : rotate(survey, selection.figures, held.frame, pointer);
    }
    const hit = pick(stage, pointer);
    return hit ? grab(stage, hit, pointer) : boxSelect(stage, pointer);
  },
  hover(stage, pointer, quads) {
    const held = handleUnder(stage, pointer);
    if (held) return cursorOf(held.frame, held.handle);
    const hit = pick(stage, pointer);
    if (hit) drawHalo(quads, hit, faded(ACCENT, 0.7));
    return hit && stage.world.has(hit.entity, Selected) && !ui.get().playing ? "move" : "default";
  },
};

/** Gives the clicked object to the field that waits for one. */
export const pickTool: Tool = {
  press(stage, pointer) {
    const hit = pick(stage, pointer);
    const { picking } = ui.get();
    if (!hit) return undefined;
    ui.set({ picking: undefined });
    picking?.(hit.entity);
    return undefined;
  },
  hover(stage, pointer, quads) {
    const hit = pick(stage, pointer);
    if (hit) drawHalo(quads, hit, ACCENT);
    return "crosshair";
  },
};
