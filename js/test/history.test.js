import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { component, createWorld, memoryUsage, Transient, t } from "plinth-ecs";
import { Door, lists, Name, Position, refuses } from "./support.js";

const Selected = component("Selected", {}, { save: false });
const Camera = component("Camera", { zoom: t.f32, follows: t.entity }, { undo: false });

async function scene(count = 3) {
  const world = await createWorld();
  const all = [...world.spawnMany(count, Position)];
  const x = world.field(Position, "x");
  return { world, all, e: all[0], x, move: (to, options) => world.transact("move", () => x.set(all[0], to), options) };
}

test("a drag of 200 frames is one step that stores each field once, or no trace if cancelled", async () => {
  const { world, all, x } = await scene();
  const camera = world.spawn(Position);
  const dragged = async () => {
    const drag = world.begin("drag");
    for (let frame = 1; frame <= 200; frame++) {
      for (const e of all) world.transact("frame", () => x.set(e, x.get(e) + 1));
      world.untracked(() => world.set(all[0], Position, { y: frame }));
      if (frame === 100) await sleep(1);
    }
    for (const call of ["begin", "undo", "redo"]) refuses("busy", () => world[call]("again"));
    return drag;
  };
  (await dragged()).cancel();
  assert.deepEqual([world.get(all[0], Position), world.history.labels], [{ x: 0, y: 200 }, []]);
  (await dragged()).commit();
  assert.deepEqual([all.map(x.get), world.history.labels], [[200, 200, 200], ["drag"]]);
  assert.ok(world.history.bytes < 400);
  x.set(camera, 7);
  world.undo();
  assert.deepEqual([world.get(all[0], Position), x.get(camera)], [{ x: 0, y: 200 }, 7]);
});

test("undo brings back handles and references, though others were spawned since", async () => {
  const world = await createWorld();
  const [a, child] = world.spawnMany(2, Name({ text: "😀".repeat(250_000) }));
  world.setParent(child, a);
  const door = world.spawn(Door({ opens: child, keys: [a, child] }));
  const before = [world.get(door, Door), world.get(child, Name)];
  world.transact("delete", () => world.despawn(a));
  const others = world.spawnMany(10);
  const version = world.version(Name);
  world.undo();
  assert.deepEqual([world.get(door, Door), world.get(child, Name)], before);
  assert.deepEqual([world.size, world.parentOf(child), others.every((e) => world.isAlive(e))], [13, a, true]);
  lists(world.changedSince(Name, version), [a, child]);
  world.redo();
  lists(world.removedSince(Name, version), [a, child]);
});

test("no handle is given twice, across undo and restore", async () => {
  const { world, e } = await scene(1);
  const seen = new Set([e]);
  const snapshot = world.snapshot();
  for (let round = 0; round < 5; round++) {
    world.despawn(e);
    for (const fresh of [world.spawn(), world.transact("add", () => world.spawn())]) {
      assert.ok(!seen.has(fresh) && seen.add(fresh));
    }
    world.undo();
    world.restore(snapshot);
    lists(world.entities(), [e]);
  }
});

test("steps merge by key, but not across the saved mark", async () => {
  const { world, e, x, move } = await scene();
  for (const to of [1, 2]) move(to, { merge: "arrow" });
  world.history.markSaved();
  for (const to of [3, 4]) move(to, { merge: "arrow" });
  move(4);
  assert.deepEqual([world.history.labels.length, world.history.dirty], [2, true]);
  world.undo();
  assert.deepEqual([x.get(e), world.history.dirty, world.history.canRedo], [2, false, true]);
  x.set(e, 9);
  assert.deepEqual([world.history.dirty, world.history.canRedo], [true, true]);
});

test("the budget drops the oldest steps and keeps the latest", async () => {
  const { world, e, x, move } = await scene();
  world.history.budget = 2000;
  for (let to = 1; to <= 100; to++) move(to);
  const kept = world.history.position;
  assert.ok(kept > 2 && kept < 20 && world.history.bytes <= 2000);
  while (world.undo());
  assert.equal(x.get(e), 100 - kept);
  world.history.budget = 0;
  assert.equal(world.history.labels.length, 1);
  refuses("bad-value", () => Object.assign(world.history, { budget: 2 ** 40 }));
});

test("a selection rides with a step, and alone changes neither history nor the document", async () => {
  const { world, all, e, x, move } = await scene();
  world.history.markSaved();
  world.transact("move", () => [x.set(e, 1), world.attach(e, Selected)]);
  move(2);
  world.undo();
  world.transact("select", () => world.attach(all[1], Selected));
  assert.deepEqual([world.history.labels.length, world.history.canRedo], [2, true]);
  world.undo();
  assert.deepEqual([world.has(e, Selected), world.has(all[1], Selected), world.history.dirty], [false, true, false]);
});

test("a camera's edits stay, but undoing a despawn brings it and its reference back", async () => {
  const { world, e, x } = await scene();
  const camera = world.spawn(Camera({ follows: e }));
  world.transact("delete", () => [world.despawn(e), world.set(camera, Camera, { zoom: 2 })]);
  world.transact("delete", () => world.despawn(camera));
  while (world.undo());
  assert.deepEqual(world.get(camera, Camera), { zoom: 2, follows: e });

  const snapshot = world.snapshot();
  x.set(e, 5);
  world.set(camera, Camera, { zoom: 3 });
  world.restore(snapshot, { keep: [Camera] });
  assert.deepEqual([x.get(e), world.get(camera, Camera).zoom], [0, 3]);
  world.despawn(camera);
  world.restore(snapshot, { keep: [Camera] });
  assert.equal(world.get(camera, Camera).zoom, 2);
});

test("transient entities and their descendants stay out of history and the document", async () => {
  const world = await createWorld();
  const gizmo = world.spawn(Transient);
  const handle = world.transact("gizmo", () => {
    const child = world.spawn(Position);
    world.setParent(child, gizmo);
    return child;
  });
  assert.deepEqual([world.history.labels, world.history.dirty], [[], false]);
  const e = world.transact("add", () => [world.spawn(), world.set(handle, Position, { x: 4 })][0]);
  world.undo();
  assert.deepEqual([world.isAlive(e), world.get(handle, Position).x, world.history.dirty], [false, 4, false]);
  world.transact("keep", () => world.setParent(handle, null));
  assert.deepEqual([world.history.labels, world.history.dirty], [["keep"], true]);
});

test("siblings that changed places are reparented, even one that follows the same sibling as before", async () => {
  const world = await createWorld();
  const [a, b, c] = world.spawnMany(3);
  for (const e of [a, b, c]) world.setParent(e, null);
  const heard = [];
  world.subscribe((changes) => heard.push(...changes.reparented));
  world.transact("reorder", () => [a, b].map((e) => world.setParent(e, null)));
  assert.deepEqual(heard, [a, b]);
});

test("propagated transforms make no step, and follow an undo", async () => {
  const { world, e, move } = await scene();
  const Placed = component("Placed", { x: t.f32, y: t.f32 });
  world.history.markSaved();
  world.transact("draw", () => world.propagate(Position, Placed));
  assert.deepEqual([world.history.labels, world.history.dirty], [[], false]);
  move(3);
  world.propagate(Position, Placed);
  world.undo();
  world.propagate(Position, Placed);
  assert.equal(world.get(e, Placed).x, 0);
});

test("undo and restore inside loops, steps and listeners are right or refused", async () => {
  const { world, all, e, x, move } = await scene();
  const snapshot = world.snapshot();
  world.transact("add", () => world.spawn(Position));
  const visited = [];
  world.query(Position).each((entity, p) => {
    if (entity === e) world.undo();
    visited.push(entity);
    p.x = 1;
  });
  assert.deepEqual([visited, all.map(x.get)], [all, [1, 1, 1]]);
  world.query(Position).batches(() => refuses("busy", () => world.restore(snapshot)));
  world.transact("outer", () => refuses("busy", () => world.restore(snapshot)));
  const drag = world.begin("drag");
  world.transact("inner", () => refuses("busy", drag.commit));
  drag.commit();
  refuses("bad-value", () => world.transact("async", async () => x.set(e, 8)), /begin/);

  const causes = [];
  world.subscribe(({ cause }) => cause === "edit" && world.undo());
  world.subscribe(({ cause }) => causes.push(cause));
  move(5);
  assert.deepEqual([causes, x.get(e)], [["edit", "undo"], 1]);

  const other = await createWorld();
  refuses("bad-value", () => other.restore(snapshot), /another world/);
  refuses("bad-value", () => other.restore({}));
  snapshot.dispose();
  refuses("disposed", () => world.restore(snapshot));
});

test("a batch has net changes, comes once a microtask, and survives a listener that throws", async () => {
  const { world, all, e, x, move } = await scene();
  const heard = [];
  const mine = new Error("mine");
  const stopThrowing = world.subscribe(() => {
    throw mine;
  });
  const stop = world.subscribe((changes) => heard.push([changes.changed(Position), changes.spawned]));
  assert.throws(() => move(1), mine);
  stopThrowing();
  x.set(all[1], 2);
  x.set(all[2], 2);
  x.set(all[2], 0);
  world.despawn(world.spawn(Position));
  const late = [];
  world.subscribe((changes) => late.push(changes.changed(Position)));
  await null;
  assert.deepEqual([heard.flat(2), heard.length, late], [[e, all[1]], 2, []]);
  stop();
  x.set(e, 3);
  await null;
  assert.deepEqual([heard.length, late], [2, [[e]]]);
});

test("a fork is independent", async () => {
  const { world, all, e, x, move } = await scene();
  world.setParent(all[1], e);
  move(1);
  const fork = world.fork();
  fork.despawn(e);
  x.set(all[2], 5);
  assert.deepEqual([world.size, fork.size, fork.get(all[2], Position).x, fork.undo()], [3, 1, 0, false]);
});

test("subscriptions, steps and snapshots leave nothing behind", async () => {
  const { world, e, x, move } = await scene(20_000);
  world.history.budget = 10_000;
  const base = world.snapshot();
  const churn = (rounds) => {
    for (let i = 0; i < rounds; i++) {
      world.subscribe(() => {})();
      move(i);
      world.transact("churn", () => world.despawn(world.spawn()));
      world.snapshot().dispose();
    }
    return memoryUsage().live;
  };
  const level = churn(2000);
  assert.ok(churn(20_000) - level < 200_000);
  world.restore(base);
  assert.equal(x.get(e), 0);
});

test("a definition of some fields leaves a component's options alone", async () => {
  const world = await createWorld();
  const e = world.spawn(component("Brush", { size: t.u8, hard: t.bool }, { save: false }));
  world.set(e, component("Brush", { size: t.u8 }), { size: 2 });
  assert.equal(world.componentsOf(e)[0].options.save, false);
});

test("subscribing again in one tick, as StrictMode does, gives one batch", async () => {
  const world = await createWorld();
  const heard = [];
  world.subscribe(() => heard.push("first"))();
  world.subscribe(({ spawned }) => heard.push(spawned));
  const e = world.spawn();
  await sleep(1);
  assert.deepEqual(heard, [[e]]);
});

test("a field that came after a step has, once undone, the default that it came with", async () => {
  const { world, all, e } = await scene();
  const deep = (z) => component("Position", { ...Position.fields, z: t.f32.default(z) });
  world.transact("delete", () => world.despawn(e));
  world.has(e, deep(1));
  const Deep = deep(2);
  world.has(e, Deep);
  world.undo();
  assert.deepEqual([world.get(e, Deep).z, world.get(all[1], Deep).z], [1, 1]);
});
