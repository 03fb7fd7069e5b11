// A subscriber that checks its batches against the model, and that answers some with actions of its own.
import assert from "node:assert/strict";
import { Parent } from "plinth-ecs";
import { components, relations, writable } from "./types.js";
import { assertMembers, assertSame, same } from "./values.js";

/**
 * Makes a call that may reach listeners before it returns. They must find the model up to date, so `update` runs at
 * the first batch, or else afterwards. `call` gets a function to call once its own writes are over, which gives back
 * its argument. A listener must hear of `cause`, if that is given.
 */
export function announced(run, call, update, cause) {
  const { listener } = run;
  const [first, atOnce] = [listener.causes.length, listener.unsubscribe && !listener.hearing];
  try {
    const result = call((value) => Object.assign(listener, { update }) && value);
    catchUp(listener);
    if (cause && atOnce) assert.ok(listener.causes.includes(cause, first), `no batch had the cause ${cause}`);
    return result;
  } finally {
    listener.update = undefined;
  }
}

function catchUp(listener) {
  const { update } = listener;
  listener.update = undefined;
  update?.();
}

/** The model of a subscriber. `seen` is the state at the last check, and `batches` are those since. */
export const idleListener = () => ({ batches: [], causes: [], errors: [] });

export function toggleSubscription(run) {
  const { listener } = run;
  if (listener.unsubscribe) {
    listener.unsubscribe();
    listener.unsubscribe = undefined;
    return;
  }
  Object.assign(listener, { seen: run.state.clone(), batches: [] });
  listener.unsubscribe = run.world.subscribe((changes) => {
    listener.hearing = true;
    try {
      catchUp(listener);
      listener.causes.push(changes.cause);
      listener.batches.push(changes);
      run.grow("listener");
      if (!listener.quiet && run.random.chance(10)) run.nest(2);
    } catch (error) {
      // In a microtask there is no caller to throw to.
      listener.errors.push(error);
      throw error;
    } finally {
      listener.hearing = false;
    }
  });
}

/**
 * Follows the members of one set through the batches, which give `[removed, added, changed]`. They must lead from the
 * members `before` to those `after`, and name each that `differs`. A single batch must name no others.
 */
function follow(what, before, after, differs, batches) {
  const [members, named] = [new Set(before), new Set()];
  for (const [removed, added, changed = []] of batches) {
    for (const key of removed) assert.ok(members.delete(key), `${what}: ${key} was removed twice`);
    for (const key of added) assert.ok(!members.has(key) && members.add(key), `${what}: ${key} was added twice`);
    for (const key of changed) assert.ok(members.has(key), `${what}: ${key} changed, and is absent`);
    for (const key of [...added, ...changed]) named.add(key);
  }
  assertSame([...members].sort(), [...after].sort(), what, "by the batches");
  const changed = [...before].filter((key) => members.has(key) && differs(key));
  assertSame(
    changed.filter((key) => !named.has(key)),
    [],
    what,
    "changed, unheard",
  );
  if (batches.length === 1 && batches[0][2]) assertSame([...batches[0][2]].sort(), changed.sort(), what, "changed");
}

const edgeKey = (type, from, to) => (type.options.symmetric && to < from ? `${to} ${from}` : `${from} ${to}`);

function edgesOf(state, type) {
  const all = [...state.outgoing.get(type)];
  return new Map(all.flatMap(([from, edges]) => edges.map(({ to, value }) => [edgeKey(type, from, to), value])));
}

function checkPlaces(seen, state, batches) {
  const moved = new Set(batches.flatMap((batch) => [...batch.reparented, ...batch.spawned]));
  for (const parent of [null, ...state.alive]) {
    const staying = (children) => children.filter((e) => !moved.has(e) && state.alive.has(e));
    assertSame(staying(state.childrenOf(parent)), staying(seen.childrenOf(parent)), "the unmoved children of", parent);
  }
}

/** Waits for the batch of the latest writes, and checks all since the last time. */
export async function hearAll(run) {
  const { listener } = run;
  await null;
  if (listener.errors.length > 0) throw listener.errors[0];
  if (!listener.unsubscribe) return;
  const [{ seen, batches }, { state }] = [listener, run];
  Object.assign(listener, { seen: state.clone(), batches: [], causes: [] });
  const lives = batches.map((batch) => [batch.despawned, batch.spawned]);
  follow("entities", seen.alive, state.alive, () => false, lives);
  checkPlaces(seen, state, batches);
  for (const type of components.filter((type) => type !== Parent)) {
    const differing = new Set(seen.differing(state, type));
    const lists = batches.map((batch) => [batch.detached(type), batch.attached(type), batch.changed(type)]);
    follow(type.name, seen.rows.get(type), state.rows.get(type), (e) => differing.has(e), lists);
    batches.forEach(({ types }, i) => {
      assertSame(types.includes(type.name), lists[i].flat().length > 0, "whether a batch's types have", type.name);
    });
  }
  for (const type of relations) {
    const [before, after] = [edgesOf(seen, type), edgesOf(state, type)];
    const keys = (edges, kind) =>
      edges.filter(({ change }) => change === kind).map(({ from, to }) => edgeKey(type, from, to));
    const lists = batches.map((batch) =>
      ["removed", "added", "changed"].map((kind) => keys(batch.related(type), kind)),
    );
    follow(type.name, [...before.keys()], after.keys(), (key) => !same(before.get(key), after.get(key)), lists);
  }
}

/** A load replaces every entity, even by one with the same handle. */
export function checkLoadBatch({ listener, state }) {
  const { seen, batches } = listener;
  assertSame(
    batches.map(({ cause }) => cause),
    ["load"],
    "the batches of a load",
  );
  const [batch] = batches;
  assertMembers(batch.despawned, seen.alive, "despawned by a load");
  assertMembers(batch.spawned, state.alive, "spawned by a load");
  for (const type of writable) {
    assertMembers(batch.detached(type), seen.rows.get(type), type.name, "detached by a load");
    assertMembers(batch.attached(type), state.rows.get(type), type.name, "attached by a load");
  }
  Object.assign(listener, { seen: state.clone(), batches: [] });
}
