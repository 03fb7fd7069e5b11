import { FRAME_GESTURE, FRAME_TRANSACTION, FRAME_UNTRACKED } from "../constants.ts";
import { badValue, callable } from "../error.ts";
import type { Changes } from "../history/changes.ts";
import { History } from "../history/history.ts";
import { Snapshot } from "../history/snapshot.ts";
import { go, ok } from "../module/instance.ts";
import { begin, writeText, writeWords, written } from "../module/request.ts";
import { type Component, component, type NoFields } from "../schema/definition.ts";
import { listOf } from "../schema/encode.ts";
import { Graph } from "./graph.ts";

/** The built-in tag that keeps an entity and its descendants out of saves, patches, clips and history. */
export const Transient: Component<NoFields> = component("Transient");

/** Adjusts a step. */
export interface StepOptions {
  /** Consecutive steps with one key become one, but not across an undo or the saved mark. */
  merge?: string;
}

/** A step that stays open across frames. Once it has ended, both methods do nothing. */
export interface OpenStep {
  /** Ends the step, and keeps it. */
  commit(): void;
  /** Ends the step, and takes its writes back. */
  cancel(): void;
}

/** The part of a `World` that has undo, snapshots and subscriptions. */
export class Editable extends Graph {
  /** The steps, and the saved mark. */
  readonly history: History = new History(this.link);

  #open(kind: number, label: string, options?: StepOptions): number {
    const merge = options?.merge ?? "";
    begin();
    writeText(label);
    writeText(merge);
    return ok(go().openFrame(this.link.id, kind, written()));
  }

  #framed<Result>(edit: () => Result, kind: number, label: string, options?: StepOptions): Result {
    const { link } = this;
    callable(edit);
    const depth = this.#open(kind, label, options);
    let result: Result;
    try {
      result = edit();
      if (result instanceof Promise)
        throw badValue("the function must not be async: use begin() for a step that waits");
    } catch (error) {
      // Listeners hear of anything that stays in their microtask, so that this error is the one that is thrown.
      if (!link.disposed) go().endFrame(link.id, depth, 0);
      throw error;
    }
    if (!link.disposed) this.#finish(go().endFrame(link.id, depth, 1));
    return result;
  }

  #finish(result: number): boolean {
    ok(result);
    this.link.listeners.deliver();
    return result > 0;
  }

  /**
   * Runs `edit` as one undo step, or as part of the open one, and returns its result. If it throws, its writes are
   * taken back. A step that changes nothing is dropped.
   */
  transact<Result>(label: string, edit: () => Result, options?: StepOptions): Result {
    return this.#framed(edit, FRAME_TRANSACTION, label, options);
  }

  /** Opens a step for many frames, as for a drag. Meanwhile `begin`, `undo`, `redo` and `restore` throw `busy`. */
  begin(label: string, options?: StepOptions): OpenStep {
    for (const prepare of this.link.listeners.beforeBegin) prepare();
    const depth = this.#open(FRAME_GESTURE, label, options);
    let open = true;
    const end = (keep: number) => () => {
      if (!open) return;
      ok(go().endFrame(this.link.id, depth, keep));
      open = false;
      this.#finish(0);
    };
    return { commit: end(1), cancel: end(0) };
  }

  /** Runs `edit` outside any step, and returns its result. Its writes cannot be undone, and keep redo. */
  untracked<Result>(edit: () => Result): Result {
    return this.#framed(edit, FRAME_UNTRACKED, "");
  }

  /** Takes back the latest step, and says whether there was one. */
  undo(): boolean {
    return this.#finish(go().undo(this.link.id));
  }

  /** Makes again the step that was last undone, and says whether there was one. */
  redo(): boolean {
    return this.#finish(go().redo(this.link.id));
  }

  /**
   * Calls `listener` with the net changes after each step, cancel, undo, redo, restore and load, and in a microtask
   * after other writes. It may change the world. Returns the function that unsubscribes.
   */
  subscribe(listener: (changes: Changes) => void): () => void {
    return this.link.listeners.add(listener);
  }

  /** The world and its history as they are now. It costs what has changed since the last snapshot. */
  snapshot(): Snapshot {
    return new Snapshot(ok(go().snapshot(this.link.id)));
  }

  /** Takes the world and its history back, or forward, to a snapshot. The components in `keep` stay as they are. */
  restore(snapshot: Snapshot, options?: { keep?: readonly Component[] }): void {
    const kept = Array.from(listOf(options?.keep ?? []), (type) => this.link.bind(type as Component)).map(
      ({ id }) => id,
    );
    const id = Snapshot.idOf(snapshot);
    begin();
    writeWords(kept);
    this.#finish(go().restore(this.link.id, id, written()));
  }
}
