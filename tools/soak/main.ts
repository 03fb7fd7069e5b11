// Edits one large world in Chromium for some minutes. It fails unless memory levels off, or with --stalls reports
// the slowest frames and calls.
import { parseArgs } from "node:util";
import type { JSHandle, Page } from "playwright-core";
import { importIn } from "../bench/arena.ts";
import { withPage } from "./browser.ts";
import type { Leak, Soak } from "./page/main.ts";
import type { Timing } from "./page/stopwatch.ts";
import { FEWEST_SAMPLES, trendOf } from "./trend.ts";

const OBJECTS = 100_000;
const FRAMES_A_ROUND = 3000;
/** How much each size may grow between the middle and the end of a run. The module grows in large steps. */
const TOLERANCES = { live: 0.01, module: 0.1, javascript: 0.05 };

const { values } = parseArgs({
  options: {
    minutes: { type: "string", default: "10" },
    leak: { type: "string", default: "" },
    stalls: { type: "boolean", default: false },
  },
});
const minutes = Number(values.minutes);
if (!(minutes > 0) || !["", "go", "js"].includes(values.leak)) {
  console.error("MINUTES takes a positive number, and LEAK takes go or js.");
  process.exit(2);
}

const megabytes = (bytes: number) => `${(bytes / 1e6).toFixed(2)} MB`;
const printRow = (name: string, ...cells: (string | number)[]) =>
  console.log(name.padEnd(28) + cells.map((cell) => `${cell}`.padStart(12)).join(""));

function printTimings(title: string, timings: Timing[]): void {
  printRow(`\n${title}, in ms`.padEnd(29), "times", "median", "99.9%", "slowest");
  for (const { name, count, median, rare, slowest } of timings) {
    printRow(name, count, ...[median, rare, slowest].map((time) => time.toFixed(2)));
  }
}

/** Measuring memory forces collections, so this run measures none until its frames are over. */
async function findStalls(soak: JSHandle<Soak>, deadline: number): Promise<boolean> {
  await soak.evaluate((soak) => soak.edit(1000).then(() => soak.restartClock()));
  do await soak.evaluate((soak) => soak.edit(500));
  while (Date.now() < deadline);
  const { live, steps } = await soak.evaluate((soak) => soak.usage());
  for (let i = 0; i < 3; i++) await soak.evaluate((soak) => soak.copyWorld());
  const { frames, wholeWorld } = await soak.evaluate((soak) => soak.timings());
  console.log(`${OBJECTS} objects and ${steps} steps take ${megabytes(live)}.`);
  printTimings("Frames", frames);
  printTimings("The whole world", wholeWorld);
  return true;
}

async function findLeaks(page: Page, soak: JSHandle<Soak>, deadline: number): Promise<boolean> {
  const devtools = await page.context().newCDPSession(page);
  const samples: Record<keyof typeof TOLERANCES, number>[] = [];
  printRow("Round", "Go, live", "module", "JavaScript", "steps");
  while (Date.now() < deadline) {
    await soak.evaluate((soak, frames) => soak.edit(frames).then(() => soak.copyWorld()), FRAMES_A_ROUND);
    // What was forgotten is freed in a task after the collection that finds it.
    await devtools.send("HeapProfiler.collectGarbage");
    await page.waitForTimeout(50);
    await devtools.send("HeapProfiler.collectGarbage");
    const { usedSize: javascript } = await devtools.send("Runtime.getHeapUsage");
    const { live, module, steps } = await soak.evaluate((soak) => soak.usage());
    samples.push({ live, module, javascript });
    printRow(`${samples.length}`, ...[live, module, javascript].map(megabytes), steps);
  }
  if (samples.length < FEWEST_SAMPLES) {
    console.log(`A trend takes ${FEWEST_SAMPLES} rounds: give it more MINUTES.`);
    return false;
  }
  const levels = (["live", "module", "javascript"] as const).map((name) => {
    const sizes = samples.map((sample) => sample[name]);
    const { earlier, later, level } = trendOf(sizes, TOLERANCES[name]);
    console.log(`${name}: ${megabytes(earlier)}, then ${megabytes(later)}: ${level ? "level" : "STILL GROWING"}`);
    return level;
  });
  return levels.every(Boolean);
}

const passed = await withPage(async (page) => {
  const main = await importIn<typeof import("./page/main.ts")>(page, "/main.js");
  const setting = { objects: OBJECTS, leak: (values.leak || undefined) as Leak };
  const soak = await main.evaluateHandle(({ Soak }, { objects, leak }) => Soak.start(objects, leak), setting);
  const deadline = Date.now() + minutes * 60_000;
  return values.stalls ? findStalls(soak, deadline) : findLeaks(page, soak, deadline);
});
process.exitCode = passed ? 0 : 1;
