import assert from "node:assert/strict";
import { test } from "node:test";
import { component, createWorld, event, loadWorld, relation, Transient, t } from "plinth-ecs";
import { Door, lists, Name, Position, refuses } from "./support.js";

const rejects = (code, promise, message = /./) => assert.rejects(promise, { name: "PlinthError", code, message });
const forms = [(world) => world.save(), (world) => JSON.stringify(world, null, 2)];

test("odd values, names and hints survive both forms", async () => {
  const Odd = component("__proto__", {
    ["__proto__"]: t.list(t.f32).meta({ min: -0 }),
    wide: t.array(t.f64, 2).default([Number.NaN, 0.1]),
    data: t.list(t.json),
    text: t.string,
    kind: t.enum("a", "NaN"),
  });
  const value = {
    ["__proto__"]: Float32Array.of(0.1, -0, Number.NaN, -1 / 0, 2 ** 40, 1e-45),
    wide: Float64Array.of(Number.NaN, 0.1),
    data: [{ $json: "1" }, [-0], null, "NaN"],
    text: `\uFEFF😀\r\n${"x".repeat(2 ** 20)}`,
    kind: "NaN",
  };
  const world = await createWorld();
  const e = world.spawn(Odd(value));
  world.setEnabled(e, Odd, false);
  assert.match(JSON.stringify(world), /\[0\.1,"-0","NaN","-Infinity",/);
  for (const form of forms) {
    const loaded = await loadWorld(form(world));
    const [Stored] = loaded.componentsOf(e);
    assert.deepEqual([loaded.get(e, Stored), loaded.isEnabled(e, Stored)], [value, false]);
    assert.deepEqual(Object.values(Stored.fields)[0].hints, { min: -0 });
  }
});

test("a one-field edit changes one line of the JSON, whatever the row order", async () => {
  const world = await createWorld();
  const [a, b] = world.spawnMany(3, Position, Name);
  const before = forms[1](world).split("\n");
  world.detach(a, Position);
  world.attach(a, Position);
  world.set(b, Position, { y: 0.3 });
  const changed = forms[1](world)
    .split("\n")
    .filter((line, i) => line !== before[i]);
  assert.deepEqual(changed, ['          "y": 0.3']);
});

test("a hand-written scene loads from text, bytes, a blob or a response", async () => {
  const id = 2 ** 24;
  const scene = { entities: [{ components: { Position: { y: 2 } }, id }], version: 1, format: "plinth-scene" };
  const text = `\uFEFF${JSON.stringify(scene, null, "\t").replaceAll("\n", "\r\n")}\r\n`;
  for (const source of [scene, text, Buffer.from(text), new Blob([text]), new Response(text)]) {
    assert.deepEqual((await loadWorld(source, { types: [Position] })).get(id, Position), { x: 0, y: 2 });
  }
  await rejects("load", loadWorld(new Response("", { status: 404 })), /404/);
  await rejects("bad-value", loadWorld(null));
});

test("wrong JSON is refused with its cause, and the world stays as it was", async () => {
  const world = await createWorld();
  const Aims = relation("Aims", {}, { exclusive: true });
  const [a, b] = world.spawnMany(2, Position, Door);
  world.relate(a, Aims, b);
  const good = JSON.stringify(world);
  const faults = [
    [(s) => s.entities.push({ id: a }), /same slot/],
    [(s) => s.entities.push({ id: 5 }), /5/],
    [(s) => Object.assign(s, { version: 2 }), /newer/],
    [(s) => Object.assign(s, { format: "other" }), /not a Plinth scene/],
    [(s) => Object.assign(s.entities[0], { component: {} }), /unknown key "component"/],
    [(s) => Object.assign(s.entities[0].components, { Size: {} }), /"Size"/],
    [(s) => Object.assign(s.entities[0].components.Position, { x: "1" }), /entity \d+: Position\.x/],
    [(s) => Object.assign(s.entities[0].components.Position, { z: 1 }), /entity \d+: .*"z"/],
    [(s) => Object.assign(s.entities[0].components.Door, { opens: b + 1 }), /Door\.opens/],
    [(s) => s.entities.map((entity, i) => Object.assign(entity, { children: [[b, a][i]] })), /descendant/],
    [(s) => s.roots.push(a, a), /twice/],
    [(s) => Object.assign(s.types.Door.fields.opens, { type: { list: "entity", length: 2 } }), /"length"/],
    [(s) => s.edges.Aims.push({ from: a, to: a }), /exclude/],
    [(s) => Object.assign(s.types.Position.fields.x, { type: "float" }), /Position.*"float"/],
  ];
  for (const [damage, cause] of faults) {
    const scene = JSON.parse(good);
    damage(scene);
    await rejects("bad-scene", world.load(scene), cause);
  }
  const bytes = world.save();
  const broken = [
    good.slice(0, -9),
    "",
    "[]",
    Uint8Array.of(123, 255),
    bytes.subarray(0, -1),
    bytes.with(40, ~bytes[40]),
  ];
  for (const source of broken) await rejects("bad-scene", world.load(source));
  assert.equal(JSON.stringify(world), good);
});

test("what a program does not know survives load, edit, undo and save", async () => {
  const world = await createWorld();
  const e = world.spawn(Position({ x: 1, y: 2 }), Name({ text: "kept" }));
  const Flat = component("Position", { x: t.f32 });
  for (const form of forms) {
    const partial = await loadWorld(form(world), { types: [Flat] });
    partial.attach(e, Flat, { x: 5 });
    partial.transact("delete", () => partial.despawn(e));
    partial.undo();
    const again = await loadWorld(form(partial));
    assert.deepEqual([again.get(e, Position), again.get(e, Name)], [{ x: 5, y: 2 }, { text: "kept" }]);
  }
});

test("a changed type takes defaults or a migration, and is never guessed", async () => {
  const world = await createWorld();
  const e = world.spawn(Position({ x: 1, y: 2 }));
  const define = (fields, options) => component("Position", fields, options);
  const renamed = { x: t.f32, top: t.i32 };
  const Next = define(renamed, { version: 3, migrate: ({ x, y }, from) => ({ x, top: y * 10 + from }) });
  const mine = new Error("mine");
  for (const form of forms) {
    const load = (type) => loadWorld(form(world), { types: [type] });
    const Deep = define({ ...Position.fields, z: t.f32.default(7) });
    assert.deepEqual((await load(Deep)).get(e, Deep), { x: 1, y: 2, z: 7 });
    await rejects("bad-scene", load(define(renamed)), /"y".*"top"/);
    await rejects("bad-scene", load(define({ x: t.f32, y: t.string })), /Position\.y/);
    await rejects("bad-scene", load(define(renamed, { version: 2, migrate: (old) => old })), /entity \d+.*"y"/);
    await rejects("bad-scene", load(define(renamed, { version: 2, migrate() {} })));
    await assert.rejects(load(define(renamed, { version: 2, migrate: () => assert.fail(mine) })), mine);

    const unchecked = await loadWorld(form(world));
    refuses("bad-scene", () => unchecked.get(e, define(renamed)));
    for (const migrated of [await load(Next), unchecked]) {
      assert.deepEqual(migrated.get(e, Next), { x: 1, top: 21 });
      assert.deepEqual((await loadWorld(form(migrated), { types: [Next] })).get(e, Next), { x: 1, top: 21 });
      await rejects("bad-scene", loadWorld(form(migrated), { types: [Position] }), /version 3.*newer/);
    }
  }
});

test("a live migration keeps the other types' queries and fields working", async () => {
  const world = await createWorld();
  const [a, b] = world.spawnMany(2, Name({ text: "n" }), Position);
  world.attach(a, Door, { keys: [b] });
  const [text, named, keys] = [world.field(Name, "text"), world.query(Name).exclude(Door), world.field(Door, "keys")];
  const Gate = component("Door", { key: t.entity }, { version: 2, migrate: (old) => ({ key: old.keys[0] }) });
  world.spawn(Position, Gate);
  assert.deepEqual([text.get(a), world.get(a, Gate), world.referrers(b)], ["n", { key: b }, [a]]);
  refuses("bad-scene", () => keys.get(a));
  refuses("bad-scene", () => named.count());
  world.despawn(b);
  assert.deepEqual(world.get(a, Gate), { key: null });
});

test("load replaces the content, and keeps queries, fields, cursors and subscribers", async () => {
  const source = await createWorld();
  const [a, b] = source.spawnMany(2, Position({ x: 4 }));
  source.spawn(Position, Transient);
  source.attach(a, component("Selected", {}, { save: false }));

  const world = await createWorld();
  const old = world.transact("add", () => [...world.spawnMany(3, Position, Name)]);
  const Hit = event("Hit");
  const [query, x, cursor] = [world.query(Position), world.field(Position, "x"), world.cursor(Hit)];
  const shift = query.kernel((p) => Object.assign(p, { x: p.x.add(1) }));
  const [snapshot, versions, heard] = [world.snapshot(), [Position, Name].map((type) => world.version(type)), []];
  world.send(Hit);
  cursor.read();
  world.subscribe((changes) => heard.push([changes.cause, changes.despawned, changes.attached(Position)]));
  const drag = world.begin("drag");
  await rejects("busy", world.load(source.save()));
  drag.commit();
  assert.deepEqual(heard.splice(0), [["edit", [], []]]);

  await world.load(source.save());
  assert.deepEqual([heard, world.history.labels, world.history.dirty], [[["load", old, [a, b]]], [], false]);
  assert.deepEqual(
    world.componentsOf(a).map(({ name }) => name),
    ["Position"],
  );
  lists(world.changedSince(Position, versions[0]), [a, b]);
  lists(world.removedSince(Name, versions[1]), old);
  shift();
  world.send(Hit);
  assert.deepEqual([query.count(), x.get(b), cursor.read().length, world.history.dirty], [2, 5, 1, true]);
  refuses("disposed", () => world.restore(snapshot));
});

test("a world that loads a smaller scene propagates and hides as any other", async () => {
  const world = await createWorld();
  const Placed = component("Placed", { x: t.f32, y: t.f32 });
  const e = world.spawn(Position({ x: 3 }));
  const small = world.save();
  for (const child of world.spawnMany(50, Position, Transient)) world.setParent(child, e);
  world.propagate(Position, Placed);
  await world.load(small);
  world.propagate(Position, Placed);
  world.spawn(Transient);
  assert.deepEqual([[...world.query(Placed)], world.history.dirty], [[[e, { x: 3, y: 0 }]], false]);
});

test("a one-off migration leaves a scene that is loaded later as it was saved", async () => {
  const world = await createWorld();
  const e = world.spawn(Position({ x: 1, y: 2 }));
  const saved = world.save();
  world.migrate(component("Position", { x: t.f32 }, { version: 2, migrate: ({ x }) => ({ x }) }));
  assert.deepEqual(world.get(e, world.componentsOf(e)[0]), { x: 1 });
  await world.load(saved);
  assert.deepEqual(world.get(e, Position), { x: 1, y: 2 });
  refuses("bad-value", () => world.migrate(Position));
});
