import { cpSync, rmSync } from "node:fs";
import { build } from "esbuild";

/** Each example in web/, and the path at which it is served. */
const pages = { particles: "particles", door: "door" };

/** Builds web/ as a static site. Its pages load the package's files, unchanged, from plinth/. */
export async function buildSite(site: string): Promise<void> {
  rmSync(site, { recursive: true, force: true });
  cpSync("dist", `${site}/plinth`, { recursive: true });
  // plinth-ecs/storage imports "idb", which a page's import map points here.
  cpSync("node_modules/idb/build/index.js", `${site}/idb/index.js`);
  cpSync("node_modules/idb/LICENSE", `${site}/idb/LICENSE`);
  for (const [folder, path] of Object.entries(pages)) {
    cpSync(`web/${folder}`, `${site}/${path}`, { recursive: true, filter: (file) => !file.endsWith(".ts") });
    await build({
      entryPoints: [`web/${folder}/main.ts`],
      outdir: `${site}/${path}`,
      bundle: true,
      format: "esm",
      external: ["plinth-ecs"],
      sourcemap: true,
    });
  }
  await buildEditor(site);
}

/** The editor is bundled with the built package, as any app would be. */
async function buildEditor(outdir: string): Promise<void> {
  cpSync("web/editor/index.html", `${outdir}/index.html`);
  cpSync("dist/plinth.wasm", `${outdir}/plinth.wasm`);
  await build({
    entryPoints: ["web/editor/main.tsx"],
    outdir,
    bundle: true,
    splitting: true,
    format: "esm",
    minify: true,
    sourcemap: true,
    // The project's tsconfig maps the package to its sources.
    tsconfigRaw: { compilerOptions: { jsx: "react-jsx" } },
  });
}
