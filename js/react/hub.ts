import type { Changes } from "../history/changes.ts";
import { activity } from "../module/instance.ts";
import type { World } from "../world/world.ts";
import { type Topic, Topics, type Wake } from "./topics.ts";

/** The one subscription that serves all the hooks of a world. */
export class Hub {
  /** Grows with each batch, and on subscribing, as what came before that is unknown. */
  batches = 0;
  /** Grows with each batch that replaces the content. */
  loads = 0;
  readonly #watchers = new Set<Wake>();
  #topics: Topics;
  #unsubscribe: (() => void) | undefined;
  #epoch = 0;
  #flushed = -1;
  #calls = -1;

  constructor(readonly world: World) {
    this.#topics = new Topics(world);
  }

  get disposed(): boolean {
    return this.world.link.disposed;
  }

  /**
   * A number that stays the same only while the world does, whether or not a batch has come. Every write to a world
   * with subscribers is a call into Go, so it is enough to notice the calls that the hooks did not make.
   */
  get epoch(): number {
    if (!this.#unsubscribe || this.#calls !== activity.calls) this.#epoch++;
    this.#calls = activity.calls;
    return this.#epoch;
  }

  /** Runs a function that does not write, so that its calls leave the epoch alone. Read `epoch` first. */
  look<T>(read: (world: World) => T): T {
    const value = read(this.world);
    this.#calls = activity.calls;
    return value;
  }

  /** Calls `wake` after each batch that touches one of the topics. Returns the function that stops this. */
  watch(topics: readonly Topic[], wake: Wake): () => void {
    if (this.disposed) return () => {};
    if (!this.#unsubscribe) {
      this.#unsubscribe = this.world.subscribe((changes) => this.#hear(changes));
      this.batches++;
    }
    this.#watchers.add(wake);
    for (const topic of topics) this.#topics.add(topic, wake);
    return () => {
      for (const topic of topics) this.#topics.delete(topic, wake);
      this.#watchers.delete(wake);
      // StrictMode stops every effect and starts it again, which need not cost a new subscription.
      if (this.#watchers.size === 0) queueMicrotask(() => this.#release());
    };
  }

  #release(): void {
    if (this.#watchers.size > 0) return;
    this.#unsubscribe?.();
    this.#unsubscribe = undefined;
    this.#topics = new Topics(this.world);
  }

  /** Delivers the waiting batch now, so that the hooks that did not render catch up with those that did. */
  flush(): void {
    if (this.disposed) {
      // Disposing sends no batch.
      const watchers = [...this.#watchers];
      this.#watchers.clear();
      for (const wake of watchers) wake();
    } else if (this.#flushed !== this.epoch) {
      this.look((world) => world.link.listeners.catchUp());
      this.#flushed = this.#epoch;
    }
  }

  #hear(changes: Changes): void {
    // Ends the next batch here. Otherwise a write that hooks are about to see could be taken back unannounced.
    this.world.link.listeners.deliver(true);
    this.batches++;
    this.#epoch++;
    const loaded = changes.cause === "load";
    if (loaded) {
      this.loads++;
      this.#topics.reload();
    }
    for (const wake of loaded ? [...this.#watchers] : this.#topics.concerned(changes)) wake();
  }
}
