import { sameDocument } from "./compare.ts";
import { type DocumentInfo, type Save, store } from "./database.ts";

type Bytes = Save["bytes"];

// crypto.randomUUID is missing from pages served over plain HTTP.
const uniqueName = () => Array.from(crypto.getRandomValues(new Uint32Array(3)), (n) => n.toString(36)).join("-");

/** One world's tie to one document. It outlives an autosave, so that the next continues where that stopped. */
export class Origin {
  readonly author = uniqueName();
  autosaving = false;
  /** The latest state that was taken, until it is stored. */
  unstored: Save | undefined;
  /** Where and when the latest save was stored. */
  stored: Pick<DocumentInfo, "key" | "savedAt"> | undefined;
  readonly #base: string | undefined;
  #latest: Bytes | undefined;
  #serial = 0;

  constructor(
    readonly key: string,
    opened?: DocumentInfo,
    bytes?: Bytes,
  ) {
    this.stored = opened && { key, savedAt: opened.savedAt };
    this.#base = opened?.revision;
    this.#latest = bytes;
  }

  /** The key of the copy that saves go to while there is a conflict. */
  get copy(): string | undefined {
    return this.stored?.key === this.key ? undefined : this.stored?.key;
  }

  /** Whether this scene differs from the latest state. Saving the same again would make other tabs conflict. */
  isNew(bytes: Bytes): boolean {
    return !this.#latest || !sameDocument(this.#latest, bytes);
  }

  /** Makes a state the next to store. */
  take(bytes: Bytes): void {
    const { key, author } = this;
    this.#latest = bytes;
    this.unstored = {
      key,
      author,
      base: this.#base,
      serial: ++this.#serial,
      revision: uniqueName(),
      savedAt: Date.now(),
      bytes,
    };
  }

  async store(save: Save, overwrite: boolean): Promise<void> {
    this.stored = await store(save, overwrite);
    if (this.unstored === save) this.unstored = undefined;
  }
}
