// Each limit of docs/entities.md is met exactly, and then passed by one.
import assert from "node:assert/strict";
import { test } from "node:test";
import { component, createWorld, loadWorld, t } from "plinth-ecs";
import { MiB } from "./limits-support.js";
import { Name, Position, refuses } from "./support.js";

const Free = component("Free", { value: t.json });

const names = (n) => Array.from({ length: n }, (_, i) => `n${i}`);
const nest = (n, wrap, core) => names(n).reduce(wrap, core);
const spawnWith = (world, type, value) => world.spawn(component("C", { value: type })({ value }));

function inSteps(world, depth) {
  if (depth === 0) world.spawn();
  else world.transact("nested", () => inSteps(world, depth - 1));
}

/** For each limit, its size and a use of that much. */
const limits = {
  "fields of a type": [
    1024,
    (world, n) => world.spawn(component("C", Object.fromEntries(names(n).map((name) => [name, t.u8])))),
  ],
  "bytes in a type's name": [1024, (world, n) => world.spawn(component("é".repeat(500).padEnd(n - 500)))],
  "bytes in a field's name": [1024, (world, n) => world.spawn(component("C", { ["f".repeat(n)]: t.u8 }))],
  "bytes in a member's name": [1024, (world, n) => spawnWith(world, t.enum("m".repeat(n)), "m".repeat(n))],
  "members of an enum": [65_536, (world, n) => spawnWith(world, t.enum(...names(n)), `n${n - 1}`)],
  "bytes in a value's arrays": [
    16 * MiB,
    (world, n) => world.query(component("C", { a: t.array(t.u8, 8 * MiB), b: t.array(t.u8, n - 8 * MiB) })).count(),
  ],
  "lists inside each other": [
    16,
    (world, n) => {
      const type = nest(n, (inner) => t.list(inner), t.u8);
      spawnWith(
        world,
        type,
        nest(n, (inner) => [inner], 7),
      );
    },
  ],
  "depth of JSON": [256, (world, n) => world.spawn(Free({ value: nest(n, (inner) => [inner], 7) }))],
  "steps inside each other": [256, inSteps],
  "required components of a query": [32, (world, n) => world.query(...names(n).map((name) => component(name))).count()],
  "operations of an expression": [
    1024,
    (world, n) => world.query(Position).sum((p) => nest(n - 1, (x) => x.neg(), p.x)),
  ],
};

async function assertReloads(world) {
  const file = world.save();
  const loaded = await loadWorld(file);
  assert.equal(loaded.size, world.size);
  assert.equal(Buffer.compare(loaded.save(), file), 0);
  loaded.dispose();
  world.dispose();
}

/** Asserts that a call is refused with `limit`, and that the document stays as it was. */
function refusesCleanly(world, call, message) {
  const before = world.save();
  refuses("limit", call, message);
  assert.equal(Buffer.compare(world.save(), before), 0);
}

for (const [what, [most, use]] of Object.entries(limits)) {
  test(`${most} ${what}`, async () => {
    const world = await createWorld();
    // A call defines its valid types even if it is then refused.
    world.spawn(Position, Free, ...names(33).map((name) => component(name)));
    refusesCleanly(world, () => use(world, most + 1));
    use(world, most);
    await assertReloads(world);
  });
}

test("4096 types, however they come", async () => {
  const [world, other] = [await createWorld(), await createWorld()];
  const clip = other.copy([other.spawn(Name)]);
  const e = world.spawn(...names(4096).map((name) => component(name)));
  refusesCleanly(world, () => world.attach(e, Name), /types/);
  refusesCleanly(world, () => world.paste(clip), /types/);
  await assertReloads(world);
});

test("16,777,216 entities, however they come", async () => {
  const world = await createWorld();
  const e = world.spawn(Position);
  const clip = world.copy([e]);
  world.spawnMany(2 ** 24 - 1);
  for (const call of [() => world.spawn(), () => world.duplicate([e]), () => world.paste(clip)]) {
    refuses("limit", call, /entities/);
  }
  world.despawn(e);
  refuses("limit", () => world.spawnMany(2), /entities/);
  world.paste(clip);
  assert.equal(world.size, 2 ** 24);
  await assertReloads(world);
});

test("texts that rows share count once for each, since a file does not share them", async () => {
  const world = await createWorld();
  const text = "x".repeat(MiB);
  world.spawnMany(2000, Position);
  world.despawn(world.spawn(Name));
  refusesCleanly(world, () => world.spawnMany(2000, Name({ text })), /each row/);
  refusesCleanly(world, () => world.spawn(component("Position", { note: t.string.default(text) })), /each row/);
  world.spawnMany(600, Name({ text }));
  refuses("limit", () => world.spawnMany(600, Name({ text })), /each row/);
  world.despawnMany(world.query(Name).entities());
  world.spawnMany(600, Name({ text }));
  world.dispose();
});

test("a clip that no string could hold is refused", async () => {
  const world = await createWorld();
  const all = world.spawnMany(200, Name({ text: "x".repeat(MiB) }));
  refuses("limit", () => world.copy(all), /clip/);
  world.dispose();
});

test("references that repeat take no room to load", async () => {
  const world = await createWorld();
  const Route = component("Route", { stops: t.list(t.entity) });
  const stops = new Array(100_000).fill(world.spawn());
  for (let i = 0; i < 130; i++) world.spawn(Route({ stops }));
  await assertReloads(world);
});

test("a watched world grows only as far as it could be recorded", async () => {
  const Chunk = component("Chunk", { tiles: t.array(t.u8, MiB) });
  const world = await createWorld();
  world.subscribe(() => {});
  world.spawnMany(1000, Position);
  refuses("limit", () => world.spawnMany(900, Chunk), /record/);
  refuses("limit", () => world.spawn(component("Position", { tiles: t.array(t.u8, 900_000) })), /record/);
  assert.equal(world.size, 1000);
  world.dispose();
});

test("a world that could not be recorded refuses watchers, and can still be emptied", async () => {
  const world = await createWorld();
  const all = world.spawnMany(1_000_000, ...names(42).map((name) => component(name)));
  for (const watch of [() => world.subscribe(() => {}), () => world.snapshot(), () => world.begin("drag")]) {
    refuses("limit", watch, /record/);
  }
  world.history.markSaved();
  assert.equal(world.history.dirty, true);
  assert.equal(world.despawnMany(all), all.length);
  world.transact("spawn", () => world.spawn());
  world.history.markSaved();
  assert.equal(world.history.dirty, false);
  world.dispose();
});
