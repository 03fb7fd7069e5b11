// The files in data/ were written by earlier releases. Never write them again: add one for each new format version.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { loadWorld } from "plinth-ecs";
import { lists } from "./support.js";

const version1 = await readFile(new URL("data/scene-v1.json", import.meta.url), "utf8");

test("a JSON scene of version 1 opens with all its content", async () => {
  const world = await loadWorld(version1);
  const { Position, Door, Hidden, Road } = Object.fromEntries(world.types().map((type) => [type.name, type]));
  const [room, key, door] = [2 * 2 ** 24, 2 ** 24 + 1, 2 ** 24 + 2];
  lists(world.entities(), [room, key, door]);
  assert.deepEqual(world.get(room, Position), { x: Math.fround(0.1), y: -0 });
  assert.deepEqual(world.get(key, Position), { x: Number.NaN, y: Number.NEGATIVE_INFINITY });
  const { keys, tiles, ...rest } = world.get(door, Door);
  assert.deepEqual(rest, { name: 'Tür "🚪"', state: "open", locked: true, opens: room, extra: { tilt: -0 } });
  lists(keys, [key, room]);
  lists(tiles, [1, 2147483649]);
  assert.deepEqual([world.has(room, Hidden), world.isEnabled(room, Hidden), Hidden.options.undo], [true, false, false]);
  lists(world.childrenOf(null), [room]);
  lists(world.childrenOf(room), [door, key]);
  assert.deepEqual(world.getRelation(door, Road, room), { cost: -3 });
  const { y } = Position.fields;
  assert.deepEqual([Position.options.version, y.kind, y.defaultValue, y.hints], [2, "f64", 1, { min: 0 }]);
});

test("a key that a merge left twice is refused, however it is spelled", async () => {
  const line = version1.split("\n").findIndex((text) => text.includes('"locked": true')) + 1;
  for (const again of ['"locked"', '"\\u006cocked" ']) {
    await assert.rejects(loadWorld(version1.replace('"locked": true', `"locked": true, ${again}: false`)), {
      code: "bad-scene",
      message: new RegExp(`line ${line} gives the key "locked" twice`),
    });
  }
  await assert.rejects(loadWorld(version1.replace('"$json"', '"tilt": 1, "$json"')), /unknown key "tilt"/);
});

test("text that looks like keys is only text", async () => {
  const name = '"name": {"name": "\\", "name": }\\';
  const world = await loadWorld(version1.replace(/"Tür.*"/, JSON.stringify(name)));
  assert.equal(world.toJSON().entities[2].components.Door.name, name);
});
