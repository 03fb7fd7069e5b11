// Runs the wrapper's tests in browsers: main.ts [--browsers=chromium,firefox] [--files=model,loops]
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { bundle } from "./bundle.ts";
import { launch } from "./launch.ts";
import { NODE_ONLY } from "./node-only.ts";
import type { FileReport } from "./report.ts";
import { openSession } from "./session.ts";

const { values } = parseArgs({ options: { browsers: { type: "string" }, files: { type: "string" } } });
const browsers = (values.browsers || "chromium,firefox").split(",");

function testFiles(): string[] {
  if (values.files) return values.files.split(",").map((name) => `${name}.test.js`);
  const all = readdirSync("js/test").filter((name) => name.endsWith(".test.js"));
  for (const [file, reason] of Object.entries(NODE_ONLY)) {
    if (!all.includes(file)) throw new Error(`node-only.ts names ${file}, which does not exist`);
    console.log(`- ${file} is left to Node: it ${reason}`);
  }
  return all.filter((file) => !(file in NODE_ONLY));
}

function print(browser: string, { file, passed, failures, notes, seconds }: FileReport): void {
  const outcome = `${passed} passed, ${failures.length} failed (${seconds.toFixed(1)} s)`;
  console.log(`${failures.length > 0 ? "✖" : "✔"} ${browser}, ${file}: ${outcome}`);
  for (const text of [...notes, ...failures]) console.log(text.replace(/^/gm, "    "));
  if (failures.length > 0) process.exitCode = 1;
}

const folder = mkdtempSync(join(tmpdir(), "plinth-browser-tests-"));
process.once("exit", () => rmSync(folder, { recursive: true, maxRetries: 10 }));
for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => process.exit(1));

const [files, site] = [testFiles(), join(folder, "site")];
await bundle(files, site);
for (const name of browsers) {
  const session = await openSession(site, files, (report) => print(name, report));
  const browser = launch(name, session.url, join(folder, name));
  try {
    await Promise.race([session.finished, browser.crashed]);
  } finally {
    session.close();
    await browser.close();
  }
}
