import { cpSync, existsSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { build, type Plugin } from "esbuild";

const HERE = "tools/browser-tests";

/** What tests read from the repository. It keeps its place, so that their relative URLs hold. */
const DATA = ["dist/plinth.wasm", "docs", "js/test/data"];

/** Gives each `node:` module its stand-in. */
const standIns: Plugin = {
  name: "stand-ins",
  setup(plugin) {
    plugin.onResolve({ filter: /^node:/ }, ({ path }) => {
      if (path === "node:test") return { path: "/frame.js", external: true };
      const standIn = resolve(HERE, "stand-ins", `${path.slice("node:".length).replace("/", "-")}.js`);
      const text = `${path} has no stand-in: add one, or name the test's file in ${HERE}/node-only.ts`;
      return existsSync(standIn) ? { path: standIn } : { errors: [{ text }] };
    });
  },
};

/** Writes to `site` the pages that run these files of js/test against the built package. */
export async function bundle(files: string[], site: string): Promise<void> {
  const settings = Object.entries(process.env).filter(([name]) => name.startsWith("MODEL_"));
  await build({
    entryPoints: [
      ...files.map((file) => ({ in: `js/test/${file}`, out: `js/test/${file.replace(/\.js$/, "")}` })),
      ...["page", "frame"].map((name) => ({ in: `${HERE}/${name}.ts`, out: name })),
    ],
    outdir: site,
    bundle: true,
    format: "esm",
    plugins: [standIns],
    inject: [`${HERE}/stand-ins/globals.js`],
    define: Object.fromEntries(settings.map(([name, value]) => [`process.env.${name}`, JSON.stringify(value)])),
    // Tests load it only where there is no document.
    external: ["happy-dom"],
    // The repository's own settings would lead "plinth-ecs" to the source.
    tsconfigRaw: {},
    logLevel: "error",
  });
  for (const path of DATA) cpSync(path, join(site, path), { recursive: true });
  cpSync("dist/plinth.wasm", join(site, "js/test/plinth.wasm"));
  const html = (script: string) =>
    `<!doctype html><meta charset="utf-8"><body><script type="module" src="${script}"></script>`;
  writeFileSync(join(site, "index.html"), html("page.js"));
  writeFileSync(join(site, "frame.html"), html("frame.js"));
}
