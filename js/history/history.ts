import { whole } from "../error.ts";
import { go, ok, takeReply, takeWords } from "../module/instance.ts";
import { readerOf } from "../schema/decode.ts";
import type { Link } from "../world/link.ts";

/** A world's steps and its saved mark. Subscribers get a batch whenever they change. */
export class History {
  readonly #link: Link;

  /** @internal */
  constructor(link: Link) {
    this.#link = link;
  }

  #state(index: number): number {
    return takeWords(go().historyState(this.#link.id))[index];
  }

  /** The labels of all steps, oldest first. The first `position` can be undone, and the rest redone. */
  get labels(): string[] {
    const reader = readerOf(takeReply(go().labels(this.#link.id)));
    return reader.list(() => reader.text());
  }

  /** How many steps can be undone. */
  get position(): number {
    return this.#state(0);
  }

  /** Whether there is a step to undo. */
  get canUndo(): boolean {
    return this.#state(0) > 0;
  }

  /** Whether there is a step to redo. */
  get canRedo(): boolean {
    return this.#state(1) > 0;
  }

  /** About how many bytes the steps take. */
  get bytes(): number {
    return this.#state(2);
  }

  /** How many bytes the steps may take before the oldest are dropped: 64 MiB at first. The latest is always kept. */
  get budget(): number {
    return this.#state(3);
  }

  set budget(bytes: number) {
    ok(go().setBudget(this.#link.id, whole(bytes)));
    this.#link.listeners.deliver();
  }

  /** Whether a step is open. */
  get isOpen(): boolean {
    return this.#state(4) > 0;
  }

  /** Whether the document differs from what it was at `markSaved`, or else when it was made or loaded. */
  get dirty(): boolean {
    return go().dirty(this.#link.id) > 0;
  }

  /** Takes the document as it is now for the saved one. */
  markSaved(): void {
    go().markSaved(this.#link.id);
    this.#link.listeners.deliver();
  }

  /** Forgets all steps. */
  clear(): void {
    go().clearHistory(this.#link.id);
    this.#link.listeners.deliver();
  }
}
