import { hasComponent } from "bitecs";
import { bitecsScene } from "../libraries/bitecs.ts";
import { kootaScene } from "../libraries/koota.ts";
import { miniplexScene } from "../libraries/miniplex.ts";
import { plinthScene } from "../libraries/plinth.ts";
import type { Case, Trial } from "../page/case.ts";
import { expectPoints, type Scene, shuffled, startingValues } from "../page/data.ts";

/** Adds one to every entity's x, in shuffled order. */
function accessing<E>(scene: Scene<E>, increment: (entity: E) => void): Trial {
  const n = scene.entities.length;
  const order = shuffled(n).map((i) => scene.entities[i]);
  return {
    run() {
      for (let i = 0; i < n; i++) increment(order[i]);
    },
    check(runs) {
      const { x, y } = startingValues(n);
      expectPoints(scene, "position", (i) => ({ x: x[i] + runs, y: y[i] }));
    },
  };
}

export default {
  work: "checked read and write of one field, shuffled",
  target: 1,
  per: "entity",
  async plinth(n) {
    const scene = await plinthScene(n);
    const x = scene.world.field(scene.Position, "x");
    return accessing(scene, (e) => {
      const value = x.get(e);
      if (value !== undefined) x.set(e, value + 1);
    });
  },
  peers: {
    miniplex(n) {
      const scene = miniplexScene(n);
      const { world } = scene;
      return accessing(scene, (e) => {
        if (world.has(e) && e.position) e.position.x += 1;
      });
    },
    bitecs(n) {
      const scene = bitecsScene(n);
      const { world, Position } = scene;
      // hasComponent also checks that the entity exists.
      return accessing(scene, (e) => {
        if (hasComponent(world, e, Position)) Position.x[e] += 1;
      });
    },
    koota(n) {
      const scene = kootaScene(n);
      const { Position } = scene;
      return accessing(scene, (e) => {
        const position = e.isAlive() && e.get(Position);
        if (position) e.set(Position, { x: position.x + 1 });
      });
    },
  },
} satisfies Case;
