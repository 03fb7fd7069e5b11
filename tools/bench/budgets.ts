import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import type { JSHandle } from "playwright-core";
import { type Arena, importIn } from "./arena.ts";
import { count, figure, median, verdict } from "./figures.ts";

/** A measurement that must not exceed a limit. */
interface Reading {
  what: string;
  value: number;
  limit: number;
  unit: string;
}

interface Allocations {
  callFrame: { functionName: string };
  selfSize: number;
  children: Allocations[];
}

async function memory(arena: Arena): Promise<Reading[]> {
  const readings: Reading[] = [];
  for (const n of [100_000, 1_000_000]) {
    for (const by of ["spawnMany", "spawn"] as const) {
      const { module, live } = await arena.withPage((_, harness) =>
        harness.evaluate(({ spawnGrowth }, { n, by }) => spawnGrowth(n, by), { n, by }),
      );
      readings.push({ what: `an entity, of ${count(n)} by ${by}`, value: live / n, limit: 64, unit: "B" });
      if (n === 1_000_000 && by === "spawnMany") {
        readings.push({ what: "module growth, spawnMany of a million", value: module / 1e6, limit: 80, unit: "MB" });
      }
    }
  }
  return readings;
}

async function size(): Promise<Reading[]> {
  const gzipped = (bytes: Uint8Array) => gzipSync(bytes, { level: 9 }).length / 1000;
  const { outputFiles } = await build({
    entryPoints: ["dist/index.js"],
    bundle: true,
    minify: true,
    format: "esm",
    packages: "external",
    write: false,
  });
  return [
    { what: "binary, gzipped", value: gzipped(readFileSync("dist/plinth.wasm")), limit: 900, unit: "kB" },
    { what: "wrapper and glue, minified and gzipped", value: gzipped(outputFiles[0].contents), limit: 16, unit: "kB" },
  ];
}

async function startup(arena: Arena): Promise<Reading[]> {
  const times: number[] = [];
  for (let i = 0; i < 5; i++) {
    times.push(await arena.withPage((_, harness) => harness.evaluate(({ startUp }) => startUp())));
  }
  return [{ what: "from cached bytes to the first spawn", value: median(times), limit: 75, unit: "ms" }];
}

/** The bytes allocated in and under calls of the named function. */
function allocatedUnder(name: string, node: Allocations, inside = false): number {
  const counts = inside || node.callFrame.functionName === name;
  return node.children.reduce((sum, child) => sum + allocatedUnder(name, child, counts), counts ? node.selfSize : 0);
}

function garbage(arena: Arena): Promise<Reading[]> {
  // Go's garbage shows as growth of the module: at 8 bytes a frame, this many pass the heap's first goal of 4 MB.
  const frames = 1_000_000;
  return arena.withPage(async (page, harness) => {
    const world = await harness.evaluateHandle(({ steadyWorld }) => steadyWorld());
    const run = (frames: number) => world.evaluate((world, frames) => world.runFrames(frames), frames);
    const moduleSize = () => world.evaluate((world) => world.moduleSize());
    for (let i = 0; i < 20; i++) await run(2000);
    await moduleSize();
    const before = await moduleSize();

    const devtools = await page.context().newCDPSession(page);
    await devtools.send("HeapProfiler.startSampling", {
      samplingInterval: 16_384,
      includeObjectsCollectedByMajorGC: true,
      includeObjectsCollectedByMinorGC: true,
    });
    await run(frames);
    const { profile } = await devtools.send("HeapProfiler.stopSampling");

    // Rounded, because whatever allocates less than a byte a frame does not allocate in every frame.
    const perFrame = (bytes: number) => Math.round(bytes / frames);
    const script = perFrame(allocatedUnder("runFrames", profile.head));
    return [
      { what: "JavaScript garbage in a steady frame", value: script, limit: 0, unit: "B" },
      { what: "module growth in a steady frame", value: perFrame((await moduleSize()) - before), limit: 0, unit: "B" },
    ];
  });
}

async function editor(arena: Arena): Promise<Reading[]> {
  const withEditor = <T>(use: (editor: JSHandle<typeof import("./page/editor.ts")>) => Promise<T>) =>
    arena.withPage(async (page) => use(await importIn(page, "/plinth/editor.js")));
  const opening = await withEditor((page) => page.evaluate(({ openLargeMap }) => openLargeMap()));
  const readings = [{ what: "open a map of 1000×1000 tiles", value: opening, limit: 1000, unit: "ms" }];
  const views = await withEditor((page) => page.evaluate(({ editCrowd }) => editCrowd()));
  for (const [view, times] of Object.entries(views)) {
    for (const [edit, samples] of Object.entries(times)) {
      readings.push({ what: `${edit} 1,000 of 100,000, ${view} view`, value: median(samples), limit: 8, unit: "ms" });
    }
  }
  return readings;
}

/** The measurements that race no one, by the names that CASES takes. */
export const budgets: Record<string, (arena: Arena) => Promise<Reading[]>> = { memory, size, startup, garbage, editor };

/** Takes one group of measurements, and prints each beside its limit. */
export async function printBudget(arena: Arena, name: string): Promise<void> {
  console.log(`\n${name}`);
  for (const { what, value, limit, unit } of await budgets[name](arena)) {
    const cells = [what.padEnd(40), `${figure(value)} ${unit}`.padEnd(9), `limit ${limit} ${unit}`.padEnd(13)];
    console.log(`  ${cells.join(" ")} ${verdict(value <= limit)}`);
  }
}
