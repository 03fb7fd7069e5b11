import { expectEqual, type Trial } from "./case.ts";
import { expectStartingValues, type Scene, shuffled } from "./data.ts";

const EDITS = 100;

/** How a library sets x on some entities, and takes that back. */
export interface Rollback {
  edit(entities: readonly number[], x: number): void;
  takeBack(): void;
}

/**
 * Edits a different hundred scattered entities each time, and takes that back. This leaves nothing to inspect, so the
 * check does it once more and looks halfway.
 */
export function rollbackTrial(scene: Scene<number>, rollback: Rollback): Trial {
  const order = shuffled(scene.entities.length).map((i) => scene.entities[i]);
  const groups = Array.from({ length: Math.ceil(order.length / EDITS) }, (_, i) =>
    order.slice(i * EDITS, (i + 1) * EDITS),
  );
  let runs = 0;
  return {
    run() {
      rollback.edit(groups[runs % groups.length], -++runs);
      rollback.takeBack();
    },
    check() {
      rollback.edit(groups[0], -1);
      for (const e of groups[0]) expectEqual("an edited x", scene.position(e)?.x, -1);
      rollback.takeBack();
      expectStartingValues(scene);
    },
  };
}
