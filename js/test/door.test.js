import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { runInNewContext, runInThisContext } from "node:vm";

const file = (path) => readFileSync(new URL(`../../${path}`, import.meta.url));

runInThisContext(`${file("dist/wasm_exec.js")}`);
const go = new Go();
go.run((await WebAssembly.instantiate(file("dist/plinth.wasm"), go.importObject)).instance);
const door = globalThis.plinth;

/** The door, but a returned error is thrown. */
const sure = new Proxy(door, {
  get:
    (_, name) =>
    (...args) => {
      const result = door[name](...args);
      if (result instanceof Error) throw result;
      return result;
    },
});

function refused(code, result, message = /./) {
  assert.ok(result instanceof Error, "the call succeeded");
  assert.deepEqual([result.name, result.code], ["PlinthError", code], result.message);
  assert.match(result.message, message);
}

function worldWith(definitions) {
  const w = sure.createWorld();
  for (const [name, fields] of Object.entries(definitions)) sure.define(w, name, fields);
  return w;
}

const xy = { x: "f32", y: "f32" };
const array = (element, length) => ({ kind: "array", element, length });
const list = (element) => ({ kind: "list", element });
const nested = (depth) => (depth ? [nested(depth - 1)] : 0);

test("the manual's examples give the results in their comments", () => {
  let checks = 0;
  for (const [, example] of `${file("docs/door.md")}`.matchAll(/```js\n(.*?)```/gs)) {
    const checked = example.replace(/^(.*); \/\/ (.*)$/gm, "same($1, $2);");
    runInThisContext(`(same) => { ${checked} }`)((actual, expected) => {
      assert.deepEqual(actual, expected);
      checks++;
    });
  }
  assert.equal(checks, 11);
});

test("the manual names every call, and the door names its build", () => {
  const { build, ...calls } = door;
  assert.match(build, /^[0-9a-f]{12}$/);
  for (const name of Object.keys(calls)) assert.match(`${file("docs/door.md")}`, new RegExp(`\`${name}[(\`]`));
});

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

test("entities come and go, and changes are listed", () => {
  const w = worldWith({ Position: xy, Name: { text: "string" } });
  const columns = { Position: { x: Float32Array.of(1, 2, 3) }, Name: { text: ["a", "b", "c"] } };
  const [a, b, c] = sure.spawnMany(w, 3, { Position: { y: 7 } }, columns);
  assert.deepEqual(sure.query(w, ["Position", "Name"])[1], [b, { x: 2, y: 7 }, { text: "b" }]);
  refused("bad-value", door.spawnMany(w, 2, {}, columns), /Position.x: expected an array of 2/);
  refused("limit", door.spawnMany(w, 2 ** 40));

  const version = sure.version(w, "Position");
  sure.set(w, c, "Position", { x: 9 });
  assert.deepEqual([sure.detach(w, a, "Position"), sure.detach(w, a, "Position")], [true, false]);
  assert.deepEqual([sure.despawn(w, b), sure.despawn(w, b)], [true, false]);
  assert.deepEqual(sure.changedSince(w, "Position", version), [c]);
  assert.deepEqual(sure.removedSince(w, "Position", version), [a, b]);
  assert.deepEqual([sure.size(w), sure.entities(w), sure.has(w, a, "Name")], [2, [a, c], true]);
  for (const dead of [b, 0, c + 0.5, `${c}`, BigInt(c), null, Number.NaN]) {
    const reads = [sure.isAlive(w, dead), sure.has(w, dead, "Name"), sure.get(w, dead, "Name")];
    assert.deepEqual(reads, [false, false, undefined]);
    refused("dead-entity", door.attach(w, dead, "Name"));
  }
  assert.equal(sure.despawnMany(w, [a, a, b, "c"]), 1);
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

test("queries filter, and pack lines them up", () => {
  const w = worldWith({ P: { x: "f32" }, A: {}, B: { n: "u8" } });
  const [a, b, c] = [{ A: {} }, { B: { n: 5 } }, {}].map((parts, x) => sure.spawn(w, { P: { x }, ...parts }));
  sure.setEnabled(w, b, "P", false);
  assert.deepEqual([sure.isEnabled(w, a, "P"), sure.isEnabled(w, b, "P")], [true, false]);
  for (const [options, expected] of [
    [{ exclude: ["A"] }, [b, c]],
    [{ any: ["A", "B"] }, [a, b]],
    [{ any: [["A", "B"], ["B"]] }, [b]],
    [{ whereEnabled: true }, [a, c]],
    [{ where: ["between", "P.x", 1, 2], exclude: ["B"] }, [c]],
  ]) {
    assert.deepEqual(sure.entities(w, ["P"], options), expected);
    assert.equal(sure.count(w, ["P"], options), expected.length);
  }
  assert.deepEqual(sure.query(w, ["P"], { optional: ["B"], any: ["A", "B"] }), [
    [a, { x: 0 }, null],
    [b, { x: 1 }, { n: 5 }],
  ]);
  refused("bad-value", door.query(w, ["P"], { without: ["A"] }), /no option "without"/);
  refused("bad-value", door.query(w, ["Q"]), /"Q"/);
  sure.pack(w, ["P", "B"]);
  assert.deepEqual(sure.entities(w, ["P"]), [b, a, c]);
});

test("every operation has its meaning", () => {
  const w = worldWith({ P: { x: "f64", n: "u8" } });
  sure.spawnMany(w, 2, {}, { P: { x: [6.25, -1] } });
  const value = (expression) => sure.sum(w, ["P"], expression, { where: ["gt", "P.x", 0] });
  const unary = { neg: -6.25, abs: 6.25, floor: 6, sqrt: 2.5 };
  for (const [name, result] of Object.entries(unary)) assert.equal(value([name, "P.x"]), result, name);
  const binary = { add: 8.25, sub: 4.25, mul: 12.5, div: 3.125, min: 2, max: 6.25 };
  for (const [name, result] of Object.entries(binary)) assert.equal(value([name, "P.x", 2]), result, name);
  assert.equal(value(["clamp", "P.x", 1, 3]), 3);
  const bit = (condition) => value(["select", condition, 1, 0]);
  for (const [name, bits] of Object.entries({ lt: "001", le: "011", gt: "100", ge: "110", eq: "010", ne: "101" })) {
    assert.equal([6, 6.25, 7].map((x) => bit([name, "P.x", x])).join(""), bits, name);
  }
  const [yes, no] = [6, 7].map((x) => ["gt", "P.x", x]);
  assert.deepEqual([bit(["and", yes, no]), bit(["or", yes, no]), bit(["not", no])], [0, 1, 1]);
  assert.deepEqual([sure.min(w, ["P"], "P.x"), sure.max(w, ["P"], "P.x")], [-1, 6.25]);

  for (const wrong of [[], ["add", 1], ["field", 0], ["not", 1], "P.z", yes, null]) {
    refused("bad-value", door.sum(w, ["P"], wrong));
  }
  refused("bad-value", door.run(w, ["P"], { "P.n": ["floor", "P.x"] }), /cannot hold/);
  assert.equal(sure.sum(w, ["P"], "P.n"), 0);
});

test("cursors are independent, and count what they missed", () => {
  const [w, other] = [sure.createWorld(), sure.createWorld()];
  for (const world of [w, other]) sure.defineEvent(world, "Hit", { n: "i32" });
  const [quick, slow] = [sure.cursor(w, "Hit"), sure.cursor(w, "Hit")];
  for (const n of [1, 2, 3]) {
    sure.advance(w);
    sure.send(w, "Hit", { n });
    assert.deepEqual([sure.read(w, quick), sure.read(w, quick)], [[{ n }], []]);
  }
  refused("bad-value", door.read(other, slow));
  refused("bad-value", door.read(w, Object.freeze({ ...slow })));
  assert.deepEqual(sure.read(w, slow), [{ n: 2 }, { n: 3 }]);
  assert.deepEqual([quick.missed, slow.missed], [0, 1]);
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

test("edges hold values, filter queries and go with their ends", () => {
  const w = worldWith({ C: { to: "entity" } });
  sure.defineRelation(w, "R", { n: "u8" });
  const [a, b, c] = sure.spawnMany(w, 3, { C: {} });
  assert.deepEqual([sure.relate(w, a, "R", c), sure.relate(w, a, "R", c, { n: 2 })], [false, true]);
  sure.relate(w, a, "R", b);
  sure.relate(w, b, "R", c);
  sure.defineRelation(w, "R", { label: "string" });
  assert.deepEqual([sure.getRelation(w, a, "R", c), sure.getRelation(w, c, "R", a)], [{ n: 2, label: "" }, undefined]);
  assert.deepEqual(sure.targets(w, a, "R"), [c, b]);
  assert.deepEqual(sure.sources(w, c, "R"), [a, b]);

  const matching = (...related) => sure.entities(w, ["C"], { related });
  assert.deepEqual([matching(["R"]), matching(["R", b], ["R", c])], [[a, b], [a]]);
  for (const nobody of [0, null, undefined]) assert.deepEqual(matching(["R", nobody]), []);
  for (const test of ["R", [], ["C"], ["R", a, b]]) refused("bad-value", door.count(w, ["C"], { related: [test] }));
  refused("bad-value", door.relate(w, a, "R", b, { n: 256 }), /entity \d+: R\.n/);

  assert.deepEqual([sure.unrelate(w, a, "R", b), sure.unrelate(w, a, "R", b)], [true, false]);
  assert.deepEqual([sure.related(w, a, "R", b), sure.related(w, a, "R", c)], [false, true]);
  sure.set(w, c, "C", { to: b });
  assert.deepEqual(sure.referrers(w, b), [c]);
  sure.despawn(w, b);
  assert.deepEqual([sure.get(w, c, "C"), sure.sources(w, c, "R")], [{ to: null }, [a]]);
  refused("dead-entity", door.relate(w, a, "R", b));
});

test("the tree keeps its order, and transforms follow it", () => {
  const w = worldWith({ Local: xy, Placed: xy });
  const [root, a, b] = sure.spawnMany(w, 3, { Local: { x: 1 } });
  const version = sure.version(w, "Parent");
  assert.deepEqual([sure.parentOf(w, a), sure.indexOf(w, a), sure.parentOf(w, 1)], [null, undefined, undefined]);
  sure.setParent(w, root, null);
  sure.setParent(w, a, root);
  sure.setParent(w, b, root, 0);
  refused("cycle", door.setParent(w, root, a));
  refused("bad-value", door.setParent(w, a, root, 2));
  refused("bad-value", door.set(w, a, "Parent", { entity: b }), /setParent/);
  for (const nobody of [0, undefined]) refused("dead-entity", door.setParent(w, a, nobody));
  assert.deepEqual(sure.childrenOf(w, root), [b, a]);
  assert.deepEqual([sure.childrenOf(w, null), sure.childrenOf(w, root, 1, 2)], [[root], [a]]);
  assert.deepEqual([sure.parentOf(w, a), sure.indexOf(w, a), sure.childCount(w, root)], [root, 1, 2]);
  assert.deepEqual(sure.changedSince(w, "Parent", version), [root, a, b]);
  assert.deepEqual(sure.depthOrder(w, [b, a]), [root, b, a]);
  sure.propagate(w, "Local", "Placed");
  assert.deepEqual(sure.get(w, a, "Placed"), { x: 2, y: 0 });
  sure.despawn(w, root);
  assert.equal(sure.size(w), 0);
});

test("a world's id is checked, and is never given to another", () => {
  const w = sure.createWorld();
  sure.dispose(w);
  sure.dispose(w);
  const next = sure.createWorld();
  refused("disposed", door.spawn(w));
  for (const id of [0, -1, next + 1, next - 0.5, `${next}`, Number.NaN, undefined]) refused("bad-value", door.size(id));
});

test("getters may throw or call back in", () => {
  const w = worldWith({ P: xy });
  const withGetter = (get) => ({ P: Object.defineProperty({}, "x", { get, enumerable: true }) });
  for (const thrown of [new Error("mine"), null, 1n]) {
    const result = door.spawn(
      w,
      withGetter(() => {
        throw thrown;
      }),
    );
    refused("bad-value", result);
    assert.equal(result.cause, thrown);
  }
  let inner;
  const e = sure.spawn(
    w,
    withGetter(() => {
      inner = door.dispose(w);
      return 2;
    }),
  );
  refused("busy", inner);
  sure.set(w, e, "P", runInNewContext("({ y: 3 })"));
  assert.deepEqual(sure.query(w, ["P"]), [[e, { x: 2, y: 3 }]]);
});

test("cyclic and enormous values meet a limit", () => {
  const w = worldWith({ C: { v: "json" }, Large: { v: "json" } });
  const cycle = {};
  cycle.self = cycle;
  let doubled = [];
  for (let i = 0; i < 64; i++) doubled = [doubled, doubled];
  for (const v of [cycle, nested(257), doubled, new Array(2 ** 32 - 1), "x".repeat(2 ** 28)]) {
    refused("limit", door.spawn(w, { C: { v } }));
  }
  assert.equal(sure.size(w), 0);
  sure.spawnMany(w, 129, { Large: { v: "x".repeat(1 << 20) } });
  refused("limit", door.query(w, ["Large"]));
  assert.equal(sure.count(w, ["Large"]), 129);
  sure.dispose(w);
});

test("no argument in any place of any call ends Go or changes a world by failing", () => {
  const revoked = Proxy.revocable([], {});
  revoked.revoke();
  const throwing = new Proxy([], new Proxy({}, { get: () => () => assert.fail("a trap") }));
  const strange = [undefined, null, 1n, Symbol("s"), -1, 2 ** 64, "", [], [[]], { C: 1 }, revoked.proxy, throwing];
  const C = { v: array("u8", 1), x: "f32" };
  const usual = (w, e) => ({
    createWorld: [],
    "dispose types size advance": [w],
    "define defineRelation": [w, "New", C, {}],
    defineEvent: [w, "New", C],
    "componentsOf despawn isAlive referrers parentOf childCount indexOf": [w, e],
    spawn: [w, { C: {} }],
    spawnMany: [w, 1, { C: {} }, { C: { x: [1] } }],
    "despawnMany depthOrder": [w, [e]],
    relate: [w, e, "R", e, {}],
    "unrelate related getRelation": [w, e, "R", e],
    "targets sources": [w, e, "R"],
    setParent: [w, e, null, 0],
    childrenOf: [w, e, 0, 1],
    propagate: [w, "Local", "Placed"],
    "attach set": [w, e, "C", { x: 1 }],
    "detach has get isEnabled": [w, e, "C"],
    getRange: [w, e, "C", "v", 0, 1],
    setRange: [w, e, "C", "v", 0, [1]],
    setEnabled: [w, e, "C", false],
    version: [w, "C"],
    "changedSince removedSince": [w, "C", 0],
    send: [w, "E", {}],
    cursor: [w, "E"],
    read: [w, { world: w, event: "E", seen: 0, missed: 0 }],
    "query entities count pack": [w, ["C"], {}],
    run: [w, ["C"], { "C.x": 1 }, {}],
    "min max sum": [w, ["C"], "C.x", {}],
  });
  const editing = (w, e, snapshot = sure.snapshot(w)) => ({
    transact: [w, "step", () => {}, {}],
    "untracked subscribe": [w, () => {}],
    begin: [w, "drag", {}],
    "commit cancel undo redo history markSaved clearHistory snapshot fork save": [w],
    "setBudget unsubscribe": [w, 1],
    restore: [w, snapshot, { keep: ["C"] }],
    "disposeSnapshot diff": [w, snapshot],
    duplicate: [w, [e], { parent: e }],
    copy: [w, [e]],
    paste: [w, sure.copy(w, [e]), {}],
    loadWorld: [sure.save(w)],
    load: [w, sure.save(w)],
    apply: [w, sure.diff(w, snapshot)],
  });
  const start = (name) => {
    const w = worldWith({ C, Local: xy, Placed: xy });
    sure.defineEvent(w, "E");
    sure.defineRelation(w, "R");
    const e = sure.spawn(w, { C: {} });
    const among = (calls) => Object.entries(calls).find(([names]) => names.split(" ").includes(name))?.[1];
    return [w, among(usual(w, e)) ?? among(editing(w, e))];
  };
  const state = (w) => [sure.query(w, ["C"]), sure.size(w), sure.version(w, "C"), sure.types(w)];
  for (const name of Object.keys(door).filter((key) => key !== "build")) {
    const [, valid] = start(name);
    sure[name](...valid);
    refused("bad-value", door[name](...valid, 1, 1, 1));
    for (let place = 0; place < valid.length; place++) {
      for (const value of strange) {
        const [w, args] = start(name);
        const before = state(w);
        const result = door[name](...args.with(place, value));
        if (result instanceof Error) {
          assert.doesNotMatch(result.message, /runtime error|the call failed/, name);
          assert.deepEqual(state(w), before, name);
        }
        sure.dispose(w);
      }
    }
  }
});

function editor() {
  const w = worldWith({ Position: xy });
  const e = sure.spawn(w, { Position: {} });
  const setX = (x) => door.set(w, e, "Position", { x });
  return { w, e, setX, x: () => sure.get(w, e, "Position").x, move: (x) => door.transact(w, "move", () => setX(x)) };
}

test("steps commit, merge, fail and are undone", () => {
  const { w, setX, x } = editor();
  sure.markSaved(w);
  for (const to of [1, 2]) sure.transact(w, "nudge", () => setX(to), { merge: "arrow" });
  const mine = new Error("mine");
  const failed = door.transact(w, "throws", () => [setX(3), assert.fail(mine)]);
  assert.equal(failed.cause, mine);
  refused(
    "bad-value",
    door.transact(w, "returns an error", () => setX(3) ?? setX("far")),
    /expected f32/,
  );
  refused(
    "bad-value",
    door.transact(w, "waits", async () => setX(3)),
    /begin/,
  );
  refused("bad-value", door.transact(w, "no function", 3));
  const deeper = () => door.transact(w, "deeper", () => setX(3) ?? deeper());
  refused("limit", deeper());
  assert.equal(x(), 2);

  sure.begin(w, "drag");
  setX(4);
  const other = sure.untracked(w, () => sure.spawn(w, { Transient: {} }));
  refused("busy", door.undo(w));
  refused(
    "busy",
    door.transact(w, "inner", () => door.commit(w)),
  );
  assert.deepEqual([sure.cancel(w), sure.commit(w), x(), sure.isAlive(w, other)], [true, false, 2, true]);
  assert.deepEqual([sure.undo(w), sure.undo(w), x()], [true, false, 0]);
  const { labels, position, canUndo, canRedo, dirty, isOpen } = sure.history(w);
  assert.deepEqual([labels, position, canUndo, canRedo, dirty, isOpen], [["nudge"], 0, false, true, false, false]);
  assert.deepEqual([sure.redo(w), x(), sure.history(w).dirty], [true, 2, true]);
  sure.setBudget(w, 1000);
  sure.clearHistory(w);
  assert.deepEqual([sure.history(w).labels, sure.history(w).budget], [[], 1000]);
  assert.equal(
    sure.transact(w, "last", () => sure.dispose(w) ?? "gone"),
    "gone",
  );
});

test("snapshots restore, and forks are independent", () => {
  const { w, e, setX, x } = editor();
  const snapshot = sure.snapshot(w);
  setX(1);
  const fork = sure.fork(w);
  sure.restore(w, snapshot, { keep: ["Position"] });
  assert.equal(x(), 1);
  sure.restore(w, snapshot);
  assert.deepEqual([x(), sure.get(fork, e, "Position").x], [0, 1]);
  refused("disposed", door.restore(fork, snapshot), /another world/);
  sure.disposeSnapshot(w, snapshot);
  refused("disposed", door.restore(w, snapshot));
});

test("listeners may throw, edit, unsubscribe and dispose the world", async (t) => {
  const { w, e, setX, x, move } = editor();
  const heard = [];
  const throwing = sure.subscribe(w, () => {
    throw null;
  });
  const undoing = sure.subscribe(w, ({ cause }) => cause === "edit" && [sure.undo(w), sure.unsubscribe(w, undoing)]);
  sure.subscribe(w, ({ cause, types }) => heard.push([cause, types.Position.changed]));
  assert.equal(move(1).cause, null);
  assert.deepEqual([heard.splice(0).flat(2), x()], [["edit", e, "undo", e], 0]);

  const report = t.mock.method(console, "error", () => {});
  setX(2);
  setX(3);
  await null;
  assert.deepEqual([heard.splice(0), report.mock.callCount()], [[["edit", [e]]], 1]);
  sure.unsubscribe(w, throwing);

  const endless = sure.subscribe(w, () => move(x() + 1));
  refused("limit", move(4));
  sure.unsubscribe(w, endless);
  sure.subscribe(w, () => sure.dispose(w));
  sure.subscribe(w, () => assert.fail("the world is gone"));
  assert.equal(move(-1), undefined);
  refused("disposed", door.size(w));
});

test("clips, scenes and patches carry entities and their types", () => {
  const { w, e, setX } = editor();
  sure.define(w, "Door", { opens: "entity" });
  sure.defineRelation(w, "Near");
  const child = sure.spawn(w, { Door: { opens: e } });
  sure.setParent(w, child, e);
  sure.relate(w, e, "Near", child);
  const { roots, originals, copies } = sure.duplicate(w, [e], { parent: child });
  assert.deepEqual([originals, sure.parentOf(w, roots[0])], [[e, child], child]);
  assert.deepEqual(sure.get(w, copies[1], "Door"), { opens: roots[0] });

  const other = worldWith({ Position: { x: "f32" } });
  sure.count(other, ["Position"]);
  const [pasted] = sure.paste(other, sure.copy(w, roots)).roots;
  assert.deepEqual(
    [sure.get(other, pasted, "Position"), sure.targets(other, pasted, "Near").length],
    [{ x: 0, y: 0 }, 1],
  );
  refused("bad-scene", door.paste(other, "a shopping list"));

  const [bytes, snapshot] = [sure.save(w), sure.snapshot(w)];
  const seen = [];
  sure.subscribe(other, ({ cause }) => seen.push(cause, sure.size(other)));
  sure.load(other, bytes);
  assert.deepEqual([seen, sure.history(other).dirty], [["load", 4], false]);
  setX(7);
  sure.apply(other, sure.diff(w, snapshot));
  assert.deepEqual(sure.save(other), sure.save(w));
  refused("bad-scene", door.loadWorld(bytes.subarray(1)));
  refused("bad-value", door.load(other, [...bytes]), /Uint8Array/);
  sure.dispose(other);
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
