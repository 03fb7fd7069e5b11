import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { build } from "esbuild";
import { chromium, type Page } from "playwright-core";
import { serve } from "../serve/server.ts";

/** Calls `use` with a page in the browser that CHROME names. The page can import /main.js, on the built package. */
export async function withPage<Result>(use: (page: Page) => Promise<Result>): Promise<Result> {
  const folder = mkdtempSync(join(tmpdir(), "plinth-soak-"));
  process.once("exit", () => rmSync(folder, { recursive: true }));
  cpSync("dist", join(folder, "plinth"), { recursive: true });
  cpSync("tools/bench/page/index.html", join(folder, "index.html"));
  await build({
    entryPoints: ["tools/soak/page/main.ts"],
    outdir: folder,
    bundle: true,
    format: "esm",
    external: ["plinth-ecs"],
  });
  const { url, server } = await serve(folder, 0);
  server.unref();
  const browser = await chromium.launch({
    executablePath: process.env.CHROME,
    chromiumSandbox: process.getuid?.() !== 0,
    args: ["--disable-gpu", "--disable-quic"],
  });
  try {
    const page = await browser.newPage();
    await page.goto(url);
    return await use(page);
  } finally {
    await browser.close();
  }
}
