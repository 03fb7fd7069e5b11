import { type LoadOptions, PlinthError, type World } from "plinth-ecs";
import { type DocumentInfo, erase, list, read, type StoredDocument } from "./database.ts";
import { Origin } from "./origin.ts";

const origins = new WeakMap<World, Origin>();

function checkKey(key: string): string {
  if (typeof key !== "string" || key === "")
    throw new PlinthError("bad-value", "a document's key is a non-empty string");
  return key;
}

function checkIdle(world: World): void {
  if (typeof world?.save !== "function") throw new PlinthError("bad-value", "expected a world");
  const origin = origins.get(world);
  if (origin?.autosaving)
    throw new PlinthError("busy", `this world is being saved as "${origin.key}": stop() that first`);
}

/** The world's tie to a document, which is a new one unless it was last loaded from that key or saved under it. */
export function originOf(world: World, key: string): Origin {
  checkIdle(world);
  let origin = origins.get(world);
  if (origin?.key !== checkKey(key)) {
    origin = new Origin(key);
    origins.set(world, origin);
  }
  return origin;
}

export async function loadStored(world: World, stored: StoredDocument, options?: LoadOptions): Promise<Origin> {
  await world.load(stored.bytes, options);
  // The stored bytes will not do for telling edits apart, since loading may have migrated them.
  const origin = new Origin(stored.key, stored, world.save());
  origins.set(world, origin);
  return origin;
}

/**
 * Replaces a world's content with a stored document, so that `autosave` continues from that revision. If there is
 * none, it leaves the world alone and gives `false`.
 */
export async function loadDocument(world: World, key: string, options?: LoadOptions): Promise<boolean> {
  checkIdle(world);
  const stored = await readDocument(key);
  checkIdle(world);
  if (stored) await loadStored(world, stored, options);
  return stored !== undefined;
}

/** A stored document's bytes, as for a download. Loading them by hand gives no right to overwrite it. */
export async function readDocument(key: string): Promise<StoredDocument | undefined> {
  return read(checkKey(key));
}

/** The documents that this origin stores, in the order of their keys. */
export function listDocuments(): Promise<DocumentInfo[]> {
  return list();
}

/** Deletes a document, but not its conflict copies. A world that still autosaves it stores it again after an edit. */
export async function deleteDocument(key: string): Promise<void> {
  return erase(checkKey(key));
}
