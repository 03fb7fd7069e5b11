import assert from "node:assert/strict";
import { test } from "node:test";
import { component, createWorld, t } from "plinth-ecs";
import { Hidden, lists, Name, Position, refuses } from "./support.js";

const samples = [
  [t.bool, false, [true], [0, "true", null]],
  [t.i8, 0, [-128, 127], [128, -129, 0.5, "1", Number.NaN]],
  [t.u8, 0, [255], [256, -1]],
  [t.i16, 0, [-32768, 32767], [32768]],
  [t.u16, 0, [65535], [65536]],
  [t.i32, 0, [-(2 ** 31), 2 ** 31 - 1], [2 ** 31, 1n]],
  [t.u32, 0, [2 ** 32 - 1], [2 ** 32, -1, Number.POSITIVE_INFINITY]],
  [t.f32, 0, [0.5, -0, Number.NaN, Number.NEGATIVE_INFINITY], ["1", null, undefined, Symbol(), {}]],
  [t.f64, 0, [0.1, Number.MIN_VALUE], [true]],
  [t.string, "", ["a", "é", "😀", "\uFEFFa", "a\0", "ab€".repeat(400_000)], [1, null, "\uD800"]],
  [t.enum("a", "b"), "a", ["b"], ["c", 0]],
  [t.entity, null, [null], [0, "1", undefined]],
  [t.json, null, [{ a: [1, -0, "\uD800", null] }, "x"], [undefined, Number.NaN, { a: () => 1 }, new Date(), [1n]]],
  [t.array(t.u8.default(7), 2), Uint8Array.of(7, 7), [Uint8Array.of(1, 2)], [[1], [1, 256], Int8Array.of(-1, 0), "ab"]],
  [t.array(t.string, 2), ["", ""], [["a", "é"]], [["a", 1]]],
  [t.list(t.f64), new Float64Array(), [Float64Array.of(1, 2.5)], [null, { length: 0 }, new BigInt64Array(1)]],
  [t.list(t.list(t.bool)), [], [[[true], []]], [[true]]],
  [t.list(t.entity), [], [[]], [[null]]],
];

test("every field type keeps its values, and refuses others by every way of writing", async () => {
  const world = await createWorld();
  samples.forEach(([type, zero, good, bad], i) => {
    const C = component(`C${i}`, { before: t.u8, v: type });
    const e = world.spawn(C);
    const field = world.field(C, "v");
    const query = world.query(C);
    const writes = [
      (v) => world.set(e, C, { before: 1, v }),
      (v) => world.attach(e, C, { v }),
      (v) => field.set(e, v),
      (v) => query.each((_, row) => Reflect.set(row, "v", v)),
    ];
    for (const write of writes) {
      for (const v of good) {
        world.attach(e, C);
        assert.deepEqual(world.get(e, C), { before: 0, v: zero });
        write(v);
        assert.deepEqual(field.get(e), v);
        assert.deepEqual([...query][0][1].v, v);
        query.each((_, row) => assert.deepEqual(row.v, v));
      }
      world.attach(e, C);
      const version = world.version(C);
      for (const v of bad) refuses("bad-value", () => write(v), new RegExp(`entity ${e}: C${i}\\.v`));
      assert.deepEqual([world.get(e, C), world.version(C)], [{ before: 0, v: zero }, version]);
    }
    for (const v of bad) refuses("bad-value", () => world.spawn(Hidden, C({ v })));
    for (const v of bad) refuses("bad-value", () => world.spawnMany(1, C.columns({ v: [v] })));
    const many = world.spawnMany(good.length, C({ before: 9 }), C.columns({ v: good }));
    assert.deepEqual(Array.from(many, field.get), good);
    const described = world.types().find(({ name }) => name === C.name);
    assert.equal(described, C);
  });
  assert.equal(world.query(Hidden).count(), 0);
});

test("a value must be an object of known fields", async () => {
  const world = await createWorld();
  const e = world.spawn(Position({ y: 2, x: 1 }));
  for (const value of [null, 1, "x", [], [1], new Map([["x", 1]]), new Date(), { z: 1 }, { x: 5, z: 1 }]) {
    refuses("bad-value", () => world.attach(e, Position, value), /Position/);
    refuses("bad-value", () => world.set(e, Position, value), /Position/);
  }
  for (const wrong of [undefined, null, "Position", {}, () => {}]) {
    refuses("bad-value", () => world.spawn(wrong));
    refuses("bad-value", () => world.get(e, wrong));
  }
  refuses("bad-value", () => world.attach(e, Position({ x: 5 })));
  refuses("bad-value", () => world.query(Position({ x: 5 })));
  refuses("bad-value", () => world.set(e, Name, { text: "a" }), /has no Name/);
  refuses("bad-value", () => world.field(Position, "z"), /no field "z"/);
  assert.deepEqual([world.size, world.get(e, Position)], [1, { x: 1, y: 2 }]);
});

test("a getter that writes to the world cannot garble the value being read", async () => {
  const world = await createWorld();
  const e = world.spawn(Position);
  const value = {
    x: 1,
    get y() {
      return world.spawn(Position({ x: 7, y: 7 }));
    },
  };
  refuses("busy", () => world.attach(e, Position, value));
  assert.deepEqual(world.get(e, Position), { x: 0, y: 0 });
});

test("a field named __proto__ is only a name", async () => {
  const world = await createWorld();
  const Odd = component("__proto__", { ["__proto__"]: t.json, constructor: t.u8 });
  const value = { ["__proto__"]: { a: 1 }, constructor: 0 };
  const e = world.spawn(Odd({ ["__proto__"]: { a: 1 } }));
  assert.deepEqual([world.get(e, Odd), [...world.query(Odd)][0][1]], [value, value]);
});

test("definitions of one name share storage, and leave each other's fields alone", async () => {
  const world = await createWorld();
  const e = world.spawn(Position({ x: 1, y: 2 }));
  const Deep = component("Position", { z: t.f32.default(9).meta({ max: 10 }), x: t.f32 });
  assert.deepEqual(world.get(e, Deep), { z: 9, x: 1 });
  world.attach(e, Deep, { z: 3 });
  assert.deepEqual(world.get(world.spawn(Position), Deep), { z: 9, x: 0 });
  const [Whole] = world.componentsOf(e);
  assert.deepEqual(world.get(e, Whole), { x: 0, y: 2, z: 3 });
  assert.deepEqual([Whole.name, Whole.kind, Whole.fields.z.hints], ["Position", "component", { max: 10 }]);
  refuses("bad-value", () => world.has(e, component("Position", { x: t.i32 })), /Position\.x.*i32.*f32/);
  refuses("bad-value", () => world.has(e, component("Bad", { n: t.u8.default(-1) })), /Bad\.n/);
  refuses("bad-value", () => component("Bad", { n: "f32" }), /Bad\.n/);
  refuses("limit", () => t.array(t.array(t.f64, 5000), 5000));
});

test("parts of an array field are read and written in place", async () => {
  const world = await createWorld();
  const Chunk = component("Chunk", { tiles: t.array(t.u32, 4), tags: t.list(t.string) });
  const [e, other] = world.spawnMany(2, Chunk({ tags: ["a", "b"] }));
  const tiles = world.field(Chunk, "tiles");
  const version = world.version(Chunk);
  tiles.setAt(e, 0, 2 ** 31 + 1);
  tiles.write(e, Uint32Array.of(5), 3);
  tiles.write(e, [3, 4], 1);
  lists(tiles.read(e, new Uint32Array(4)), [2 ** 31 + 1, 3, 4, 5]);
  assert.deepEqual([tiles.getAt(e, 3), tiles.getAt(other, 0), tiles.getAt(1, 0)], [5, 0, undefined]);
  lists(world.changedSince(Chunk, version), [e]);
  for (const index of [-1, 4, 0.5, "1"]) refuses("bad-value", () => tiles.setAt(e, index, 1), /Chunk\.tiles/);
  refuses("bad-value", () => tiles.write(e, Uint32Array.of(1, 1), 3));
  refuses("bad-value", () => tiles.write(e, [1, -1]));
  refuses("bad-value", () => tiles.read(e, new Uint8Array(4)));
  refuses("dead-entity", () => tiles.write(1, [1]));
  lists(tiles.get(e), [2 ** 31 + 1, 3, 4, 5]);
  world.field(Chunk, "tags").setAt(e, 1, "c");
  assert.deepEqual(world.get(e, Chunk).tags, ["a", "c"]);
});
