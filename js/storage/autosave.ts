import { type LoadOptions, PlinthError, type World } from "plinth-ecs";
import { dropCopies, leaveDraft, read, type Save } from "./database.ts";
import { loadStored, originOf } from "./documents.ts";
import type { Origin } from "./origin.ts";
import { type AutosaveState, Bulletin } from "./state.ts";
import { watchDocument } from "./watch.ts";

/** When to save. `types` are for loading the other side of a conflict. */
export interface AutosaveOptions extends LoadOptions {
  /** How many milliseconds without a change start a save: 250 unless given. */
  delay?: number;
  /** How many milliseconds a change waits at most while others follow it: 2,000 unless given. */
  maxWait?: number;
}

const FIRST_RETRY = 1000;
const SLOWEST_RETRY = 30_000;
/** How often a save that an open step holds back is tried again. */
const STEP_POLL = 100;
const LONGEST_TIMEOUT = 2 ** 31 - 1;
const HIDING = ["visibilitychange", "pagehide"];

function milliseconds(name: string, value: number): number {
  if (typeof value === "number" && value >= 0 && value <= LONGEST_TIMEOUT) return value;
  throw new PlinthError("bad-value", `${name} is from 0 to ${LONGEST_TIMEOUT} milliseconds`);
}

/** Keeps one world stored under one key. Its functions may be passed around without it. */
export class Autosave {
  readonly #world: World;
  readonly #options: Required<AutosaveOptions>;
  readonly #bulletin = new Bulletin();
  #origin: Origin;
  #unwatch: (() => void) | undefined;
  #paused = false;
  #stopped = false;
  /** When the oldest change that has not been taken was made. */
  #changedAt: number | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #writing: { save: Save; done: Promise<void> } | undefined;
  #error: Error | undefined;
  #retryAfter = FIRST_RETRY;

  /** @internal */
  constructor(world: World, key: string, options?: AutosaveOptions) {
    const { delay = 250, maxWait = Math.max(2000, delay), types = [] } = options ?? {};
    this.#options = { delay: milliseconds("delay", delay), maxWait: milliseconds("maxWait", maxWait), types };
    this.#world = world;
    this.#origin = originOf(world, key);
    this.#watch();
    this.#origin.autosaving = true;
    // A worker has no page to hide, and Node has no global events.
    for (const name of HIDING) globalThis.addEventListener?.(name, this.#hide);
    this.#publish();
  }

  /** How it stands now. */
  get state(): AutosaveState {
    return this.#bulletin.state;
  }

  /** Calls `listener` whenever `state` changes. Returns the function that unsubscribes. */
  readonly subscribe = (listener: (state: AutosaveState) => void): (() => void) => this.#bulletin.subscribe(listener);

  /** Saves the document as it is now, and nothing later until `resume`. While a step is open it throws `busy`. */
  readonly pause = (): void => {
    if (this.#paused || this.#stopped) return;
    if (this.#world.history.isOpen) throw new PlinthError("busy", "autosave cannot be paused while a step is open");
    this.#take();
    this.#paused = true;
    // Without a subscriber, a simulation's writes are not recorded for one.
    this.#unwatch?.();
    this.#write();
  };

  /** Ends a pause. Whatever differs from before it is saved, so restore the level first. */
  readonly resume = (): void => {
    if (!this.#paused || this.#stopped) return;
    this.#watch();
    this.#paused = false;
    this.#publish();
  };

  /** Saves now, and says whether that worked. If not, a step is open or `state` tells why. It never rejects. */
  readonly flush = async (): Promise<boolean> => {
    const taken = this.#take();
    await this.#write();
    return taken && !this.#error && this.#origin.copy === undefined;
  };

  /** Flushes, and ends for good. Call it before disposing of the world. */
  readonly stop = (): Promise<boolean> => {
    const flushed = this.flush();
    if (this.#stopped) return flushed;
    this.#stopped = true;
    this.#origin.autosaving = false;
    this.#unwatch?.();
    clearTimeout(this.#timer);
    for (const name of HIDING) globalThis.removeEventListener?.(name, this.#hide);
    return flushed;
  };

  /** Ends a conflict: `mine` overwrites the stored document, and `theirs` loads it. The other side is discarded. */
  readonly resolve = async (keep: "mine" | "theirs"): Promise<void> => {
    if (keep !== "mine" && keep !== "theirs") throw new PlinthError("bad-value", 'expected "mine" or "theirs"');
    const origin = this.#origin;
    if (origin.copy === undefined) return;
    const theirs = keep === "theirs" ? await read(origin.key) : undefined;
    if (origin !== this.#origin) return;
    if (this.#stopped || this.#paused || this.#world.history.isOpen)
      throw new PlinthError("busy", "a conflict cannot be resolved during a pause or a step, or after stop()");
    // If theirs has been deleted, only this side is left.
    if (!theirs) {
      origin.take(this.#world.save());
      await this.#write(keep === "mine");
      if (this.#error) throw this.#error;
      return;
    }
    this.#origin = await loadStored(this.#world, theirs, this.#options);
    this.#origin.autosaving = !this.#stopped;
    this.#changedAt = this.#error = this.#writing = undefined;
    const dropped = dropCopies(origin.author);
    this.#publish();
    await dropped;
  };

  #watch(): void {
    const [world, origin] = [this.#world, this.#origin];
    const differs = origin.stored || origin.unstored ? origin.isNew(world.save()) : world.size > 0;
    // Nothing can be taken during a drag, and the page may close before it ends.
    this.#unwatch = watchDocument(world, { changed: () => this.#changed(), beginning: () => this.#hurry() });
    if (differs || origin.unstored) this.#changed();
  }

  #changed(): void {
    const { delay, maxWait } = this.#options;
    const now = performance.now();
    this.#changedAt ??= now;
    this.#saveIn(Math.min(delay, this.#changedAt + maxWait - now));
    this.#publish();
  }

  #saveIn(wait: number): void {
    clearTimeout(this.#timer);
    if (!this.#stopped) this.#timer = setTimeout(() => this.#due(), wait);
  }

  #due(): void {
    if (this.#changedAt !== undefined) this.#take();
    this.#write();
  }

  #hurry(): void {
    if (this.#changedAt !== undefined) this.#due();
  }

  readonly #hide = (event: Event): void => {
    if (event.type === "visibilitychange" && !document.hidden) return;
    if (this.#changedAt !== undefined) this.#take();
    if (this.#origin.unstored) leaveDraft(this.#origin.unstored);
    this.#write();
  };

  /** Takes the world's state for the next write, and says whether all that should be stored has been taken. */
  #take(): boolean {
    if (this.#paused || this.#stopped) return this.#changedAt === undefined;
    try {
      if (this.#world.history.isOpen) {
        if (this.#changedAt !== undefined) this.#saveIn(STEP_POLL);
        return false;
      }
      const bytes = this.#world.save();
      if (this.#origin.isNew(bytes)) this.#origin.take(bytes);
      if (!this.#origin.unstored) this.#error = undefined;
      this.#changedAt = undefined;
      return true;
    } catch (error) {
      this.#fail(error);
      return false;
    }
  }

  /** Stores what has been taken. It never rejects. */
  #write(overwrite = false): Promise<void> | undefined {
    const origin = this.#origin;
    const save = origin.unstored;
    if (save && save !== this.#writing?.save) {
      const end = (note: () => void) => {
        // A later write has the last word.
        if (this.#writing?.save === save) {
          this.#writing = undefined;
          note();
        }
        this.#publish();
      };
      const done = origin.store(save, overwrite).then(
        () => end(() => this.#succeed()),
        (error) => end(() => this.#fail(error)),
      );
      this.#writing = { save, done: done.then(() => this.#writing?.done) };
    }
    const done = this.#writing?.done;
    this.#publish();
    return done;
  }

  #succeed(): void {
    this.#error = undefined;
    this.#retryAfter = FIRST_RETRY;
  }

  #fail(error: unknown): void {
    this.#error = error as Error;
    if (error instanceof PlinthError && error.code === "disposed") return;
    this.#saveIn(this.#retryAfter);
    this.#retryAfter = Math.min(2 * this.#retryAfter, SLOWEST_RETRY);
  }

  #status(): AutosaveState["status"] {
    if (this.#error) return "failed";
    if (this.#origin.copy !== undefined) return "conflict";
    if (this.#changedAt !== undefined) return "pending";
    return this.#origin.unstored ? "saving" : "saved";
  }

  #publish(): void {
    const { copy, stored } = this.#origin;
    const savedAt = stored?.savedAt;
    this.#bulletin.publish({ status: this.#status(), paused: this.#paused, error: this.#error, copy, savedAt });
  }
}

/**
 * Saves a world to IndexedDB soon after each change, but never with part of an open step. It overwrites only a
 * document that this world stored or got from `loadDocument`; any other under that key is a conflict.
 */
export function autosave(world: World, key: string, options?: AutosaveOptions): Autosave {
  return new Autosave(world, key, options);
}
