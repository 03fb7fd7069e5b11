import assert from "node:assert/strict";
import { test } from "node:test";
import { createWorld, relation } from "plinth-ecs";
import { Door, refuses } from "./support.js";

const Sees = relation("Sees");

/** Two doors that name each other, themselves and an outsider, with a child under the first. */
async function scene() {
  const world = await createWorld();
  const [a, b, child, outsider] = world.spawnMany(4);
  for (const e of [a, b, outsider]) world.setParent(e, null);
  world.setParent(child, a);
  world.attach(a, Door, { opens: b, keys: [a, outsider, child] });
  world.attach(b, Door, { opens: a });
  for (const to of [outsider, b]) world.relate(a, Sees, to);
  return { world, a, b, child, outsider };
}

test("duplicates refer to each other, follow their originals, and are one undo", async () => {
  const { world, a, b, child, outsider } = await scene();
  const [before, map] = [world.toJSON(), new Map()];
  const [a2, b2] = world.transact("duplicate", () => world.duplicate([a, child, b, a], { map }));
  assert.deepEqual(world.childrenOf(null), [a, a2, b, b2, outsider]);
  assert.deepEqual(world.get(a2, Door), { name: "", opens: b2, keys: [a2, outsider, map.get(child)] });
  assert.deepEqual([world.get(b2, Door).opens, world.get(b, Door).opens, map.size], [a2, a, 3]);
  assert.deepEqual(world.targets(a2, Sees), [outsider, b2]);
  world.undo();
  assert.deepEqual(world.toJSON(), before);
});

test("a clip keeps outside references in its own world, and clears them in another", async () => {
  const { world, a, b, outsider } = await scene();
  const clip = world.copy([a, b]);
  const [home] = world.paste(clip, { parent: b });
  assert.deepEqual([world.get(home, Door).keys[1], world.parentOf(home)], [outsider, b]);

  const other = await createWorld();
  other.spawnMany(10);
  const [a2, b2] = other.paste(` ${clip.replace(/.{60}/g, "$&\r\n")}\n`);
  assert.deepEqual(other.get(a2, Door), { name: "", opens: b2, keys: [a2, ...other.childrenOf(a2)] });
  assert.deepEqual([other.targets(a2, Sees), other.childrenOf(null)], [[b2], [a2, b2]]);
});

test("text that is no clip changes nothing", async () => {
  const { world, a } = await scene();
  const [clip, before] = [world.copy([a]), world.toJSON()];
  const saved = `plinth-clip:${Buffer.from(world.save()).toString("base64")}`;
  for (const text of ["", "hello \uD800", "plinth-clip:", clip.slice(0, -8), clip.slice(0, -1), saved]) {
    refuses("bad-scene", () => world.paste(text));
  }
  refuses("dead-entity", () => world.paste(clip, { parent: 5 }));
  refuses("dead-entity", () => world.duplicate([a, 5]));
  assert.deepEqual(world.toJSON(), before);
});
