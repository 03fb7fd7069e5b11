import assert from "node:assert/strict";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

test("only the React entry point imports React", async () => {
  async function importsReact(name) {
    const entryPoints = [fileURLToPath(import.meta.resolve(name))];
    const { metafile } = await build({
      entryPoints,
      bundle: true,
      write: false,
      metafile: true,
      logLevel: "error",
      format: "esm",
      platform: "node",
    });
    return Object.keys(metafile.inputs).some((path) => path.includes("node_modules/react/"));
  }
  assert.deepEqual([await importsReact("plinth-ecs"), await importsReact("plinth-ecs/react")], [false, true]);
});
