import assert from "node:assert/strict";
import { test } from "node:test";
import { array, door, list, nested, refused, sure, worldWith, xy } from "./door-support.js";

const odd = ["", "\uFEFFa", '"\\\n\0:', "🙂\uFFFD", "\uFEFF\uFFFD"];
const kinds = [
  ["bool", [true, false], [0, "true", null]],
  ["i8", [-128, 127], [128, 0.5, Number.NaN, "1", null, true]],
  ["u8", [0, 255], [-1, 256]],
  ["i16", [-32768, 32767], [32768]],
  ["u16", [65535], [65536]],
  ["i32", [-(2 ** 31)], [2 ** 31]],
  ["u32", [2 ** 32 - 1], [2 ** 32, Infinity]],
  ["f32", [-0, Math.fround(0.1), Number.NaN, -Infinity], ["1", null, [1], {}, Object(1)]],
  ["f64", [-0, 0, 0.1, 5e-324, 2 ** 53, 1e300, Number.NaN, Infinity], [false]],
  ["string", [...odd, "x".repeat(1 << 20)], [1, null, "\uD800", "a\uDC00\uFFFD"]],
  [{ kind: "enum", members: ["a", "\uFEFFb"] }, ["a", "\uFEFFb"], ["b", 0]],
  ["entity", [null], [0, -0, "1", false]],
  [array("f64", 2), [[-0, Number.NaN]], [[1], [1, 2, 3], new Array(2), "ab", { length: 2 }, new BigInt64Array(2)]],
  [list("f64"), [[], [0, -0, 1, 2, 3, 4, 5, 6, 7, -0]], [[1, "2"], new Set(), new DataView(new ArrayBuffer(8))]],
  [list(array(list("f32"), 1)), [[[[1]], [[2, Number.NaN]]]], [[[]]]],
  [list("string"), [odd], [[null]]],
  [list("entity"), [[]], [[null]]],
  [
    "json",
    [null, -0, ...odd, "\uD800", { "\uDC00": [-0, { "": true }] }, JSON.parse('{"__proto__":1}'), nested(256)],
    [Number.NaN, [Infinity], { a: undefined }, new Array(1), new Date(0), new Map(), { toJSON() {} }],
  ],
];

for (const [type, good, bad] of kinds) {
  test(`${JSON.stringify(type)} keeps its values exactly and refuses others`, () => {
    const w = worldWith({ C: { v: type } });
    sure.defineEvent(w, "E", { v: type });
    const [e, cursor] = [sure.spawn(w), sure.cursor(w, "E")];
    for (const v of good) {
      sure.attach(w, e, "C", { v });
      assert.deepEqual(sure.query(w, ["C"]), [[e, { v }]]);
      sure.send(w, "E", { v });
      assert.deepEqual(sure.read(w, cursor), [{ v }]);
      const other = worldWith({ C: { v: { ...(type.kind ? type : { kind: type }), default: v } } });
      assert.deepEqual(sure.get(other, sure.spawn(other, { C: {} }), "C"), { v });
    }
    for (const v of [...bad, undefined, 1n, Symbol("s"), () => {}]) {
      refused("bad-value", door.set(w, e, "C", { v }), new RegExp(`entity ${e}: C.v`));
    }
    assert.deepEqual(sure.get(w, e, "C"), { v: good.at(-1) });
  });
}

test("any name is only a name", () => {
  const names = ["__proto__", "constructor", "\uFEFFx", "a.b", '"'];
  const each = (value) => Object.fromEntries(names.map((name) => [name, value]));
  const w = worldWith(each(each("f64")));
  const e = sure.spawn(w, each(each(Number.NaN)));
  for (const name of names) {
    assert.deepEqual(sure.get(w, e, name), each(Number.NaN));
    sure.run(w, [name], { [`${name}.${name}`]: -0 });
    assert.equal(sure.get(w, e, name)[name], -0);
  }
  refused("bad-value", door.spawn(w, { "\uFEFFx": { z: 1 } }), /^\uFEFFx has no field "z"/);
  refused("bad-value", door.define(w, "\uD800"), /lone surrogate/);
});

test("types describes what define takes, and a second definition adds fields", () => {
  const fields = {
    state: { kind: "enum", members: ["open", "shut"], default: "shut", meta: { icon: "door" } },
    tiles: { ...array({ kind: "u8" }, 2), default: [1, 2] },
  };
  const w = worldWith({ Door: fields, Hidden: undefined });
  sure.defineEvent(w, "Hit");
  const e = sure.spawn(w, { Door: {} });
  assert.deepEqual(sure.types(w), [
    { name: "Door", kind: "component", options: {}, fields },
    { name: "Hidden", kind: "component", options: {}, fields: {} },
    { name: "Hit", kind: "event", options: {}, fields: {} },
  ]);
  assert.deepEqual(sure.componentsOf(w, e), sure.types(w).slice(0, 1));
  sure.define(w, "Door", { opens: "entity" });
  sure.set(w, e, "Door", { opens: e, tiles: Uint8Array.of(3, 4) });
  assert.deepEqual(sure.get(w, e, "Door"), { state: "shut", tiles: [3, 4], opens: e });

  const wrong = ["f16", "enum", { kind: "f32", length: 1 }, { kind: "u8", default: 256 }, { kind: "u8", max: 1 }];
  wrong.push({ kind: "enum", members: [], default: "" }, array("u8", 0), list({ kind: "u8", default: 1 }));
  for (const v of wrong) refused("bad-value", door.define(w, "New", { v }), /New.v/);
  refused("bad-value", door.define(w, "Door", { state: "u8" }));
  refused("bad-value", door.define(w, "Hit"));
  refused("limit", door.define(w, "New", { v: array("u8", 2 ** 40) }));
  assert.equal(sure.types(w).length, 3);
});

test("a range is part of an array field", () => {
  const w = worldWith({ Chunk: { n: "u8", tiles: array("u16", 4), notes: array("string", 3) } });
  const e = sure.spawn(w, { Chunk: { notes: ["a", "bb", "c"] } });
  sure.setRange(w, e, "Chunk", "tiles", 1, [5, 6]);
  sure.setRange(w, e, "Chunk", "notes", 1, ["long"]);
  refused("bad-value", door.setRange(w, e, "Chunk", "tiles", 3, [1, 1]));
  refused("bad-value", door.setRange(w, e, "Chunk", "tiles", 0, [1, -1]));
  refused("bad-value", door.getRange(w, e, "Chunk", "n", 0, 1));
  refused("dead-entity", door.setRange(w, e + 1, "Chunk", "tiles", 0, [1]));
  assert.deepEqual(sure.get(w, e, "Chunk"), { n: 0, tiles: [0, 5, 6, 0], notes: ["a", "long", "c"] });
  assert.deepEqual(sure.getRange(w, e, "Chunk", "notes", 1, 2), ["long", "c"]);
  assert.equal(sure.getRange(w, e + 1, "Chunk", "tiles", 0, 1), undefined);
});

test("options are checked, and types gives them back", () => {
  const w = sure.createWorld();
  sure.define(w, "Selected", {}, { save: false, undo: true });
  sure.defineRelation(w, "Holds", {}, { tree: true, cascade: true, symmetric: false });
  refused("bad-value", door.define(w, "C", {}, { tree: false }), /C: .*"tree"/);
  refused("bad-value", door.define(w, "C", {}, { save: 0 }));
  refused("bad-value", door.defineRelation(w, "R", {}, { symetric: true }), /symetric/);
  refused("bad-value", door.defineRelation(w, "R", {}, { symmetric: true, tree: true }));
  refused("bad-value", door.defineRelation(w, "Holds"), /other options/);
  refused("bad-value", door.defineRelation(w, "Selected"));
  refused("bad-value", door.define(w, "Parent", xy), /built-in/);
  assert.deepEqual(sure.types(w), [
    { name: "Selected", kind: "component", options: { save: false }, fields: {} },
    { name: "Holds", kind: "relation", options: { tree: true, cascade: true }, fields: {} },
  ]);
});

test("remembered names and lists of keys are never mistaken for each other", () => {
  const w = worldWith({ C: { v: "json" } });
  const e = sure.spawn(w, { C: {} });
  const alike = [
    { a: 1, b: 2 },
    { "a,b": 1 },
    { "a,b": 1, c: 2 },
    { a: 1, "b,c": 2 },
    {},
    { "": 1 },
    { ",": 1 },
    "a,b",
  ];
  const many = Array.from({ length: 1500 }, (_, i) => ({ [i]: `${i}`, [`key ${i}`]: "__proto__" }));
  for (const v of [...alike, ...alike.toReversed(), many, many, ...alike]) {
    sure.set(w, e, "C", { v });
    assert.deepEqual(sure.get(w, e, "C"), { v });
  }
  const shrinking = Object.defineProperty({}, "a", { get: () => delete shrinking.b, enumerable: true });
  Object.assign(shrinking, { b: 1, c: 2 });
  refused("bad-value", door.set(w, e, "C", { v: shrinking }), /getter removed a key/);
});

test("NaN is put back among text that looks like structure, and long lists keep -0", () => {
  const w = worldWith({ C: { text: "string", extra: "json", 'a":[': list("f64"), last: "f32" } });
  const numbers = Array.from({ length: 100 }, (_, i) => (i % 7 ? i : -0));
  const values = [numbers, [1, Number.NaN], [...numbers, Number.NaN]].map((given) => {
    return { text: '\\",]}{:\\', extra: [null, { "]": null }], 'a":[': given, last: Number.NaN };
  });
  const rows = values.map((C) => [sure.spawn(w, { C }), C]);
  assert.deepEqual(sure.query(w, ["C"]), rows);
});
