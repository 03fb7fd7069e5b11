// Times every operation on worlds of many shapes and sizes, and ranks the gaps. A wrong answer fails the run.
import { parseArgs } from "node:util";
import { openArena } from "../bench/arena.ts";
import { count, figure, reason } from "../bench/figures.ts";
import { profiled } from "../bench/profile.ts";
import { operations } from "./page/operations.ts";
import { NARROW, shapes } from "./page/shapes.ts";
import { ranking, type Timing, unitCost } from "./ranking.ts";

const PROFILE_MS = 300;

const text = { type: "string", default: "" } as const;
const { values } = parseArgs({
  options: {
    operations: text,
    shapes: text,
    sizes: text,
    entrants: text,
    profile: { type: "boolean", default: false },
    binary: { type: "string", default: "dist/plinth.wasm" },
  },
});

/** The known names that an option lists, or all of them. */
function chosen(option: "operations" | "shapes" | "sizes" | "entrants", known: string[]): string[] {
  const names = values[option].split(",").filter(Boolean);
  if (names.every((name) => known.includes(name))) return known.filter((name) => !names.length || names.includes(name));
  console.error(`${option.toUpperCase()} takes some of ${known.join(",")}.`);
  process.exit(2);
}

const names = chosen("operations", Object.keys(operations));
const entrants = chosen("entrants", ["wrapper", "wrapper+", "door", "door+", "bitecs", "koota"]);
const sizes = chosen("sizes", ["1000", "100000", "1000000"]).map(Number);
const worlds = chosen("shapes", Object.keys(shapes)).flatMap((shape) => sizes.map((size) => ({ shape, size })));

const main = "tools/survey/page/main.ts";
const arena = await openArena<typeof import("./page/main.ts")>({ ...values, main, limitSeconds: 180 });
const timings: Timing[] = [];

/** Times one entrant in a fresh page. A failure leaves the world in doubt, so the rest of its operations get another. */
async function visit(entrant: string, shape: string, size: number, left: string[]): Promise<void> {
  let operation: string | undefined;
  try {
    await arena.withPage(async (page, harness) => {
      const entry = await harness.evaluateHandle(({ enter }, args) => enter(...args), [entrant, shape, size] as const);
      for (operation of left) {
        if (!(await entry.evaluate((entry, name) => entry.does(name), operation))) continue;
        const args = [operation, values.profile ? PROFILE_MS : undefined] as const;
        const time = () => entry.evaluate((entry, args) => entry.time(...args), args);
        // What an operation sets up only once stays out of its profile.
        if (values.profile) await time();
        const [milliseconds, lines] = values.profile ? await profiled(page, time) : [await time(), []];
        timings.push({ operation, shape, size, entrant, milliseconds });
        for (const line of lines) console.log(`  ${operation} (${entrant}) ${line}`);
      }
    });
  } catch (error) {
    console.log(`  ${operation ?? "filling the world"} (${entrant}) failed: ${reason(error)}`);
    if (/^wrong answer/.test(reason(error))) process.exitCode = 1;
    if (operation) await visit(entrant, shape, size, left.slice(left.indexOf(operation) + 1));
  }
}

console.log(`Chromium ${arena.version}. Times are in ns. An entrant with + has a step recording and a subscriber.`);
for (const { shape, size } of worlds) {
  const line = (label: string, cells: string[]) => label.padEnd(28) + cells.map((cell) => cell.padStart(12)).join("");
  console.log(`\n${line(`${shape}, ${count(size)}`, entrants)}`);
  const fitting = names.filter((name) => !operations[name].structural || shapes[shape].fields === NARROW);
  const first = timings.length;
  for (const entrant of entrants) await visit(entrant, shape, size, fitting);
  for (const name of fitting) {
    const row = timings.slice(first).filter(({ operation }) => operation === name);
    const cells = entrants.map((entrant) => row.find((timing) => timing.entrant === entrant));
    const figures = cells.map((timing) => (timing ? figure(unitCost(timing)) : ""));
    if (row.length > 0) console.log(line(`  ${name}, per ${operations[name].per}`, figures).trimEnd());
  }
}
console.log(ranking(timings).join("\n"));
await arena.close();
