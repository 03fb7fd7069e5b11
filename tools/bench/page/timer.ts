import type { Case, Trial } from "./case.ts";
import { MAX_RUNS } from "./data.ts";

const WARM_UP_MS = 250;
const MEASURE_MS = 600;
const SAMPLE_MS = 15;
const MIN_SAMPLES = 3;

/** Times one entrant. The steps are separate so that a profiler can watch `measure` alone. */
export class Timer {
  #trial: Trial;
  #runs = 0;
  #runsPerSample = 1;

  private constructor(trial: Trial) {
    this.#trial = trial;
  }

  /** Sets an entrant up, and runs it until it is compiled and a sample is long enough to time. */
  static async warmUp(race: Case, entrant: string, n: number): Promise<Timer> {
    if (!crossOriginIsolated) throw new Error("the page is not cross-origin isolated, so its timer is coarse");
    const entrants: Case["peers"] = { plinth: race.plinth, ...race.peers, ...race.uncounted };
    const timer = new Timer(await entrants[entrant](n));
    const end = performance.now() + WARM_UP_MS;
    while (performance.now() < end && timer.#runs < MAX_RUNS / 4) {
      const fitting = Math.ceil(SAMPLE_MS / (await timer.#sample()));
      timer.#runsPerSample = Math.min(fitting, timer.#runsPerSample * 4, MAX_RUNS / 64);
    }
    return timer;
  }

  /** Returns the milliseconds that a run took, in each of several samples. */
  async measure(): Promise<number[]> {
    const samples: number[] = [];
    const end = performance.now() + MEASURE_MS;
    while (samples.length < MIN_SAMPLES || (performance.now() < end && this.#runs + this.#runsPerSample <= MAX_RUNS)) {
      samples.push(await this.#sample());
    }
    return samples;
  }

  /** Throws unless the entrant's answer is right. */
  check(): void {
    this.#trial.check(this.#runs);
  }

  async #sample(): Promise<number> {
    // A page returns to its event loop between frames.
    await new Promise((resolve) => setTimeout(resolve));
    const trial = this.#trial;
    const count = this.#runsPerSample;
    const waits = trial.run.constructor.name === "AsyncFunction";
    const start = performance.now();
    if (waits) for (let i = 0; i < count; i++) await trial.run();
    else for (let i = 0; i < count; i++) trial.run();
    const elapsed = performance.now() - start;
    this.#runs += count;
    return elapsed / count;
  }
}
