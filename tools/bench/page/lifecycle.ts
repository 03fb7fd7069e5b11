import { expectEqual, type Trial } from "./case.ts";
import { expectStartingValues, type Scene } from "./data.ts";

/** How a library creates all the entities of `startingValues`, and removes them. */
export interface Lifecycle<Entity> {
  spawn(): ArrayLike<Entity>;
  despawn(): void;
  isAlive(entity: Entity): boolean;
}

/** Spawns and despawns. That leaves nothing to inspect, so the check does it once more and looks halfway. */
export function lifecycleTrial<Entity>(scene: Scene<Entity>, n: number, lifecycle: Lifecycle<Entity>): Trial {
  return {
    run() {
      lifecycle.spawn();
      lifecycle.despawn();
    },
    check() {
      const entities = Array.from(lifecycle.spawn());
      expectEqual("the number spawned", new Set(entities.filter(lifecycle.isAlive)).size, n);
      expectStartingValues({ ...scene, entities });
      lifecycle.despawn();
      expectEqual("the number left", entities.filter(lifecycle.isAlive).length, 0);
    },
  };
}
