import { plinthScene } from "../libraries/plinth.ts";
import type { Case } from "../page/case.ts";
import { startingValues } from "../page/data.ts";
import { lifecycleTrial } from "../page/lifecycle.ts";
import spawn from "./spawn.ts";

export default {
  work: "spawn with both components, despawn; by spawnMany and despawnMany",
  target: 2,
  per: "entity",
  async plinth(n) {
    const scene = await plinthScene(0);
    const { world, Position, Velocity } = scene;
    const { x, y, vx, vy } = startingValues(n);
    let { entities } = scene;
    return lifecycleTrial(scene, n, {
      spawn() {
        entities = world.spawnMany(n, Position.columns({ x, y }), Velocity.columns({ x: vx, y: vy }));
        return entities;
      },
      despawn: () => world.despawnMany(entities),
      isAlive: (e) => world.isAlive(e),
    });
  },
  peers: { piecs: spawn.uncounted.piecs },
} satisfies Case;
