import { query, removeComponent } from "bitecs";
import { createQuery } from "koota";
import { bitecsScene } from "../libraries/bitecs.ts";
import { kootaScene } from "../libraries/koota.ts";
import { piecsScene } from "../libraries/piecs.ts";
import { plinthScene } from "../libraries/plinth.ts";
import { type Case, expectEqual, type Trial } from "../page/case.ts";
import { expectPoints, expectStartingValues, type Scene, startingValues } from "../page/data.ts";

interface Attaching<E> {
  attach(entity: E, x: number, y: number): void;
  detach(entity: E): void;
  /** The size of the live query for Position and Velocity. */
  count(): number;
}

/**
 * Gives every entity a Velocity, reads the query, and takes the Velocity away. The query is not read after that:
 * koota would then settle its pending removals, in quadratic time.
 */
function attaching<E>(scene: Scene<E>, { attach, detach, count }: Attaching<E>): Trial {
  const { entities } = scene;
  const n = entities.length;
  const { vx, vy } = startingValues(n);
  const attachAll = () => {
    for (let i = 0; i < n; i++) attach(entities[i], vx[i], vy[i]);
    expectEqual("the count after attaching", count(), n);
  };
  expectEqual("the count at first", count(), 0);
  return {
    run() {
      attachAll();
      for (let i = 0; i < n; i++) detach(entities[i]);
    },
    check() {
      expectPoints(scene, "velocity", () => undefined);
      attachAll();
      expectStartingValues(scene);
    },
  };
}

export default {
  work: "attach and detach under a live query; a call each",
  target: 4,
  per: "entity",
  async plinth(n) {
    const scene = await plinthScene(n, "none");
    const { world, moving, Velocity } = scene;
    return attaching(scene, {
      attach: (e, x, y) => world.attach(e, Velocity, { x, y }),
      detach: (e) => world.detach(e, Velocity),
      count: () => moving.count(),
    });
  },
  peers: {
    bitecs(n) {
      const scene = bitecsScene(n, "none");
      const { world, Position, Velocity, attach } = scene;
      return attaching(scene, {
        attach: (e, x, y) => attach(e, Velocity, x, y),
        detach: (e) => removeComponent(world, e, Velocity),
        count: () => query(world, [Position, Velocity]).length,
      });
    },
    koota(n) {
      const scene = kootaScene(n, "none");
      const { world, Position, Velocity } = scene;
      const moving = createQuery(Position, Velocity);
      return attaching(scene, {
        attach: (e, x, y) => e.add(Velocity({ x, y })),
        detach: (e) => e.remove(Velocity),
        count: () => world.query(moving).length,
      });
    },
  },
  uncounted: {
    piecs(n) {
      const scene = piecsScene(n, "none");
      const { world, Velocity } = scene;
      return attaching(scene, {
        attach(e, x, y) {
          world.addComponent(e, Velocity.id);
          Velocity.x[e] = x;
          Velocity.y[e] = y;
        },
        detach: (e) => world.removeComponent(e, Velocity.id),
        count: scene.countMoving,
      });
    },
  },
} satisfies Case;
