import assert from "node:assert/strict";
import { test } from "node:test";
import { component, createWorld, memoryUsage, Parent, relation, t } from "plinth-ecs";
import { assertSame, Door, edit, emptyState, expectedView, relations, Spot, viewOf } from "./graph-model.js";
import { lists, refuses, seeded } from "./support.js";

for (let seed = 0; seed < 4; seed++) {
  test(`the tree, edges and references follow a model (seed ${seed})`, async () => {
    const [world, state, random] = [await createWorld(), emptyState(), seeded(seed)];
    for (let step = 0; step < 500; step++) {
      for (let i = 0; i < 3; i++) edit(world, state, random);
      const view = viewOf(world);
      assertSame(view, expectedView(state));

      const type = random.pick(relations);
      const target = random.pick(state.alive);
      const spots = [...world.query(Spot).entities()];
      const query = world.query(Spot).related(type, target);
      const expected = spots.filter((e) => world.related(e, type, target));
      const [inEach, inBatches] = [[], []];
      query.each((e) => inEach.push(e));
      query.batches((_n, _spot, entities) => inBatches.push(...entities));
      for (const found of [query.entities(), inEach, inBatches, [...query].map(([e]) => e)]) lists(found, expected);
      const linked = spots.filter((e) => world.targets(e, type).length > 0);
      lists(world.query(Spot).related(type).entities(), linked);

      const placed = new Set();
      const place = (e) => e && !placed.has(e) && [place(world.parentOf(e)), placed.add(e)];
      spots.forEach(place);
      lists(world.depthOrder([...spots, 1, ...spots]), placed);
    }
  });
}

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
  const [Sees] = relations;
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
  const Aims = relations[3];
  const all = world.spawnMany(100, Spot);
  for (const e of all) world.relate(all[0], Aims, e);
  const before = memoryUsage().live;
  for (let i = 0; i < 100_000; i++) world.relate(all[0], Aims, all[i % 100]);
  assert.ok(memoryUsage().live - before < 20_000);
  assert.deepEqual([world.targets(all[0], Aims), world.query(Spot).related(Aims).count()], [[all[99]], 1]);
});

test("propagate agrees with a full walk, and writes only the subtrees that changed", async () => {
  const floats = (...names) => Object.fromEntries(names.map((name) => [name, t.f64]));
  const Local = component("Local", {
    ...floats("x", "y", "rotation"),
    scaleX: t.f32.default(1),
    scaleY: t.f32.default(1),
  });
  const Placed = component("Placed", floats("x", "y", "a", "b", "c", "d", "rotation"));
  const [world, random] = [await createWorld(), seeded(2)];
  const local = () => ({ x: random.below(9), y: 1, rotation: random.below(3), scaleX: 1 + random.below(2) / 2 });
  const walk = (e) => {
    if (!e) return { x: 0, y: 0, a: 1, b: 0, c: 0, d: 1, rotation: 0 };
    const [up, own] = [walk(world.parentOf(e)), world.get(e, Local)];
    if (!own) return up;
    const turn = (u, v) => [up.a * u + up.c * v, up.b * u + up.d * v];
    const [sin, cos] = [Math.sin(own.rotation), Math.cos(own.rotation)];
    const [[x, y], [a, b], [c, d]] = [turn(own.x, own.y), turn(cos * own.scaleX, sin * own.scaleX), turn(-sin, cos)];
    return { x: x + up.x, y: y + up.y, a, b, c, d, rotation: up.rotation + own.rotation };
  };
  const under = (e, root) => !!e && (e === root || under(world.parentOf(e), root));
  for (let step = 0; step < 600; step++) {
    const all = [...world.entities(), world.spawn(...(random.chance(70) ? [Local(local())] : []))];
    for (let i = 0; i < 3; i++) {
      const [e, other] = [random.pick(all), random.pick(all)];
      if (!world.isAlive(e) || !world.isAlive(other)) continue;
      const move = () => under(other, e) || world.setParent(e, other);
      const detach = () => world.detach(e, random.pick([Local, Placed, Parent]));
      random.pick([
        move,
        move,
        detach,
        () => world.attach(e, Local, local()),
        () => all.length > 40 && world.despawn(e),
      ])();
    }
    world.propagate(Local, Placed);
    for (const e of world.entities()) {
      assert.equal(world.has(e, Placed), world.has(e, Local));
      for (const [name, value] of Object.entries(world.get(e, Placed) ?? {}))
        assert.ok(Math.abs(value - walk(e)[name]) < 1e-9);
    }
    const [version, e] = [world.version(Placed), random.pick(world.query(Local).entities())];
    if (e) world.set(e, Local, { y: 2 });
    world.propagate(Local, Placed);
    const subtree = world.query(Placed).entities();
    lists(
      world.changedSince(Placed, version),
      subtree.filter((other) => under(other, e)),
    );
  }
  refuses("bad-value", () => world.propagate(Spot, Placed), /needs a field y/);
  refuses("bad-value", () => world.propagate(Local, Local));
});
