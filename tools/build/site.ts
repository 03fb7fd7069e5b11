import { cpSync, rmSync } from "node:fs";
import { build } from "esbuild";

/** Each folder of web/, and the path at which it is served. */
const pages = { particles: ".", door: "door" };

/** Builds web/ as a static site. Its pages load the package's files, unchanged, from plinth/. */
export async function buildSite(site: string): Promise<void> {
  rmSync(site, { recursive: true, force: true });
  cpSync("dist", `${site}/plinth`, { recursive: true });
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
}
