// The binary, started as a page without the wrapper starts it.
import "plinth-ecs/wasm_exec.js";
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";

const go = new Go();
const binary = await readFile(new URL("../../dist/plinth.wasm", import.meta.url));
go.run((await WebAssembly.instantiate(binary, go.importObject)).instance);

export const door = globalThis.plinth;

/** The door, but a returned error is thrown. */
export const sure = new Proxy(door, {
  get:
    (_, name) =>
    (...args) => {
      const result = door[name](...args);
      if (result instanceof Error) throw result;
      return result;
    },
});

/** Asserts that a call returned a PlinthError with this code, and with a message that matches. */
export function refused(code, result, message = /./) {
  assert.ok(result instanceof Error, "the call succeeded");
  assert.deepEqual([result.name, result.code], ["PlinthError", code], result.message);
  assert.match(result.message, message);
}

/** A new world with these components. */
export function worldWith(definitions) {
  const w = sure.createWorld();
  for (const [name, fields] of Object.entries(definitions)) sure.define(w, name, fields);
  return w;
}

export const xy = { x: "f32", y: "f32" };
export const array = (element, length) => ({ kind: "array", element, length });
export const list = (element) => ({ kind: "list", element });
export const nested = (depth) => (depth ? [nested(depth - 1)] : 0);

/** A world of one entity, and ways to read and move it. */
export function editor() {
  const w = worldWith({ Position: xy });
  const e = sure.spawn(w, { Position: {} });
  const setX = (x) => door.set(w, e, "Position", { x });
  return { w, e, setX, x: () => sure.get(w, e, "Position").x, move: (x) => door.transact(w, "move", () => setX(x)) };
}
