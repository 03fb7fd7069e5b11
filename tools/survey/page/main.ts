import { bitecs } from "./bitecs.ts";
import { door } from "./door.ts";
import { koota } from "./koota.ts";
import { operations } from "./operations.ts";
import { CALLS, createScene, type Scene } from "./scene.ts";
import { shapes } from "./shapes.ts";
import { wrapper } from "./wrapper.ts";

const SAMPLE_MS = 20;
/** The first sample is a warm-up, unless it takes this long. */
const PATIENCE_MS = 400;

async function sceneOf(library: string, shapeName: string, size: number): Promise<Scene> {
  const shape = shapes[shapeName];
  if (library === "koota") return createScene(koota(), shape, size);
  if (library === "bitecs") return createScene(bitecs(2 * size + 2 * CALLS), shape, size);
  const filled = createScene(await wrapper(), shape, size);
  if (library === "wrapper") return filled;
  const plain = await door();
  plain.adopt(filled.do.save());
  return createScene(plain, shape, size, filled);
}

/** Fills a world for an entrant. One whose name ends in `+` does each run in a step, and has a subscriber. */
export async function enter(entrant: string, shape: string, size: number) {
  const watched = entrant.endsWith("+");
  const scene = await sceneOf(entrant.replace("+", ""), shape, size);
  if (watched) scene.do.subscribe(() => {});

  /** The mean milliseconds of a run. Preparing can take far longer than running, so it counts towards the end. */
  async function sample(name: string, milliseconds: number): Promise<number> {
    await new Promise((resolve) => setTimeout(resolve));
    const end = performance.now() + 3 * milliseconds;
    let [total, runs] = [0, 0];
    do {
      const { run, after } = operations[name].prepare(scene);
      // The subscriber hears of the preparation now.
      await Promise.resolve();
      const start = performance.now();
      let answer = watched ? scene.do.transact(name, run) : run();
      if (answer instanceof Promise) answer = await answer;
      total += performance.now() - start;
      after(answer);
      if (watched) scene.do.clearHistory();
      runs++;
    } while (total < milliseconds && performance.now() < end);
    return total / runs;
  }

  return {
    /** Whether the entrant takes part in an operation. */
    does(name: string): boolean {
      const { verb = name, writes } = operations[name];
      return verb in scene.do && (!watched || !!writes);
    },
    /** The milliseconds of a run: the better of two samples. */
    async time(name: string, milliseconds = SAMPLE_MS): Promise<number> {
      const first = await sample(name, SAMPLE_MS);
      if (first > PATIENCE_MS) return first;
      return Math.min(await sample(name, milliseconds), await sample(name, milliseconds));
    },
  };
}
