import assert from "node:assert/strict";
import { test } from "node:test";
import { component, createWorld, event, memoryUsage, t } from "plinth-ecs";
import { lists, Name, Position, refuses } from "./support.js";

test("dead and made-up handles read as nothing and refuse writes", async () => {
  const world = await createWorld();
  const dead = world.spawn(Position);
  world.despawn(dead);
  const e = world.spawn(Position({ x: 1 }));
  const x = world.field(Position, "x");
  const Target = component("Target", { at: t.entity });
  for (const wrong of [dead, 0, -e, e + 0.5, e + 1, e + 2 ** 32, Number.NaN, 1 / 0, `${e}`, BigInt(e), null, [e]]) {
    const reads = [world.isAlive(wrong), world.has(wrong, Position), world.despawn(wrong)];
    assert.deepEqual([...reads, world.get(wrong, Position), x.get(wrong)], [false, false, false, undefined, undefined]);
    assert.deepEqual(world.componentsOf(wrong), []);
    if (typeof wrong === "number") assert.equal(world.despawnMany([wrong]), 0);
    else refuses("bad-value", () => world.despawnMany([e, wrong]));
    refuses("dead-entity", () => world.attach(wrong, Position), /Position/);
    refuses("dead-entity", () => world.detach(wrong, Position));
    refuses("dead-entity", () => world.set(wrong, Position, { x: 2 }));
    refuses("dead-entity", () => world.setEnabled(wrong, Position, false));
    refuses("dead-entity", () => x.set(wrong, 2));
  }
  refuses("dead-entity", () => world.spawn(Target({ at: dead })), new RegExp(`Target\\.at.*now holds entity ${e}`));
  assert.deepEqual([world.size, x.get(e)], [1, 1]);
});

test("200,000 spawns keep every handle and value while memory grows under another world", async () => {
  const [world, other] = [await createWorld(), await createWorld()];
  const kept = other.spawn(Position({ x: 7 }));
  const x = other.field(Position, "x");
  const all = Array.from({ length: 200_000 }, (_, i) => world.spawn(Position({ x: i }), Name({ text: `${i}` })));
  assert.equal(new Set(all).size, all.length);
  assert.ok(all.every((e, i) => world.get(e, Position).x === i && world.get(e, Name).text === `${i}`));
  lists(world.entities(), all);
  assert.equal(x.get(kept), 7);
  world.dispose();
});

test("a request that is too large is refused, and the world goes on", async () => {
  const world = await createWorld();
  const Wide = component("Wide", { cells: t.array(t.f64, 100_000) });
  const before = memoryUsage().module;
  for (const count of [2 ** 24 + 1, 2 ** 40, 2 ** 53 - 1]) refuses("limit", () => world.spawnMany(count));
  refuses("limit", () => world.spawnMany(1_000_000, Wide), /memory/);
  for (const count of [-1, 1.5, "1"]) refuses("bad-value", () => world.spawnMany(count));
  assert.ok(memoryUsage().module - before < 50e6);
  assert.deepEqual([world.size, world.spawnMany(2, Wide).length, world.spawnMany(0).length], [0, 2, 0]);
});

test("a disposed world refuses every call, and its memory is freed", async () => {
  const Hit = event("Hit");
  const before = memoryUsage().live;
  for (let i = 0; i < 200; i++) {
    const world = await createWorld();
    const [e] = world.spawnMany(2000, Position);
    const [x, query, cursor] = [world.field(Position, "x"), world.query(Position), world.cursor(Hit)];
    const move = query.kernel((p) => {
      p.x = p.x.add(1);
    });
    move();
    world.dispose();
    world.dispose();
    const calls = [() => world.size, () => world.spawn(), () => world.get(e, Position), () => world.isAlive(e)];
    calls.push(move, cursor.read, query.count.bind(query), x.get.bind(x, e), x.set.bind(x, e, 1));
    for (const call of calls) refuses("disposed", call);
  }
  assert.ok(memoryUsage().live - before < 500_000);
});

test("removedSince refuses a version that it can no longer answer for", async () => {
  const world = await createWorld();
  const churn = () => {
    const all = world.spawnMany(150_000, Position);
    const version = world.version(Position);
    world.despawnMany(all);
    assert.equal(world.removedSince(Position, version).length, all.length);
    return version;
  };
  const first = churn();
  churn();
  churn();
  refuses("limit", () => world.removedSince(Position, first), /too old/);
  refuses("bad-value", () => world.changedSince(Position, undefined));
  world.dispose();
});

test("an event outlives one advance, and each cursor reads it once", async () => {
  const world = await createWorld();
  const Hit = event("Hit", { n: t.i32, by: t.string });
  const [keen, late] = [world.cursor(Hit), world.cursor(Hit)];
  world.send(Hit, { n: 1, by: "é" });
  assert.deepEqual([keen.read(), keen.read()], [[{ n: 1, by: "é" }], []]);
  world.advance();
  assert.deepEqual(world.cursor(event("Hit", { hard: t.bool, n: t.i32 })).read(), [{ hard: false, n: 1 }]);
  world.send(Hit);
  world.advance();
  assert.deepEqual([late.read(), late.missed, keen.missed], [[{ n: 0, by: "" }], 1, 0]);
  refuses("bad-value", () => world.send(Hit, { n: 0.5 }), /Hit\.n/);
  refuses("bad-value", () => world.send(Position));
  refuses("bad-value", () => world.spawn(component("Hit")), /event/);
});
