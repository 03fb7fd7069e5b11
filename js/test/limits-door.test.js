// These tests fill the module's memory through the plain door, so they have a process to themselves.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { runInThisContext } from "node:vm";
import { BALLAST_ROWS, ballastWidth, longText, MiB, untilRefused } from "./limits-support.js";

const built = (name) => readFileSync(new URL(`../../dist/${name}`, import.meta.url));

runInThisContext(`${built("wasm_exec.js")}`);
const go = new Go();
go.run((await WebAssembly.instantiate(built("plinth.wasm"), go.importObject)).instance);

function call(name, ...args) {
  const result = globalThis.plinth[name](...args);
  if (result instanceof Error) throw result;
  return result;
}

const bytes = (length) => ({ kind: "array", element: "u8", length });

const ballast = call("createWorld");
call("define", ballast, "Ballast");
call("despawnMany", ballast, call("spawnMany", ballast, BALLAST_ROWS, { Ballast: {} }));
call("define", ballast, "Ballast", { bytes: bytes(ballastWidth(MiB)) });

/** Each takes more memory. One that makes a world returns it. */
const ways = {
  entities: (w) => void call("spawnMany", w, 5000, { Position: {} }),
  "wide components": (w) => void call("spawn", w, { Chunk: {} }),
  "long strings": (w, _, i) => void call("spawn", w, { Name: { text: longText(i) } }),
  "events that are never advanced": (w, _, i) => void call("send", w, "Said", { text: longText(i) }),
  "steps and snapshots"(w, e, i) {
    call("transact", w, "rename", () => call("set", w, e, "Name", { text: longText(i) }));
    call("snapshot", w);
  },
  duplicates: (w, e) => void call("duplicate", w, [e]),
  pastes: (w, e) => void call("paste", w, call("copy", w, [e])),
  forks: (w) => call("fork", w),
  "loaded worlds": (w) => call("loadWorld", call("save", w)),
};

for (const [way, add] of Object.entries(ways)) {
  test(`memory filled with ${way}`, (context) => {
    const worlds = [call("createWorld")];
    const [w] = worlds;
    const free = () => {
      for (const world of worlds) call("dispose", world);
    };
    context.after(free);
    call("define", w, "Position", { x: "f32", y: "f32" });
    call("define", w, "Chunk", { tiles: bytes(60_000) });
    call("define", w, "Name", { text: "string" });
    call("defineEvent", w, "Said", { text: "string" });
    const e = call("spawn", w, { Chunk: {}, Name: { text: longText(0) } });
    let entities;
    const { count, error } = untilRefused((i) => {
      entities = call("size", w);
      const made = add(w, e, i + 1);
      if (made) worlds.push(made);
    });
    assert.equal(error.code, "limit", error.stack);
    assert.ok(count > 2, error.message);
    assert.equal(call("size", w), entities);

    const file = call("save", w);
    assert.equal(call("despawnMany", w, call("entities", w)), entities);
    free();
    const loaded = call("loadWorld", file);
    worlds.push(loaded);
    assert.equal(call("size", loaded), entities);
  });
}
