import assert from "node:assert/strict";
import { globSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { callees, callers } from "./inlining.ts";

test("every function of the profile exists", () => {
  const exists = (symbol: string) => {
    const [, folder, type, name] = symbol.match(/^([\w/]+)\.(?:\(\*(\w+).*\)\.)?(\w+)$/) ?? [];
    const declaration = new RegExp(`^func ${type ? `\\(\\w+ \\*${type}\\b.*?\\) ` : ""}${name}\\(`, "m");
    return globSync(`${folder}/*.go`).some((file) => declaration.test(readFileSync(file, "utf8")));
  };
  const missing = [...callers, ...callees].filter((symbol) => !exists(symbol));
  assert.deepEqual(missing, []);
});
