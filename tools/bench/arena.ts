import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { build } from "esbuild";
import { chromium, type JSHandle, type Page } from "playwright-core";
import { serve } from "../serve/server.ts";

type BenchMain = typeof import("./page/main.ts");

/** What page/main.ts exports, in a page. */
export type Harness = JSHandle<BenchMain>;

/** How to open an arena. */
export interface ArenaOptions {
  /** Stands in for dist/plinth.wasm. */
  binary: string;
  profile: boolean;
  /** A module that each page loads instead of the benchmark's. */
  main?: string;
  /** No page lives longer than this, set-up and check included. */
  limitSeconds?: number;
}

/** One run of Chromium, with the cases and the built package served to it. */
export interface Arena<Main = BenchMain> {
  version: string;
  /** Calls `use` with a page in a process of its own. Rejects if the page crashes or outlives the limit. */
  withPage<T>(use: (page: Page, harness: JSHandle<Main>) => Promise<T>): Promise<T>;
  close(): Promise<void>;
}

/** Imports a served module in a page. */
export function importIn<Module>(page: Page, path: string): Promise<JSHandle<Module>> {
  return page.evaluateHandle(`import(${JSON.stringify(path)})`) as Promise<JSHandle<Module>>;
}

async function buildPages(folder: string, { binary, main }: ArenaOptions): Promise<void> {
  cpSync("dist", join(folder, "plinth"), { recursive: true });
  cpSync(binary, join(folder, "plinth/plinth.wasm"));
  cpSync("tools/bench/page/index.html", join(folder, "index.html"));
  await build({
    entryPoints: main ? { "page/main": main } : ["tools/bench/page/main.ts", "tools/bench/cases/*.ts"],
    outbase: "tools/bench",
    outdir: folder,
    bundle: true,
    format: "esm",
    // As in a production build, constants are inlined. Names stay, for the profiler.
    minifySyntax: true,
    external: ["plinth-ecs"],
    define: { "process.env.NODE_ENV": '"production"' },
  });
  if (main) return;
  // The editor is bundled with the built package, as on the site, and finds the binary beside itself.
  await build({
    entryPoints: ["tools/bench/page/editor.ts"],
    outdir: join(folder, "plinth"),
    bundle: true,
    format: "esm",
    minifySyntax: true,
    define: { "process.env.NODE_ENV": '"production"' },
    tsconfigRaw: { compilerOptions: { jsx: "react-jsx" } },
    logLevel: "error",
  });
}

/** Starts the browser that CHROME names. */
export async function openArena<Main = BenchMain>(options: ArenaOptions): Promise<Arena<Main>> {
  const { profile, limitSeconds = 20 } = options;
  const folder = mkdtempSync(join(tmpdir(), "plinth-bench-"));
  process.once("exit", () => rmSync(folder, { recursive: true }));
  await buildPages(folder, options);
  const { url, server } = await serve(folder, 0);
  server.unref();
  const browser = await chromium.launch({
    executablePath: process.env.CHROME,
    chromiumSandbox: process.getuid?.() !== 0,
    // Without line information, the profiler charges an inlined function to its caller.
    args: ["--disable-gpu", "--disable-quic", ...(profile ? ["--js-flags=--detailed-line-info"] : [])],
  });
  // Opening a window keeps a core busy for a second, so there is only one, held open by an empty tab.
  const context = await browser.newContext();
  await (await context.newPage()).waitForTimeout(1500);
  return {
    version: browser.version(),
    async withPage(use) {
      const page = await context.newPage();
      let timer: NodeJS.Timeout | undefined;
      const limit = new Promise<never>((_, reject) => {
        timer = setTimeout(() => reject(new Error(`too slow: over ${limitSeconds} s`)), limitSeconds * 1000);
      });
      try {
        await page.goto(url);
        return await Promise.race([use(page, await importIn(page, "/page/main.js")), limit]);
      } finally {
        clearTimeout(timer);
        await page.close();
      }
    },
    close: () => browser.close(),
  };
}
