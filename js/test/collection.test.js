import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { createWorld, memoryUsage } from "plinth-ecs";
import { Position } from "./support.js";

test("a forgotten snapshot is freed when it is collected", async () => {
  const world = await createWorld();
  const [e] = world.spawnMany(20_000, Position);
  const shift = world.query(Position).kernel((p) => Object.assign(p, { x: p.x.add(1) }));
  const base = world.snapshot();
  for (let i = 0; i < 20; i++) {
    world.snapshot();
    shift();
  }
  world.restore(base);
  base.dispose();
  const held = memoryUsage().live;
  for (let i = 0; i < 20 && held - memoryUsage().live < 8e6; i++) {
    globalThis.gc();
    await sleep(5);
  }
  assert.ok(held - memoryUsage().live >= 8e6);
  assert.equal(world.get(e, Position).x, 0);
});
