import { addEntity, entityExists, removeEntity } from "bitecs";
import { bitecsScene } from "../libraries/bitecs.ts";
import { kootaScene } from "../libraries/koota.ts";
import { miniplexScene } from "../libraries/miniplex.ts";
import { piecsScene } from "../libraries/piecs.ts";
import { plinthScene } from "../libraries/plinth.ts";
import type { Case } from "../page/case.ts";
import { startingValues } from "../page/data.ts";
import { lifecycleTrial } from "../page/lifecycle.ts";

export default {
  work: "spawn with both components, despawn; a call each",
  target: 4,
  per: "entity",
  async plinth(n) {
    const scene = await plinthScene(0);
    const { world, Position, Velocity } = scene;
    const { x, y, vx, vy } = startingValues(n);
    const entities: number[] = [];
    return lifecycleTrial(scene, n, {
      spawn() {
        for (let i = 0; i < n; i++) {
          entities[i] = world.spawn(Position({ x: x[i], y: y[i] }), Velocity({ x: vx[i], y: vy[i] }));
        }
        return entities;
      },
      despawn() {
        for (let i = 0; i < n; i++) world.despawn(entities[i]);
      },
      isAlive: (e) => world.isAlive(e),
    });
  },
  peers: {
    miniplex(n) {
      const scene = miniplexScene(0);
      const { world, entities } = scene;
      const { x, y, vx, vy } = startingValues(n);
      return lifecycleTrial(scene, n, {
        spawn() {
          for (let i = 0; i < n; i++) {
            entities[i] = world.add({ position: { x: x[i], y: y[i] }, velocity: { x: vx[i], y: vy[i] } });
          }
          return entities;
        },
        despawn() {
          for (let i = 0; i < n; i++) world.remove(entities[i]);
        },
        isAlive: (e) => world.has(e),
      });
    },
    bitecs(n) {
      const scene = bitecsScene(0, "all", n);
      const { world, entities, Position, Velocity, attach } = scene;
      const { x, y, vx, vy } = startingValues(n);
      return lifecycleTrial(scene, n, {
        spawn() {
          for (let i = 0; i < n; i++) {
            const e = addEntity(world);
            attach(e, Position, x[i], y[i]);
            attach(e, Velocity, vx[i], vy[i]);
            entities[i] = e;
          }
          return entities;
        },
        despawn() {
          for (let i = 0; i < n; i++) removeEntity(world, entities[i]);
        },
        isAlive: (e) => entityExists(world, e),
      });
    },
    koota(n) {
      const scene = kootaScene(0);
      const { world, entities, Position, Velocity } = scene;
      const { x, y, vx, vy } = startingValues(n);
      return lifecycleTrial(scene, n, {
        spawn() {
          for (let i = 0; i < n; i++) {
            entities[i] = world.spawn(Position({ x: x[i], y: y[i] }), Velocity({ x: vx[i], y: vy[i] }));
          }
          return entities;
        },
        despawn() {
          for (let i = 0; i < n; i++) entities[i].destroy();
        },
        isAlive: (e) => e.isAlive(),
      });
    },
  },
  uncounted: {
    piecs(n) {
      const scene = piecsScene(0, "all", n);
      const { world, entities, Position, Velocity, mover } = scene;
      const { x, y, vx, vy } = startingValues(n);
      return lifecycleTrial(scene, n, {
        spawn() {
          for (let i = 0; i < n; i++) {
            const e = world.createEntity(mover);
            Position.x[e] = x[i];
            Position.y[e] = y[i];
            Velocity.x[e] = vx[i];
            Velocity.y[e] = vy[i];
            entities[i] = e;
          }
          return entities;
        },
        despawn() {
          for (let i = 0; i < n; i++) world.deleteEntity(entities[i]);
        },
        isAlive: (e) => world.hasEntity(e),
      });
    },
  },
} satisfies Case;
