import assert from "node:assert/strict";
import { test } from "node:test";
import { component, createWorld, memoryUsage, Parent, relation, t } from "plinth-ecs";
import { Door, lists, Position, refuses, seeded } from "./support.js";

const Sees = relation("Sees", { via: t.entity });

test("positions among many siblings follow an array", async () => {
  const [world, random] = [await createWorld(), seeded(1)];
  const parent = world.spawn();
  const order = [...world.spawnMany(500)];
  for (const e of order) world.setParent(e, parent);
  for (let step = 0; step < 5000; step++) {
    const [e] = order.splice(random.below(order.length), 1);
    const index = random.pick([0, order.length, order.length >> 1, random.below(order.length)]);
    const moved = random.chance(20) && world.despawn(e) ? world.spawn() : e;
    world.setParent(moved, parent, index);
    order.splice(index, 0, moved);
    const probe = random.below(order.length);
    assert.equal(world.indexOf(order[probe]), probe);
    lists(world.childrenOf(parent, probe, probe + 3), order.slice(probe, probe + 3));
  }
  assert.deepEqual([world.childrenOf(parent), world.childCount(parent)], [order, 500]);
});

test("dead endpoints and wrong definitions are refused", async () => {
  const world = await createWorld();
  const [a, b, dead] = world.spawnMany(3, Door);
  world.despawn(dead);
  for (const wrong of [dead, 0, undefined, `${b}`]) {
    refuses("dead-entity", () => world.relate(a, Sees, wrong), /Sees/);
    refuses("dead-entity", () => world.unrelate(wrong, Sees, a));
    refuses("dead-entity", () => world.setParent(a, wrong), /parent/);
    refuses("dead-entity", () => world.setParent(wrong, a), /child/);
    const reads = [world.childrenOf(wrong), world.targets(wrong, Sees), world.referrers(wrong), world.parentOf(wrong)];
    assert.deepEqual([...reads, world.query(Door).related(Sees, wrong).count()], [[], [], [], undefined, 0]);
  }
  refuses("dead-entity", () => world.relate(a, Sees, b, { via: dead }), /Sees\.via/);
  refuses("dead-entity", () => world.set(a, Door, { opens: b, keys: [b, dead] }), /Door\.keys/);
  refuses("bad-value", () => world.setParent(a, b, -1));
  refuses("bad-value", () => world.attach(a, Parent, { entity: b }), /setParent/);
  refuses("bad-value", () => world.spawnMany(1, Parent), /setParent/);
  refuses("bad-value", () => world.has(a, component("Parent", { id: t.u32 })), /built-in/);
  refuses("bad-value", () => world.related(a, relation("Sees", {}, { symmetric: true }), b), /other options/);
  refuses("bad-value", () => world.related(a, relation("Odd", {}, { symmetric: true, tree: true }), b));
  refuses("bad-value", () => relation("Odd", {}, { symetric: true }), /symetric/);
  assert.deepEqual([world.referrers(b), world.related(a, Sees, b), world.has(a, Parent)], [[], false, false]);
});

test("changedSince(Parent) lists what moved, and not its neighbours", async () => {
  const world = await createWorld();
  const [a, b, c] = world.spawnMany(3);
  for (const e of [a, b, c]) world.setParent(e, null);
  const version = world.version(Parent);
  world.setParent(b, null, 1);
  world.setParent(c, null, 0);
  lists(world.changedSince(Parent, version), [c]);
});

test("an edge retargeted 100,000 times leaves nothing behind", async () => {
  const world = await createWorld();
  const Aims = relation("Aims", { weight: t.u8 }, { exclusive: true });
  const all = world.spawnMany(100, Position);
  for (const e of all) world.relate(all[0], Aims, e);
  const before = memoryUsage().live;
  for (let i = 0; i < 100_000; i++) world.relate(all[0], Aims, all[i % 100]);
  assert.ok(memoryUsage().live - before < 20_000);
  assert.deepEqual([world.targets(all[0], Aims), world.query(Position).related(Aims).count()], [[all[99]], 1]);
});

test("propagate leaves no world transform without a local one", async () => {
  const Placed = component("Placed", { x: t.f32, y: t.f32 });
  const world = await createWorld();
  const [kept, stripped] = world.spawnMany(2, Position);
  world.propagate(Position, Placed);
  world.detach(stripped, Position);
  world.duplicate([stripped]);
  world.transact("delete", () => world.despawn(stripped));
  world.propagate(Position, Placed);
  world.undo();
  world.propagate(Position, Placed);
  assert.deepEqual(world.query(Placed).entities(), [kept]);
});

test("propagate refuses components that are no transforms", async () => {
  const world = await createWorld();
  refuses("bad-value", () => world.propagate(component("Line", { x: t.f32 }), Position), /needs a field y/);
  refuses("bad-value", () => world.propagate(Position, Position));
});
