import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { component, createWorld, t } from "plinth-ecs";
import {
  useChildCount,
  useChildren,
  useComponent,
  useComponents,
  useDerived,
  useField,
  useHistory,
  useParent,
  useQuery,
  useWorld,
  WorldProvider,
} from "plinth-ecs/react";
import { createElement as h, memo, useLayoutEffect, useState } from "react";
import { flushSync } from "react-dom";
import { renderToString } from "react-dom/server";
import { change, mount, probe } from "./react-support.js";
import { Name, Position, refuses } from "./support.js";

const X = ({ e }) => h("i", null, useField(e, Position, "x"));

/** Counts the calls of some of a world's methods. */
function counting(world, ...methods) {
  const counts = { calls: 0 };
  for (const method of methods) {
    const real = world[method].bind(world);
    world[method] = (...args) => {
      counts.calls++;
      return real(...args);
    };
  }
  return counts;
}

test("an edit renders one row, with as many reads among 10,000 as among 100", async () => {
  async function costs(size) {
    const world = await createWorld();
    const rows = world.spawnMany(size, Position);
    for (const e of rows) world.setParent(e, null);
    const subscriptions = counting(world, "subscribe");
    const reads = counting(world, "get", "childCount", "parentOf", "query");
    let renders = 0;
    const Row = memo(({ e }) => {
      renders++;
      return `${useComponent(e, Position).x}/${useChildCount(e)} `;
    });
    const row = (e) => h(Row, { key: e, e });
    const List = () => h("p", null, useQuery((w) => w.query(Position)).map(row));
    const { container, unmount } = await mount(world, h(List));
    const cost = async (edit) => {
      renders = reads.calls = 0;
      await change(edit);
      assert.equal(renders, 1);
      return reads.calls;
    };
    const found = [
      await cost(() => world.transact("move", () => world.set(rows[1], Position, { x: 7 }))),
      await cost(() => world.setParent(rows[5], rows[2])),
      await cost(() => world.setParent(rows[5], null)),
    ];
    assert.match(container.textContent, /^0\/0 7\/0 0\/0 /);
    assert.equal(subscriptions.calls, 1);
    await unmount();
    world.dispose();
    return found;
  }
  assert.deepEqual(await costs(10_000), await costs(100));
});

test("a window on 100,000 children renders only when the window changes", async () => {
  const world = await createWorld();
  const rows = world.spawnMany(100_000);
  for (const e of rows) world.setParent(e, null);
  const seen = await probe(world, ({ start = 10 }) => useChildren(null, start, start + 2));
  await change(() => world.despawn(rows[500]));
  assert.deepEqual([seen.value, seen.renders], [[rows[10], rows[11]], 1]);
  await change(() => world.despawn(rows[0]));
  assert.deepEqual(seen.value, [rows[11], rows[12]]);
  await seen.render({ start: 0 });
  assert.deepEqual(seen.value, [rows[1], rows[2]]);
});

for (const strict of [false, true]) {
  const mode = strict ? ", under StrictMode" : "";

  test(`an unchanged result keeps its identity${mode}`, async () => {
    const world = await createWorld();
    const e = world.spawn(Position({ x: 1 }));
    world.setParent(e, null);
    const useAll = ({ limit = 5 }) => [
      useComponent(e, Position),
      useComponents(e),
      useChildren(null),
      useQuery(useWorld().query(Position)),
      useQuery((w) => w.query(Position).where((p) => p.x.lt(limit))),
      useDerived((w) => ({ all: new Set(w.query(Position).entities()) })),
      useHistory().labels,
    ];
    const seen = await probe(world, useAll, { strict });
    const first = seen.value;
    await change(() => world.spawn(Name));
    await seen.render({ limit: 6 });
    for (const [i, value] of first.entries()) assert.ok(seen.value[i] === value, `hook ${i}`);
    await seen.render({ limit: 0 });
    assert.deepEqual(seen.value[4], []);
  });

  test(`a write between render and subscription renders${mode}`, async () => {
    const world = await createWorld();
    const e = world.spawn(Position);
    function Writer() {
      useLayoutEffect(() => world.set(e, Position, { x: 3 }), []);
      return h(X, { e });
    }
    const { container } = await mount(world, h(Writer), { strict });
    assert.equal(container.textContent, "3");
  });

  test(`a derived instance of a class settles, and follows the world${mode}`, async () => {
    const world = await createWorld();
    const useDate = () => [useDerived((w) => new Date(w.size)), world.entities()][0];
    const seen = await probe(world, useDate, { strict });
    await change(() => world.spawn());
    assert.equal(+seen.value, 1);
  });
}

test("a render between a write and its batch does not tear, even if the write is then taken back", async () => {
  const world = await createWorld();
  const e = world.spawn(Position);
  const Still = memo(X);
  let bump;
  function App() {
    const [count, setCount] = useState(0);
    bump = () => setCount(count + 1);
    return h("p", null, h(X, { e }), h(Still, { e }), count > 0 && h(X, { e }));
  }
  const { container } = await mount(world, h(App));
  // React's `act` would put off the renders that this test is about.
  globalThis.IS_REACT_ACT_ENVIRONMENT = false;
  try {
    world.set(e, Position, { x: 1 });
    flushSync(bump);
    assert.equal(container.textContent, "111");
    world.set(e, Position, { x: 0 });
    await setTimeout(0);
    assert.equal(container.textContent, "000");
  } finally {
    globalThis.IS_REACT_ACT_ENVIRONMENT = true;
  }
});

test("a drag shows as it goes, and so do the transforms propagated from it", async () => {
  const Placed = component("Placed", { x: t.f32, y: t.f32 });
  const world = await createWorld();
  const e = world.spawn(Position);
  const seen = await probe(world, () => [useField(e, Position, "x"), useField(e, Placed, "x")]);
  const drag = world.begin("drag");
  await change(() => world.set(e, Position, { x: 4 }));
  await change(() => world.propagate(Position, Placed));
  assert.deepEqual(seen.value, [4, 4]);
  await change(() => drag.cancel());
  assert.deepEqual(seen.value, [0, 4]);
});

test("hooks follow a migration, even one that a render starts", async () => {
  const Old = component("Size", { n: t.f32 });
  const New = component("Size", { n: t.f32 }, { version: 2, migrate: ({ n }) => ({ n: n * 2 }) });
  const world = await createWorld();
  const e = world.spawn(Old({ n: 2 }));
  const inspector = await probe(world, () => useComponent(e, useComponents(e)[0]));
  const seen = await probe(world, () => useComponent(e, New));
  assert.deepEqual([seen.value, inspector.value], [{ n: 4 }, { n: 4 }]);
  await change(() => world.set(e, New, { n: 5 }));
  assert.deepEqual([seen.value, inspector.value], [{ n: 5 }, { n: 5 }]);
});

test("no entity reads as a dead one", async () => {
  const world = await createWorld();
  const e = world.spawn(Position);
  world.setParent(e, null);
  const seen = await probe(world, ({ e }) => [useComponent(e, Position), useParent(e), useChildren(e)]);
  assert.deepEqual(seen.value, [undefined, undefined, []]);
  await seen.render({ e: null });
  assert.deepEqual(seen.value, [undefined, undefined, [e]]);
  await seen.render({ e });
  assert.deepEqual(seen.value, [{ x: 0, y: 0 }, null, []]);
});

test("hooks move to another world, and read a disposed one as empty", async () => {
  const [first, second] = [await createWorld(), await createWorld()];
  const e = first.spawn(Position({ x: 1 }));
  assert.equal(second.spawn(Position({ x: 2 })), e);
  const seen = await probe(first, () => [
    useField(e, Position, "x"),
    useQuery((w) => w.query(Position)),
    useDerived((w) => w.size),
    useHistory().dirty,
  ]);
  first.dispose();
  await seen.render({}, second);
  await change(() => second.set(e, Position, { x: 3 }));
  assert.deepEqual(seen.value, [3, [e], 1, true]);
  second.dispose();
  await seen.render({}, second);
  assert.deepEqual(seen.value, [undefined, [], 1, false]);
  await seen.unmount();
});

test("unmounting ends the subscription", async () => {
  const world = await createWorld();
  const seen = await probe(world, useHistory);
  await seen.unmount();
  const reads = counting(world, "types");
  await change(() => world.spawn(Position));
  assert.equal(reads.calls, 0);
});

test("hooks render on a server, and misuse gets a clear error", async () => {
  const [world, other] = [await createWorld(), await createWorld()];
  const e = world.spawn(Position({ x: 8 }));
  const html = (Child, given = world) => renderToString(h(WorldProvider, { world: given }, h(Child, { e })));
  assert.equal(html(X), "<i>8</i>");
  refuses("bad-value", () => renderToString(h(X, { e })), /WorldProvider/);
  refuses("bad-value", () => html(X, Promise.resolve(world)), /await createWorld/);
  refuses("bad-value", () => html(() => useQuery(other.query(Position))), /provider's world/);
  refuses("bad-value", () => html(() => useQuery([Position])), /a query/);
  refuses("bad-value", () => html(() => useQuery(Position)));
  refuses("bad-value", () => html(() => useComponent(e, undefined)), /component\(\)/);
  refuses("bad-value", () => html(() => useField(e, Position, "z")), /no field "z"/);
});
