import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

const path = (relative) => fileURLToPath(new URL(relative, import.meta.url));

// The project in types/ imports the package by name, so it sees dist/*.d.ts as a user does.
for (const [module, moduleResolution] of [
  ["nodenext", "nodenext"],
  ["esnext", "bundler"],
]) {
  test(`the published types accept good code and refuse bad, under ${moduleResolution} resolution`, () => {
    const options = ["--project", path("types"), "--module", module, "--moduleResolution", moduleResolution];
    const { error, status, stdout, stderr } = spawnSync(path("../../node_modules/.bin/tsc"), options);
    assert.ifError(error);
    assert.equal(status, 0, `${stdout}${stderr}`);
  });
}
