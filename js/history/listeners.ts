import { callable, PlinthError, report } from "../error.ts";
import { activity, go, ok, takeReply } from "../module/instance.ts";
import { readerOf } from "../schema/decode.ts";
import type { Link } from "../world/link.ts";
import { type Changes, readChanges } from "./changes.ts";

type Listener = { hear(changes: Changes): void };

/** How many batches listeners may cause by answering each other, before that counts as endless. */
const LONGEST_CHAIN = 10_000;

const active = new Set<Listeners>();
/** Whether any listener has been called since the last flush. */
let heard = false;

/** Any call may have been a write, so it has every subscribed world flushed in a microtask. */
function schedule(): void {
  activity.onCall = undefined;
  queueMicrotask(() => {
    // A new first subscriber may have armed it again, and flushing is itself a call.
    activity.onCall = undefined;
    for (const listeners of active) listeners.catchUp();
    // A listener of one world may have written to another that was already flushed.
    if (heard && active.size > 1) schedule();
    else if (active.size > 0) activity.onCall = schedule;
    heard = false;
  });
}

/** One world's subscribers. */
export class Listeners {
  /** Called just before `begin` opens a step, which is the last chance for a while to see no half-made edit. */
  readonly beforeBegin = new Set<() => void>();
  readonly #link: Link;
  readonly #all = new Set<Listener>();
  readonly #queue: [Changes, Listener[]][] = [];
  #delivering = false;

  constructor(link: Link) {
    this.#link = link;
  }

  add(hear: Listener["hear"]): () => void {
    const listener = { hear: callable(hear) };
    // What has happened so far is for the earlier listeners alone.
    if (this.#all.size > 0) this.#collect(true);
    else ok(go().listen(this.#link.id, 1));
    this.#all.add(listener);
    if (active.size === 0) activity.onCall = schedule;
    active.add(this);
    return () => {
      if (!this.#all.has(listener)) return;
      if (this.#all.size === 1) go().listen(this.#link.id, 0);
      this.#all.delete(listener);
      if (this.#all.size === 0) this.clear();
    };
  }

  clear(): void {
    this.#all.clear();
    this.#queue.length = 0;
    active.delete(this);
  }

  #collect(flush: boolean): void {
    while (this.#all.size > 0 && go().nextChanges(this.#link.id, +flush)) {
      this.#queue.push([readChanges(readerOf(takeReply(0))), [...this.#all]]);
    }
  }

  /** Tells of all writes so far. A listener's error is not the fault of whoever asked for that, so it is reported. */
  catchUp(): void {
    try {
      this.deliver(true);
    } catch (error) {
      report(error);
    }
  }

  /** Gives every listener the waiting batches, and then throws the first error that any of them threw. */
  deliver(flush = false): void {
    this.#collect(flush);
    if (this.#delivering || this.#queue.length === 0) return;
    const errors: unknown[] = [];
    this.#delivering = heard = true;
    try {
      for (let left = this.#queue.length + LONGEST_CHAIN; this.#queue.length > 0; this.#collect(flush)) {
        if (left-- === 0) {
          this.#queue.length = 0;
          throw new PlinthError("limit", "listeners keep changing the world in answer to their own changes");
        }
        const [changes, listeners] = this.#queue.shift() as [Changes, Listener[]];
        for (const listener of listeners) {
          try {
            if (this.#all.has(listener)) listener.hear.call(undefined, changes);
          } catch (error) {
            errors.push(error);
          }
        }
      }
    } finally {
      this.#delivering = false;
    }
    if (errors.length > 0) throw errors[0];
  }
}
