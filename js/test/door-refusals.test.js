import assert from "node:assert/strict";
import { test } from "node:test";
import { runInNewContext } from "node:vm";
import { array, door, nested, refused, sure, worldWith, xy } from "./door-support.js";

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
