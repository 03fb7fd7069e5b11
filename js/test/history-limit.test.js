// This fills the module's memory, so it has a process to itself.
import assert from "node:assert/strict";
import { test } from "node:test";
import { component, createWorld, t } from "plinth-ecs";
import { Hidden, refuses } from "./support.js";

test("steps and snapshots meet the limit of memory, and the way back stays open", async () => {
  const Chunk = component("Chunk", { tiles: t.array(t.u8, 60_000) });
  const world = await createWorld();
  const all = world.spawnMany(1000, Chunk);
  const tiles = world.field(Chunk, "tiles");
  const snapshots = [];
  world.subscribe(() => {});
  refuses("limit", () => {
    for (let tile = 1; tile < 100; tile++) {
      snapshots.push(world.snapshot());
      world.transact("paint", () => {
        for (const e of all) tiles.setAt(e, 0, tile);
      });
    }
  });
  world.restore(snapshots[0]);
  assert.equal(tiles.getAt(all[0], 0), 0);

  for (const snapshot of snapshots) snapshot.dispose();
  refuses("limit", () => world.transact("crowd", () => world.spawnMany(16_000_000, Hidden)));
  world.transact("delete", () => world.despawnMany(all));
  assert.deepEqual([world.undo(), world.size], [true, 1000]);
});
