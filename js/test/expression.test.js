import assert from "node:assert/strict";
import { test } from "node:test";
import { component, createWorld, t } from "plinth-ecs";
import { lists, refuses } from "./support.js";

const Item = component("Item", { a: t.f64, b: t.f64, out: t.f64, open: t.bool, kind: t.enum("wall", "door") });
const items = [
  { a: -2.5, b: 2, open: true, kind: "wall" },
  { a: 2, b: 2, open: false, kind: "door" },
  { a: 9, b: -4, open: true, kind: "door" },
];

async function setUp() {
  const world = await createWorld();
  return { world, entities: items.map((item) => world.spawn(Item(item))), query: world.query(Item) };
}

test("each method of a number computes what JavaScript does", async () => {
  const { world, entities, query } = await setUp();
  for (const [traced, plain] of [
    [(a, b) => a.add(b), (a, b) => a + b],
    [(a, b) => a.sub(b), (a, b) => a - b],
    [(a, b) => a.mul(b), (a, b) => a * b],
    [(a, b) => a.div(b), (a, b) => a / b],
    [(a, b) => a.min(b), Math.min],
    [(a, b) => a.max(b), Math.max],
    [(a) => a.neg(), (a) => -a],
    [(a) => a.abs(), Math.abs],
    [(a) => a.floor(), Math.floor],
    [(a) => a.sqrt(), Math.sqrt],
    [(a) => a.clamp(0, 5), (a) => Math.min(Math.max(a, 0), 5)],
    [(a, b) => a.lt(b).select(b, 0), (a, b) => (a < b ? b : 0)],
    [() => 7, () => 7],
  ]) {
    query.kernel((p) => {
      p.out = traced(p.a, p.b);
    })();
    assert.deepEqual(
      entities.map((e) => world.get(e, Item).out),
      items.map(({ a, b }) => plain(a, b)),
      String(traced),
    );
  }
});

test("each condition selects what JavaScript does", async () => {
  const { entities, query } = await setUp();
  for (const [traced, plain] of [
    [(p) => p.a.lt(p.b), (p) => p.a < p.b],
    [(p) => p.a.le(p.b), (p) => p.a <= p.b],
    [(p) => p.a.gt(2), (p) => p.a > 2],
    [(p) => p.a.ge(2), (p) => p.a >= 2],
    [(p) => p.a.between(2, 9), (p) => p.a >= 2 && p.a <= 9],
    [(p) => p.open.eq(false), (p) => !p.open],
    [(p) => p.kind.ne("wall").and(p.open.eq(true)), (p) => p.kind !== "wall" && p.open],
    [(p) => p.kind.eq("wall").or(p.b.gt(0).not()), (p) => p.kind === "wall" || !(p.b > 0)],
  ]) {
    const expected = entities.filter((_, i) => plain(items[i]));
    lists(query.where(traced).entities(), expected, String(traced));
  }
});

test("a wrong operand is refused, with what to write", async () => {
  const { query } = await setUp();
  for (const [build, message] of [
    [(p) => p.a > 0, /x\.gt\(0\)/],
    [(p) => p.a.lt(p.b + 1), /x\.add\(1\)/],
    [(p) => p.a.lt("1"), /lt needs a number or an expression, not "1"/],
    [(p) => p.a.between(1), /between needs .* not undefined/],
    [(p) => p.a.eq(true), /not boolean/],
    [(p) => p.kind.eq("window"), /"window"/],
    [(p) => p.a.and(p.b), /and needs a condition/],
    [(p) => p.a.gt(0).add(1), /not a condition/],
    [(p) => p.a, /needs a condition/],
  ]) {
    refuses("bad-value", () => query.where(build).count(), message);
  }
  refuses("bad-value", () => query.kernel(() => {}), /must assign/);
});

test("an argument belongs to its kernel", async () => {
  const { query } = await setUp();
  let kept;
  query.kernel((p, dt) => {
    p.out = dt;
    kept = dt;
  });
  refuses("bad-value", () => query.where((p) => p.a.lt(kept)).count(), /another kernel/);
});

test("a shared subexpression counts once, and a long chain is a limit", async () => {
  const { query } = await setUp();
  const repeat = (times, step) => (p) => Array.from({ length: times }).reduce(step, p.a);
  assert.equal(query.max(repeat(100, (x) => x.add(x))), 9 * 2 ** 100);
  refuses("limit", () => query.max(repeat(100_000, (x) => x.neg())));
});
