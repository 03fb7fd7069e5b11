// The stage that is on the page, for the components and the panels that are not inside the viewport.
import type { Entity } from "plinth-ecs";
import { useSyncExternalStore } from "react";
import type { Point } from "./geometry.ts";
import { Signal } from "./signal.ts";
import type { Stage } from "./stage.ts";

const changed = new Signal();
let mounted: Stage | undefined;

export function mount(stage: Stage | undefined): void {
  mounted = stage;
  changed.emit();
}

export const useStage = (): Stage | undefined => useSyncExternalStore(changed.subscribe, () => mounted);

/** The middle of the view, as an object's `Placement` would have it. */
export const viewCenter = (): Point => mounted?.survey.grid.toPlace(mounted.camera.center) ?? { x: 0, y: 0 };

/** Brings an object into view, if it is not there. */
export const reveal = (entity: Entity): void => mounted?.reveal(entity);
