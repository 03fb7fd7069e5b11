import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { runInThisContext } from "node:vm";
import { door } from "./door-support.js";

const manual = await readFile(new URL("../../docs/door.md", import.meta.url), "utf8");

test("the manual's examples give the results in their comments", () => {
  let checks = 0;
  for (const [, example] of manual.matchAll(/```js\n(.*?)```/gs)) {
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
  for (const name of Object.keys(calls)) assert.match(manual, new RegExp(`\`${name}[(\`]`));
});
