import { type Arena, importIn } from "./arena.ts";
import { count, figure, median, reason, verdict } from "./figures.ts";
import type { Case } from "./page/case.ts";
import { profiled } from "./profile.ts";

const USUAL_SIZE = 100_000;

/** Which parts of a race to run. An empty list means all. */
export interface RaceOptions {
  sizes: number[];
  entrants: string[];
  /** How many times each entrant is timed. They take turns, which evens out a machine whose speed drifts. */
  rounds: number;
  profile: boolean;
}

interface Result {
  entrant: string;
  /** The time of a run, in each round. */
  milliseconds: number[];
  failure?: string;
  profile: string[];
}

type CaseModule = { default: Case };

/** Reads a case's terms in a page, since its libraries are built for one. */
function describe(arena: Arena, name: string) {
  return arena.withPage(async (page) => {
    const module = await importIn<CaseModule>(page, `/cases/${name}.js`);
    return module.evaluate(({ default: { work, target, size, per, peers, uncounted } }) => {
      return { work, target, size, per, peers: Object.keys(peers), uncounted: Object.keys(uncounted ?? {}) };
    });
  });
}

/** Times one entrant in a fresh page, and checks its answer. Returns the median milliseconds of a run. */
function time(arena: Arena, name: string, entrant: string, n: number, profile: boolean) {
  return arena.withPage(async (page, harness) => {
    const module = await importIn<CaseModule>(page, `/cases/${name}.js`);
    const timer = await harness.evaluateHandle(
      ({ Timer }, { module, entrant, n }) => Timer.warmUp(module.default, entrant, n),
      { module, entrant, n },
    );
    const measure = () => timer.evaluate((timer) => timer.measure());
    const [samples, lines] = profile ? await profiled(page, measure) : [await measure(), []];
    await timer.evaluate((timer) => timer.check());
    return { milliseconds: median(samples), profile: lines };
  });
}

/** Times the entrants at one size. One that fails takes no further turn. */
async function heat(arena: Arena, name: string, entrants: string[], n: number, options: RaceOptions) {
  const results = entrants.map((entrant): Result => ({ entrant, milliseconds: [], profile: [] }));
  for (let round = 0; round < options.rounds; round++) {
    for (const result of results.filter(({ failure }) => !failure)) {
      try {
        const { milliseconds, profile } = await time(arena, name, result.entrant, n, options.profile);
        result.milliseconds.push(milliseconds);
        result.profile = profile;
      } catch (error) {
        result.failure = reason(error);
      }
    }
  }
  return results;
}

function ratioCell(results: Result[], peers: string[], target: number): string {
  const timesOf = (names: string[]) =>
    results.filter(({ entrant, failure }) => !failure && names.includes(entrant)).map((r) => median(r.milliseconds));
  const [plinth] = timesOf(["plinth"]);
  const counted = timesOf(peers);
  if (plinth === undefined || counted.length === 0) return "no ratio";
  const ratio = Math.min(...counted) / plinth;
  return `${`${figure(ratio)}×`.padEnd(7)} ${`target ${target}×`.padEnd(13)} ${verdict(ratio >= target)}`;
}

/**
 * Runs one case and prints a line for each size. Returns false if Plinth failed or anyone's answer was wrong.
 * A peer that crashes or is too slow is only reported.
 */
export async function race(arena: Arena, name: string, options: RaceOptions): Promise<boolean> {
  const { work, target, size = USUAL_SIZE, per, peers, uncounted } = await describe(arena, name);
  const all = ["plinth", ...peers, ...uncounted];
  const entrants = all.filter((entrant) => options.entrants.length === 0 || options.entrants.includes(entrant));
  console.log(`\n${name}: ${work} (ns an ${per})${entrants.length ? "" : `\n  its entrants are ${all.join(", ")}`}`);
  if (entrants.length === 0) return true;

  let sound = true;
  for (const n of options.sizes.length ? options.sizes : [1000, size, 1_000_000]) {
    const results = await heat(arena, name, entrants, n, options);
    const wrong = ({ entrant, failure }: Result) => failure && (entrant === "plinth" || /^wrong answer/.test(failure));
    if (results.some(wrong)) sound = false;
    const times = results.map(({ entrant, milliseconds, failure }) => {
      const units = per === "entity" ? n : 1;
      const text = `${entrant} ${failure ? `[${failure}]` : figure((median(milliseconds) * 1e6) / units)}`;
      return uncounted.includes(entrant) ? `(${text})` : text;
    });
    const ratio = ratioCell(results, peers, n === size ? target : target / 2);
    console.log(`${count(n).padStart(11)}  ${ratio.padEnd(28)}  ${times.join(", ")}`);
    for (const { entrant, profile } of results) {
      for (const line of profile) console.log(`${entrant.padStart(21)} ${line}`);
    }
  }
  return sound;
}
