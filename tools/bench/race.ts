import { type Arena, importIn } from "./arena.ts";
import { count, figure, median, reason, verdict } from "./figures.ts";
import type { Case } from "./page/case.ts";
import { profiled } from "./profile.ts";

const USUAL_SIZE = 100_000;

/** Which parts of a race to run. An empty list means all. */
export interface RaceOptions {
  sizes: number[];
  entrants: string[];
  profile: boolean;
}

interface Result {
  entrant: string;
  /** Undefined if the entrant did not finish. */
  nanoseconds?: number;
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

function ratioCell(results: Result[], peers: string[], target: number): string {
  const plinth = results.find(({ entrant }) => entrant === "plinth")?.nanoseconds;
  const counted = results.flatMap(({ entrant, nanoseconds }) => (peers.includes(entrant) ? (nanoseconds ?? []) : []));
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
    const results: Result[] = [];
    for (const entrant of entrants) {
      try {
        const { milliseconds, profile } = await time(arena, name, entrant, n, options.profile);
        results.push({ entrant, nanoseconds: (milliseconds * 1e6) / (per === "entity" ? n : 1), profile });
      } catch (error) {
        const failure = reason(error);
        results.push({ entrant, failure, profile: [] });
        if (entrant === "plinth" || failure.startsWith("wrong answer")) sound = false;
      }
    }
    const times = results.map(({ entrant, nanoseconds, failure }) => {
      const text = `${entrant} ${nanoseconds === undefined ? `[${failure}]` : figure(nanoseconds)}`;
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
