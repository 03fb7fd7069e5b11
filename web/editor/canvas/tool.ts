import type { Entity, World } from "plinth-ecs";
import { Label } from "plinth-ecs/tiled";
import { ui } from "../ui.ts";
import type { Point } from "./geometry.ts";
import type { Grid } from "./grid.ts";
import type { FlatLayer } from "./layers.ts";
import type { Quads } from "./quads.ts";
import type { Stage } from "./stage.ts";
import type { Survey } from "./survey.ts";

/** The pointer, in the plane, and the keys that are held. */
export interface Pointer extends Point {
  shift: boolean;
  alt: boolean;
  /** Whether to snap: the toolbar's setting, or its opposite while Ctrl is held. */
  snap: boolean;
}

/** What happens from a press to its release. */
export interface Gesture {
  /** Called once the pointer has really moved, and from then on. */
  move(pointer: Pointer): void;
  finish?(): void;
  cancel?(): void;
  draw?(quads: Quads): void;
}

/** One way to use the left button. */
export interface Tool {
  /** Throws, with a message for the user, if it cannot be used. */
  press(stage: Stage, pointer: Pointer): Gesture | undefined;
  /** Draws what a press would do, and returns the CSS cursor. */
  hover(stage: Stage, pointer: Pointer, quads: Quads): string;
}

/** A gesture whose writes are one step. The step opens at the first move, so a plain click leaves none. */
export function stepGesture(world: World, label: string, move: Gesture["move"]): Required<Omit<Gesture, "draw">> {
  let step: ReturnType<World["begin"]> | undefined;
  return {
    move(pointer) {
      step ??= world.begin(label);
      move(pointer);
    },
    finish: () => step?.commit(),
    cancel: () => step?.cancel(),
  };
}

/** The nearest place on the grid, or else on a whole pixel. */
export function snapped({ step }: Grid, { x, y }: Point, snap: boolean): Point {
  const nearest = (value: number, size: number) => Math.round(value / size) * size + 0;
  return { x: nearest(x, snap ? step.x : 1), y: nearest(y, snap ? step.y : 1) };
}

const isOpen = ({ visible, locked }: FlatLayer) => visible && !locked;

/** The current layer if it is of this kind, or else the nearest that is and can be edited. */
function nearestLayer({ layers }: Survey, kind: FlatLayer["kind"]): FlatLayer | undefined {
  const current = layers.get(ui.get().layer as Entity);
  if (current?.kind === kind) return current;
  const away = ({ rank }: FlatLayer) => Math.abs(rank - (current?.rank ?? layers.size));
  const fitting = [...layers.values()].filter((layer) => layer.kind === kind);
  return fitting.sort((a, b) => +isOpen(b) - +isOpen(a) || away(a) - away(b))[0];
}

/** The layer that a press would edit, if there is one. */
export function previewLayer(survey: Survey, kind: "tiles" | "objects"): FlatLayer | undefined {
  const layer = nearestLayer(survey, kind);
  return layer && isOpen(layer) ? layer : undefined;
}

/** The layer to edit, which becomes the current one. Throws the reason if there is none. */
export function claimLayer(survey: Survey, kind: "tiles" | "objects"): FlatLayer {
  const layer = nearestLayer(survey, kind);
  if (!layer) throw new Error(`This needs ${kind === "tiles" ? "a tile" : "an object"} layer. Add one first.`);
  const name = survey.world.get(layer.entity, Label)?.name;
  if (!isOpen(layer)) throw new Error(`The layer ${name ? `“${name}” ` : ""}is ${layer.locked ? "locked" : "hidden"}.`);
  ui.set({ layer: layer.entity });
  return layer;
}
