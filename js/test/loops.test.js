import assert from "node:assert/strict";
import { test } from "node:test";
import { component, constant, createWorld, read, t } from "plinth-ecs";
import { Hidden, lists, Name, Position, refuses, Velocity } from "./support.js";

async function scene(count = 4) {
  const world = await createWorld();
  const all = [...world.spawnMany(count, Position.columns({ x: Array.from({ length: count }, (_, i) => i) }))];
  const xs = () => all.map((e) => world.get(e, Position)?.x);
  return { world, all, xs, query: world.query(Position) };
}

test("for…of sees the world as it was when it began", async () => {
  const { world, all, query } = await scene();
  const seen = [];
  for (const [e, p] of query) {
    seen.push([e, p.x]);
    world.despawnMany(all);
    world.spawn(Position({ x: 9 }));
  }
  assert.deepEqual(
    seen,
    all.map((e, i) => [e, i]),
  );
});

test("each follows its entity through moves and growth, and skips what no longer matches", async () => {
  const { world, all, xs, query } = await scene(6);
  const seen = [];
  query
    .exclude(Hidden)
    .where((p) => p.x.lt(50))
    .each((e, p) => {
      seen.push(e);
      if (e === all[0]) {
        world.despawn(all[1]);
        world.spawn(Position);
        world.attach(all[2], Hidden);
      } else if (e === all[3]) world.field(Position, "x").set(all[4], 99);
      else {
        world.detach(all[0], Position);
        world.spawnMany(500_000, Position);
      }
      p.x += 10;
    });
  lists(seen, [all[0], all[3], all[5]]);
  assert.deepEqual(xs(), [undefined, undefined, 2, 13, 99, 15]);
  world.dispose();
});

test("each stamps only what it writes, again after the version was read", async () => {
  const { world, all, query } = await scene();
  let version;
  query.each((e, p) => {
    if (e !== all[2]) return;
    p.x = 1;
    version = world.version(Position);
    p.y = 1;
  });
  lists(world.changedSince(Position, version), [all[2]]);
});

test("each nests, and its rows are of no use outside it", async () => {
  const { world, all, xs, query } = await scene(3);
  let kept;
  query.each((_, outer) => {
    kept = outer;
    query.each((_, inner) => {
      outer.y += inner.x;
    });
  });
  assert.deepEqual([xs(), world.get(all[2], Position).y], [[0, 1, 2], 3]);
  refuses("bad-value", () => kept.x, /after its loop/);
  query.each(() => refuses("bad-value", () => Reflect.set(kept, "x", 1), /after its loop/));
  world.query(read(Position)).each((_, p) => refuses("bad-value", () => Reflect.set(p, "x", 1), /read\(\)/));
  query.each((e, p) => {
    assert.throws(() => Object.assign(p, { z: 1 }), TypeError);
    world.despawn(e);
    refuses("dead-entity", () => p.x);
  });
});

test("an optional component is undefined where it is missing, in every loop", async () => {
  const { world, all, query } = await scene(3);
  world.attach(all[1], Velocity, { x: 5 });
  world.attach(all[2], Name, { text: "c" });
  const both = query.optional(Velocity, read(Name));
  const expected = [
    [all[0], undefined, false],
    [all[1], 5, false],
    [all[2], undefined, true],
  ];
  const [inEach, inBatches] = [[], []];
  both.each((e, _, v, name) => inEach.push([e, v?.x, !!name]));
  both.batches((_n, _p, v, name, entities) => inBatches.push([entities[0], v?.x[0], !!name]));
  assert.deepEqual([[...both].map(([e, _, v, name]) => [e, v?.x, !!name]), inEach], [expected, expected]);
  assert.deepEqual(inBatches.sort(), expected);
});

test("inside batches, worlds can be read and not changed", async () => {
  const { world, all, query } = await scene();
  const other = await createWorld();
  const x = world.field(Position, "x");
  query.batches((_, p) => {
    p.x[0] = 8;
    assert.deepEqual([x.get(all[0]), world.has(all[0], Position), world.size], [8, true, 4]);
    const calls = [() => x.set(all[0], 1), () => world.despawn(all[0]), () => other.spawn(), () => world.dispose()];
    for (const call of [...calls, () => query.batches(() => {})]) refuses("busy", call);
  });
  assert.equal(world.despawn(all[0]), true);
});

test("a callback's exception passes through, and its earlier writes stay", async () => {
  const { world, all, xs } = await scene();
  for (const e of all.toReversed()) world.attach(e, Velocity);
  const query = world.query(Position, Velocity);
  const mine = new Error("mine");
  const failing = (write) => (_, p) => {
    write(p);
    throw mine;
  };
  assert.throws(() => query.each(failing((p) => p.x++)), mine);
  assert.throws(() => query.batches(failing((p) => p.x[1]++)), mine);
  assert.deepEqual([xs(), query.count()], [[1, 2, 2, 3], 4]);
});

test("an array field's rows lie end to end in a batch", async () => {
  const world = await createWorld();
  const Quad = component("Quad", { name: t.string, corners: t.array(t.i16, 3) });
  const all = world.spawnMany(2, Quad({ corners: [1, 2, 3] }));
  world.query(Quad).batches((_, quad) => {
    lists(quad.corners, [1, 2, 3, 1, 2, 3]);
    quad.corners[4] = 9;
  });
  lists(world.get(all[1], Quad).corners, [1, 9, 3]);
});

test("kernels, conditions and reductions take arguments, bools and enums", async () => {
  const world = await createWorld();
  const Unit = component("Unit", { hp: t.u8, kind: t.enum("tree", "orc"), awake: t.bool });
  const units = world.spawnMany(3, Unit.columns({ hp: [5, 9, 250], kind: ["orc", "tree", "orc"] }));
  const orcs = world.query(Unit).where((u) => u.kind.eq("orc").and(u.awake.eq(false)));
  const heal = orcs.kernel((u, amount) => {
    u.hp = u.hp.add(amount);
  });
  heal(2);
  const version = world.version(Unit);
  refuses("bad-value", () => heal(10), /Unit\.hp/);
  refuses("bad-value", () => heal("1"));
  const hp = (u) => u.hp;
  assert.deepEqual([orcs.min(hp), orcs.max(hp), orcs.sum(hp), world.version(Unit)], [7, 252, 259, version]);
  lists(orcs.where((u) => u.hp.between(7, 9)).entities(), [units[0]]);
  refuses("bad-value", () => orcs.where((u) => u.hp > 1));
  refuses("bad-value", () => orcs.where(() => true));
  refuses("bad-value", () => world.query(read(Unit)).kernel((u) => Object.assign(u, { hp: 1 })));
  refuses("bad-value", () => orcs.kernel((u) => Object.assign(u, { awake: 1 }))());
});

test("a kept query outlives thousands of others", async () => {
  const { world, query } = await scene();
  assert.equal(query.count(), 4);
  for (let i = 0; i < 1200; i++) assert.equal(query.exclude(component(`Tag${i}`)).count(), 4);
  world.spawn(Position);
  assert.deepEqual([query.count(), query.exclude(Position).count()], [5, 0]);
  refuses("bad-value", () => world.query());
  refuses("bad-value", () => world.query(Position, read(Position)).count(), /twice/);
});

test("what JavaScript would drop from an expression in silence is refused", async () => {
  const { world, xs, query } = await scene(2);
  refuses("bad-value", () => query.where((p) => p.x.gt(1) && p.y.gt(0)), /a\.and\(b\)/);
  refuses("bad-value", () => query.kernel((p) => p.x.gt(1) && Object.assign(p, { x: 0 })));
  refuses("bad-value", () => query.kernel((p, step = 1) => Object.assign(p, { x: p.x.add(step) }))(10), /defaults/);
  refuses("bad-value", () => query.sum((p) => world.query(Velocity).sum(() => p.x)), /another query/);
  query.kernel((p) => Object.assign(p, { x: constant(3).div(2) }))();
  assert.deepEqual(xs(), [1.5, 1.5]);
});

test("a row can be spread, and a batch's list of entities is the callback's own", async () => {
  const { world, all, query } = await scene(2);
  query.each((e, p) => world.attach(e, Velocity, { ...p, y: 5 }));
  assert.deepEqual(world.get(all[1], Velocity), { x: 1, y: 5 });
  let version;
  query.batches((_n, _p, entities) => {
    entities.fill(5);
    version = world.version(Position);
  });
  lists(query.entities(), all);
  lists(world.changedSince(Position, version), all);

  world.setEnabled(all[0], Velocity, false);
  const either = query.optional(Velocity).whereEnabled();
  let visited = 0;
  either.batches((n) => {
    visited += n;
  });
  assert.equal(visited, 2);
});

test("a write to an outer loop's row decides what an inner loop visits", async () => {
  for (const watched of [false, true]) {
    const { world, all, query } = await scene(3);
    if (watched) world.subscribe(() => {});
    const seen = [];
    query.each((outer, p) => {
      if (outer !== all[2]) return;
      p.y = 1;
      query
        .where((q) => q.x.lt(50))
        .each((e) => {
          seen.push(e);
          p.x = 99;
        });
    });
    assert.deepEqual(seen, all.slice(0, 2));
  }
});
