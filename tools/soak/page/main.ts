import { createWorld, event, loadWorld, memoryUsage, t, type World } from "plinth-ecs";
import { Editing } from "./editing.ts";
import { Level, Local, Placed } from "./level.ts";
import { Stopwatch, type Timing } from "./stopwatch.ts";

/** The heap to leak in on purpose, which shows that the run can fail. */
export type Leak = "go" | "js" | undefined;

/** Small enough to be full within a few rounds. */
const HISTORY_BUDGET = 16 << 20;

const Unread = event("Unread", { text: t.string });

const { port1, port2 } = new MessageChannel();

/** Lets microtasks, timers and finalizers run, as they would between frames. */
function nextTask(): Promise<unknown> {
  return new Promise((resolve) => {
    port1.onmessage = resolve;
    port2.postMessage(0);
  });
}

/** One level that is edited for as long as the page lives. */
export class Soak {
  #watch = new Stopwatch();
  readonly #wholeWorld = new Stopwatch();
  readonly #level: Level;
  readonly #editing: Editing;
  readonly #viewer: World;
  readonly #leak: () => void;

  static async start(objects: number, leak: Leak): Promise<Soak> {
    return new Soak(objects, leak, await Promise.all([createWorld(), createWorld(), createWorld()]));
  }

  constructor(objects: number, leak: Leak, [world, viewer, stopped]: World[]) {
    this.#level = new Level(world, objects);
    world.propagate(Local, Placed);
    world.history.budget = HISTORY_BUDGET;
    this.#editing = new Editing(this.#level, this.#watch);
    this.#viewer = viewer;
    viewer.subscribe(() => {});
    const kept: number[][] = [];
    const leaks = {
      go: () => stopped.send(Unread, { text: this.#level.anyText().padEnd(200) }),
      js: () => kept.push(new Array(50).fill(0)),
    };
    this.#leak = leak ? leaks[leak] : () => {};
  }

  /** Runs that many frames back to back, and any more that it takes to end a drag. */
  async edit(frames: number): Promise<void> {
    for (let left = frames; left > 0 || !this.#editing.idle; left--) {
      await this.#watch.timeAsync("frame", async () => {
        this.#editing.frame();
        // The subscribers' microtask is ahead of this one.
        await this.#watch.timeAsync("subscribers", async () => {});
      });
      this.#leak();
      await this.#watch.timeAsync("between frames", nextTask);
    }
  }

  /** Saves, loads, forks and patches the whole world, and checks each copy. */
  async copyWorld(): Promise<void> {
    const [level, watch] = [this.#level, this.#wholeWorld];
    const { world } = level;
    level.check(world);
    const file = watch.time("save", () => world.save());
    watch.time("markSaved", () => world.history.markSaved());
    await watch.timeAsync("load", () => this.#viewer.load(file));
    level.check(this.#viewer);
    // This world is left for JavaScript's collector to find.
    level.check(await watch.timeAsync("loadWorld", () => loadWorld(file)));
    const [fork, before] = [watch.time("fork", () => world.fork()), world.snapshot()];
    world.transact("replace", () => level.replaceOne());
    const patch = watch.time("diff", () => world.diff(before));
    watch.time("apply", () => fork.apply(patch));
    level.check(fork);
    fork.dispose();
    before.dispose();
  }

  /** Forgets the times of the frames so far, in which the engine was still compiling. */
  restartClock(): void {
    this.#editing.watch = this.#watch = new Stopwatch();
  }

  timings(): { frames: Timing[]; wholeWorld: Timing[] } {
    return { frames: this.#watch.timings(), wholeWorld: this.#wholeWorld.timings() };
  }

  /** Go's side of memory, after a collection, and how many steps can be undone. */
  usage(): { live: number; module: number; steps: number } {
    return { ...memoryUsage(), steps: this.#level.world.history.position };
  }
}
