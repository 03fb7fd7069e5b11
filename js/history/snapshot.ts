import { expected, PlinthError } from "../error.ts";
import { go } from "../module/instance.ts";

const forgotten = /* @__PURE__ */ new FinalizationRegistry((id: number) => go().disposeSnapshot(id));

/** The state of a world and of its history at one moment. */
export class Snapshot {
  #id: number;

  /** @internal */
  constructor(id: number) {
    this.#id = id;
    forgotten.register(this, id, this);
  }

  /** Frees the snapshot now. One that is no longer referred to is freed when it is collected. */
  dispose(): void {
    if (this.#id < 0) return;
    go().disposeSnapshot(this.#id);
    forgotten.unregister(this);
    this.#id = -1;
  }

  /** @internal */
  static idOf(snapshot: Snapshot): number {
    if (!(snapshot instanceof Snapshot)) throw expected("a snapshot", snapshot);
    if (snapshot.#id < 0) throw new PlinthError("disposed", "this snapshot has been disposed");
    return snapshot.#id;
  }
}
