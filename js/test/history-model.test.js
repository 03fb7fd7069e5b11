import assert from "node:assert/strict";
import { test } from "node:test";
import { createWorld, Parent, Transient } from "plinth-ecs";
import { assertSame, Door, edit, emptyState, expectedView, relations, Spot, viewOf } from "./graph-model.js";
import { seeded } from "./support.js";

const ROUNDS = Number(process.env.MODEL_ROUNDS ?? 3);
const failure = new Error("the step fails");
const orderOf = (world) => [Spot, Door, Parent].map((type) => [...world.query(type).entities()]);
const viewText = (state) => JSON.stringify(expectedView(state));

/** A copy of the world that is kept right by batches alone. */
function mirror(world) {
  const alive = new Set();
  const values = [Spot, Door].map((type) => [type, new Map()]);
  const parents = new Map();
  const edges = new Map();
  const key = (type, from, to) => `${type.name} ${type.options.symmetric ? [from, to].sort() : [from, to]}`;
  world.subscribe((changes) => {
    for (const e of changes.despawned) assert.ok(alive.delete(e));
    for (const e of changes.spawned) assert.ok(!alive.has(e) && alive.add(e));
    for (const [type, map] of values) {
      for (const e of changes.detached(type)) assert.ok(map.delete(e));
      for (const e of changes.attached(type)) assert.ok(!map.has(e) && map.set(e, world.get(e, type)));
      for (const e of changes.changed(type)) assert.ok(map.has(e) && map.set(e, world.get(e, type)));
    }
    for (const e of changes.reparented) parents.set(e, world.parentOf(e));
    for (const e of changes.despawned) parents.delete(e);
    for (const type of relations) {
      for (const { from, to, change } of changes.related(type)) {
        assert.equal(edges.delete(key(type, from, to)), change !== "added");
        if (change !== "removed") edges.set(key(type, from, to), world.getRelation(from, type, to));
      }
    }
  });
  return () => {
    const all = [...world.entities()];
    assert.deepEqual(alive, new Set(all));
    const read = (get, parentOf) => all.map((e) => [values.map((pair) => get(e, ...pair)), parentOf(e) ?? null]);
    assertSame(
      read((e, _, map) => map.get(e), parents.get.bind(parents)),
      read((e, type) => world.get(e, type), world.parentOf.bind(world)),
    );
    const pairs = relations.flatMap((type) =>
      all.flatMap((from) =>
        world.targets(from, type).map((to) => [key(type, from, to), world.getRelation(from, type, to)]),
      ),
    );
    assert.deepEqual(edges, new Map(pairs));
  };
}

for (let seed = 0; seed < ROUNDS; seed++) {
  test(`steps, undo, snapshots and batches follow a model (seed ${seed})`, async () => {
    const [world, random] = [await createWorld(), seeded(seed)];
    const checkMirror = mirror(world);
    // Each past state has the row order that the world had then.
    let now = { state: emptyState(), undo: [], redo: [] };
    let saved = viewText(now.state);
    let mergeKey;
    const snapshots = [];
    const moment = () => ({ state: structuredClone(now.state), order: orderOf(world) });
    const edits = () => {
      for (let n = random.below(5); n >= 0; n--) edit(world, now.state, random);
    };
    const returnTo = ({ state, order }) => {
      now.state = structuredClone(state);
      if (order) assertSame(orderOf(world), order);
    };
    const failing = () => {
      const before = moment();
      const step = () => {
        edits();
        throw failure;
      };
      assert.throws(() => world.transact("fails", step), failure);
      returnTo(before);
    };
    const nested = () => {
      for (let n = random.below(random.chance(10) ? 20 : 3); n >= 0; n--) {
        random.pick([edits, failing, () => world.transact("inner", edits), () => world.untracked(() => {})])();
      }
    };
    // A step whose only effect is on row order is dropped, so the order of earlier states is then unknown.
    const stepped = (run, key) => {
      const [before, position] = [moment(), world.history.position];
      run();
      const same = viewText(before.state) === viewText(now.state);
      const merged = key && key === mergeKey;
      if (world.history.position > position) {
        assert.ok(!merged);
        [now.undo, now.redo, mergeKey] = [[...now.undo, before], [], key];
        return;
      }
      if (!merged) assert.ok(same);
      if (world.history.position < position) {
        assert.equal(viewText(now.undo.at(-1).state), viewText(now.state));
        [now.undo, mergeKey] = [now.undo.slice(0, -1), undefined];
      }
      if (JSON.stringify(before.order) === JSON.stringify(orderOf(world))) return;
      for (const name of ["undo", "redo"]) now[name] = now[name].map(({ state }) => ({ state }));
    };
    const walk = (from, to) => () => {
      const before = moment();
      assert.equal(world[from](), now[from].length > 0);
      if (now[from].length === 0) return;
      returnTo(now[from].at(-1));
      [now[from], now[to], mergeKey] = [now[from].slice(0, -1), [...now[to], before], undefined];
    };
    const snapshot = () => snapshots.push({ ...now, ...moment(), taken: world.snapshot() });
    const restore = (chosen) => {
      world.restore(chosen.taken);
      [now, mergeKey] = [{ undo: chosen.undo, redo: chosen.redo }, undefined];
      returnTo(chosen);
    };
    const actions = [
      () => stepped(() => world.transact("step", edits)),
      () => stepped(() => world.transact("step", nested)),
      () => stepped(() => world.transact("held", edits, { merge: "key" }), "key"),
      () => stepped(() => world.transact("held", edits, { merge: "key" }), "key"),
      () => {
        const [before, drag] = [moment(), world.begin("drag")];
        if (random.chance(50)) return stepped(() => [nested(), drag.commit()]);
        nested();
        drag.cancel();
        returnTo(before);
      },
      failing,
      walk("undo", "redo"),
      walk("undo", "redo"),
      walk("redo", "undo"),
      snapshot,
      () => snapshots.length > 0 && restore(random.pick(snapshots)),
      () => snapshots.length > 2 && snapshots.splice(random.below(snapshots.length), 1)[0].taken.dispose(),
      () => {
        // Play mode, with enough short-lived snapshots that their journals are folded.
        snapshot();
        for (let frame = random.below(random.chance(20) ? 30 : 3); frame >= 0; frame--) {
          edits();
          world.snapshot().dispose();
        }
        restore(snapshots.at(-1));
      },
      () => {
        world.history.markSaved();
        [saved, mergeKey] = [viewText(now.state), undefined];
      },
    ];

    for (let step = 0; step < 250; step++) {
      random.pick(actions)();
      assertSame(viewOf(world), expectedView(now.state));
      assert.equal(world.history.labels.length, now.undo.length + now.redo.length);
      // Two edges that were each made again in the same order differ too, though nothing shows it.
      if (saved !== viewText(now.state)) assert.ok(world.history.dirty);
      await null;
      checkMirror();
    }
    assertSame(viewOf(world.fork()), viewOf(world));
  });

  test(`undo among untracked and transient edits never leaves a dangling name (seed ${seed})`, async () => {
    const [world, random] = [await createWorld(), seeded(seed)];
    const checkMirror = mirror(world);
    // The state is read back from the world, so the model checks that the indexes agree with the data.
    const stateOf = ({ roots, entities }) => {
      const keyed = (name) => Object.fromEntries(entities.filter((it) => it[name]).map((it) => [it.e, it[name]]));
      const edges = entities.flatMap(({ e, targets }) =>
        targets.flatMap((list, relation) =>
          list.flatMap(([to, value]) =>
            relations[relation].options.symmetric && to < e ? [] : { relation, from: e, to, value },
          ),
        ),
      );
      const children = { ...keyed("children"), null: roots };
      return { alive: entities.map(({ e }) => e), spots: keyed("spot"), doors: keyed("door"), children, edges };
    };
    const edits = () => {
      const state = stateOf(viewOf(world));
      for (let n = random.below(4); n >= 0; n--) edit(world, state, random);
      const e = random.pick(state.alive);
      if (e && random.chance(20)) random.chance(40) ? world.attach(e, Transient) : world.detach(e, Transient);
    };
    const mixed = () => [edits(), world.untracked(edits), edits()];
    const unordered = (view) =>
      JSON.stringify(view, (name, v) => (/targets|sources/.test(name) ? v.map((l) => l.toSorted()) : v));
    let snapshot;
    for (let step = 0; step < 200; step++) {
      random.pick([
        edits,
        () => world.transact("step", mixed),
        () => world.transact("held", edits, { merge: "key" }),
        () => [world.begin("drag"), mixed()][0].cancel(),
        () => world.undo(),
        () => world.undo(),
        () => world.redo(),
      ])();
      if (step % 40 === 10) snapshot = [world.snapshot(), viewOf(world), orderOf(world)];
      if (step % 40 === 30) {
        world.restore(snapshot[0]);
        assertSame([viewOf(world), orderOf(world)], snapshot.slice(1));
      }
      const view = viewOf(world);
      assert.equal(unordered(view), unordered(expectedView(stateOf(view))));
      for (const { e, door } of view.entities) {
        assert.ok([door?.opens ?? e, ...(door?.keys ?? [])].every((named) => world.isAlive(named)));
        assert.ok(world.depthOrder([e]).length <= world.size && world.targets(e, relations[2]).length <= 1);
      }
      await null;
      checkMirror();
    }
  });
}
