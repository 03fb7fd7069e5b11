import { callable, report } from "../error.ts";

/** How an autosave stands. It is a new object after each change, and otherwise the same one. */
export interface AutosaveState {
  /** `pending` while changes wait for their turn. `failed` and `conflict` last until they are cured. */
  readonly status: "saved" | "pending" | "saving" | "failed" | "conflict";
  /** Whether `pause` is in force. */
  readonly paused: boolean;
  /** Why the last try failed. Its `name` is `QuotaExceededError` when storage is full. */
  readonly error: Error | undefined;
  /** In a conflict, the key under which this world's work is stored meanwhile. */
  readonly copy: string | undefined;
  /** When the last stored state was taken, in milliseconds since 1970. */
  readonly savedAt: number | undefined;
}

/** An autosave's latest state, and those who follow it. */
export class Bulletin {
  state!: AutosaveState;
  readonly #listeners = new Set<{ hear(state: AutosaveState): void }>();

  subscribe(listener: (state: AutosaveState) => void): () => void {
    const entry = { hear: callable(listener) };
    this.#listeners.add(entry);
    return () => void this.#listeners.delete(entry);
  }

  /** Makes `next` the state and tells the listeners, unless it is as the last one. */
  publish(next: AutosaveState): void {
    const keys = Object.keys(next) as (keyof AutosaveState)[];
    if (this.state && keys.every((key) => next[key] === this.state[key])) return;
    this.state = Object.freeze(next);
    for (const listener of [...this.#listeners]) {
      try {
        if (this.#listeners.has(listener)) listener.hear.call(undefined, this.state);
      } catch (error) {
        // A listener's fault must not get in the way of saving.
        report(error);
      }
    }
  }
}
