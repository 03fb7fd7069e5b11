// The IndexedDB database. Every comparison of revisions is made inside the transaction that writes.
import { type DBSchema, type IDBPDatabase, type IDBPTransaction, openDB, type StoreNames } from "idb";

/** What is known of a stored document without reading it. */
export interface DocumentInfo {
  /** Its name in this origin's storage. */
  readonly key: string;
  /** Differs after every save. */
  readonly revision: string;
  /** When it was saved, in milliseconds since 1970. */
  readonly savedAt: number;
  /** Its length in bytes. */
  readonly size: number;
  /** Set on a copy that holds work which lost a conflict: the key that the work was meant for. */
  readonly conflictOf: string | undefined;
}

/** A stored document with its content. */
export interface StoredDocument extends DocumentInfo {
  /** The scene, in the binary format. */
  readonly bytes: Uint8Array<ArrayBuffer>;
}

/** One state of a world, on its way into storage. */
export interface Save extends Omit<StoredDocument, "size" | "conflictOf"> {
  /** Names one world from the moment it opened the document. It may always overwrite its own saves. */
  readonly author: string;
  /** The revision that the author opened, which is the only other one that it may overwrite. */
  readonly base: string | undefined;
  /** Counts the author's saves. */
  readonly serial: number;
}

interface Schema extends DBSchema {
  documents: { key: string; value: { info: DocumentInfo; author: string; serial: number } };
  scenes: { key: string; value: StoredDocument["bytes"] };
  /** By author: saves from pages that may have closed before they could compare revisions. */
  drafts: { key: string; value: Save };
}

// No transaction spans both, since a draft that had to wait for a save would be dropped when its page closes.
const DOCUMENTS = ["documents", "scenes"] as const;
const DRAFTS = ["drafts"] as const;

type Scope = readonly StoreNames<Schema>[];
type Transaction<Stores extends Scope = typeof DOCUMENTS> = IDBPTransaction<Schema, Stores, "readwrite">;

let connection: Promise<IDBPDatabase<Schema>> | undefined;

function disconnect(): void {
  connection?.then((database) => database.close(), ignore);
  connection = undefined;
}

function ignore(): void {}

/** Runs `work` as one transaction. Transactions take effect in the order of these calls. */
async function transact<Stores extends Scope, Result>(
  stores: Stores,
  work: (tx: Transaction<Stores>) => Promise<Result>,
): Promise<Result> {
  connection ??= openDB<Schema>("plinth-ecs", 1, {
    upgrade(database) {
      for (const name of [...DOCUMENTS, ...DRAFTS]) database.createObjectStore(name);
    },
    blocking: disconnect,
    terminated: disconnect,
  });
  let tx: Transaction<Stores>;
  try {
    tx = (await connection).transaction(stores, "readwrite", { durability: "strict" });
  } catch (error) {
    disconnect();
    throw error;
  }
  try {
    return (await Promise.all([work(tx), tx.done]))[0];
  } catch (error) {
    // A request that throws at once leaves the transaction running, which would commit half of the work.
    try {
      tx.abort();
    } catch {
      // It has been aborted already.
    }
    throw tx.error ?? error;
  }
}

async function remove(tx: Transaction, key: string): Promise<void> {
  await tx.objectStore("documents").delete(key);
  await tx.objectStore("scenes").delete(key);
}

async function removeCopies(tx: Transaction, by: string): Promise<void> {
  for (const { info, author } of await tx.objectStore("documents").getAll())
    if (author === by && info.conflictOf !== undefined) await remove(tx, info.key);
}

/** Writes a save under its key or, if that holds someone else's work, as a copy. */
async function place(tx: Transaction, save: Save, overwrite: boolean): Promise<DocumentInfo> {
  const { author, base, serial, revision, savedAt, bytes } = save;
  const all = await tx.objectStore("documents").getAll();
  const newer = all.find((found) => found.author === author && found.serial >= serial);
  if (newer) return newer.info;
  const others = all.filter((found) => found.author !== author && found.info.revision !== base);
  const taken = new Set(others.map(({ info }) => info.key));
  let { key } = save;
  for (let n = 1; !overwrite && taken.has(key); n++) key = `${save.key} (conflict ${n})`;
  const info = { key, revision, savedAt, size: bytes.length, conflictOf: key === save.key ? undefined : save.key };
  await removeCopies(tx, author);
  await tx.objectStore("documents").put({ info, author, serial }, key);
  await tx.objectStore("scenes").put(bytes, key);
  return info;
}

/** Stores a save, and drops any draft that it makes needless. */
export async function store(save: Save, overwrite: boolean): Promise<DocumentInfo> {
  const info = await transact(DOCUMENTS, (tx) => place(tx, save, overwrite));
  await transact(DRAFTS, async (tx) => {
    const draft = await tx.objectStore("drafts").get(save.author);
    if (draft && draft.serial <= save.serial) await tx.objectStore("drafts").delete(save.author);
  }).catch(ignore);
  return info;
}

/** Writes without reading first, because a page that is closing never hears the answer to a read. */
export function leaveDraft(save: Save): void {
  // The ordinary save that follows reports any failure.
  transact(DRAFTS, (tx) => {
    const written = tx.objectStore("drafts").put(save, save.author);
    tx.commit();
    return written;
  }).catch(ignore);
}

/** Stores the drafts that closed pages left, and then runs `work`. */
async function settled<Result>(work: (tx: Transaction) => Promise<Result>): Promise<Result> {
  const drafts = await transact(DRAFTS, (tx) => tx.objectStore("drafts").getAll());
  // A full disk must not keep documents from being read or deleted. A draft that fails stays for a later try.
  await Promise.allSettled(drafts.map((draft) => store(draft, false)));
  return transact(DOCUMENTS, work);
}

export const dropCopies = (author: string): Promise<void> => transact(DOCUMENTS, (tx) => removeCopies(tx, author));

export const list = (): Promise<DocumentInfo[]> =>
  settled(async (tx) => (await tx.objectStore("documents").getAll()).map(({ info }) => info));

export const read = (key: string): Promise<StoredDocument | undefined> =>
  settled(async (tx) => {
    const found = await tx.objectStore("documents").get(key);
    return found && { ...found.info, bytes: (await tx.objectStore("scenes").get(key)) as StoredDocument["bytes"] };
  });

export const erase = (key: string): Promise<void> => settled((tx) => remove(tx, key));
