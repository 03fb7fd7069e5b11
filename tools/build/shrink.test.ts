import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { go } from "./go.ts";
import { readMemory, writeMemory } from "./segments.ts";
import { shrink } from "./shrink.ts";

const folder = mkdtempSync(join(tmpdir(), "plinth-"));
after(() => rmSync(folder, { recursive: true }));
const probe = join(folder, "probe.wasm");
go("build", "-trimpath", "-o", probe, "./tools/build/testdata/probe");
const linked = readFileSync(probe);

function outputOf(module: Uint8Array): string {
  writeFileSync(probe, module);
  const runner = `${go("env", "GOROOT").trim()}/lib/wasm/wasm_exec_node.js`;
  return spawnSync(process.execPath, [runner, probe], { encoding: "utf8", env: {} }).stderr;
}

test("a stripped program collects, grows its stack, recovers, and names its functions in a crash", () => {
  const stripped = shrink(linked, { strip: true });
  const output = outputOf(stripped);
  assert.deepEqual(output.split("\n").slice(0, 5), [
    "100010000",
    "runtime error: index out of range [7] with length 0",
    "runtime error: invalid memory address or nil pointer dereference",
    "too deep to recover",
    "328350",
  ]);
  assert.deepEqual(output.match(/^main\.\w+/gm), ["main.crash", "main.main"]);
  assert.ok(gzipSync(stripped).length < 0.8 * gzipSync(linked).length);
});

test("without stripping, a crash gives the same lines as before", () => {
  const places = (module: Uint8Array) => outputOf(module).match(/main\.go:\d+/g);
  const before = places(linked);
  assert.equal(before?.length, 3);
  assert.deepEqual(places(shrink(linked, { strip: false })), before);
});

test("segments describe the memory they were made from", () => {
  const memory = Buffer.alloc(20_000);
  for (const at of [64, 70, 8192, 19_999]) memory[at] = 1;
  const section = writeMemory(memory);
  assert.deepEqual(readMemory(section), memory);
  assert.ok(section.length < 40);
});
