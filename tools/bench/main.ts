// Races Plinth against other libraries in one run of Chromium. A missed target is printed; a wrong answer fails the run.
import { readdirSync } from "node:fs";
import { cpus } from "node:os";
import { basename } from "node:path";
import { parseArgs } from "node:util";
import { openArena } from "./arena.ts";
import { budgets, printBudget } from "./budgets.ts";
import { reason } from "./figures.ts";
import { race } from "./race.ts";

const { values } = parseArgs({
  options: {
    cases: { type: "string", default: "" },
    sizes: { type: "string", default: "" },
    entrants: { type: "string", default: "" },
    rounds: { type: "string", default: "1" },
    profile: { type: "boolean", default: false },
    binary: { type: "string", default: "dist/plinth.wasm" },
  },
});

function list(text: string): string[] {
  return text.split(",").filter(Boolean);
}

function refuse(message: string): never {
  console.error(message);
  process.exit(2);
}

const known = [...readdirSync("tools/bench/cases").map((file) => basename(file, ".ts")), ...Object.keys(budgets)];
const names = values.cases ? list(values.cases) : known;
const sizes = list(values.sizes).map(Number);
const rounds = Number(values.rounds);
for (const name of names) if (!known.includes(name)) refuse(`No case is called "${name}". Try ${known.join(", ")}.`);
if (![...sizes, rounds].every((n) => Number.isInteger(n) && n > 0)) refuse("SIZES and ROUNDS take positive integers.");
const options = { sizes, rounds, entrants: list(values.entrants), profile: values.profile };

const arena = await openArena(values);
console.log(`Chromium ${arena.version}, ${cpus().length} × ${cpus()[0].model}`);
console.log("A ratio is Plinth's speed over the fastest peer. Peers in brackets do less work and are not counted.");
for (const name of names) {
  try {
    if (name in budgets) await printBudget(arena, name);
    else if (!(await race(arena, name, options))) process.exitCode = 1;
  } catch (error) {
    console.log(`  ${name} failed: ${reason(error)}`);
    process.exitCode = 1;
  }
}
await arena.close();
