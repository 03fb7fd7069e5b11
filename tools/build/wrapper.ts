import { readdirSync, rmSync } from "node:fs";
import { build, type Plugin } from "esbuild";
import { buildId, toolchainFile } from "./go.ts";

/** The package's entry points. Each also needs a line under `exports` in package.json. */
const entryPoints = ["js/index.ts", "js/storage/index.ts", "js/react/index.ts", "js/tiled/index.ts"];

/** Serves the module "go-glue": the toolchain's wasm_exec.js, run against a global object that the caller supplies. */
const goGlue: Plugin = {
  name: "go-glue",
  setup(plugin) {
    plugin.onResolve({ filter: /^go-glue$/ }, () => ({ path: "wasm_exec.js", namespace: "go" }));
    plugin.onLoad({ filter: /^/, namespace: "go" }, () => {
      // The wrapper supplies every global that the glue tests for, so the stand-ins are dead code.
      // Should Go reword these tests, they stay in, which costs only bytes.
      const glue = toolchainFile("lib/wasm/wasm_exec.js").replace(/if \(!globalThis\.\w+\)/g, "if (false)");
      return {
        contents: `export function createGo(globalThis, setTimeout) {
          const fs = globalThis.fs;
          ${glue}
          return new globalThis.Go();
        }`,
      };
    });
  },
};

/** Bundles the entry points into dist/. They share code through chunks, so a page has one module instance. */
export async function buildWrapper(): Promise<void> {
  for (const name of readdirSync("dist")) if (name.startsWith("chunk-")) rmSync(`dist/${name}`);
  await build({
    entryPoints,
    outbase: "js",
    outdir: "dist",
    bundle: true,
    splitting: true,
    packages: "external",
    // The optional entry points import the core by its name, as any program does.
    external: ["plinth-ecs"],
    format: "esm",
    target: "es2022",
    // Inlines the constants, which bundling would otherwise turn into variables that hot code must load.
    minifySyntax: true,
    define: { PLINTH_BUILD: JSON.stringify(buildId()) },
    banner: { js: "/*! Plinth, MIT licence. Includes wasm_exec.js, copyright The Go Authors: see LICENSE.go.txt. */" },
    plugins: [goGlue],
  });
}
