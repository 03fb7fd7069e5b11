import type { World } from "plinth-ecs";
import type { Fields, Value } from "./shapes.ts";

type Entity = number;
type List = ArrayLike<Entity> & Iterable<Entity>;

/** The calls whose arguments are the same through both of Plinth's doors, but for the spelling of types. */
export const SHARED = [
  ...["despawn", "despawnMany", "isAlive", "entities", "attach", "detach", "has", "get", "set", "componentsOf"],
  ...["setEnabled", "isEnabled", "version", "changedSince", "removedSince", "types", "send", "advance"],
  ...["relate", "unrelate", "related", "getRelation", "targets", "sources", "referrers", "propagate"],
  ...["setParent", "parentOf", "childrenOf", "childCount", "indexOf", "depthOrder"],
  ...["transact", "undo", "redo", "subscribe", "snapshot", "restore", "diff", "apply", "copy", "save"],
] as const;

/** The types of a world, as its library spells them. A loop writes A, and reads B. */
export interface Types<T> {
  A: T;
  B: T;
  /** What else the query requires, and what it excludes. */
  also: T[];
  excluded: T[];
}

/** What a library can do. It leaves out what it lacks, and is then passed over for those operations. */
export interface Verbs<T = unknown> {
  spawn(a: Value, b: Value): Entity;
  spawnMany(count: number, a: Value, b: Value): List;
  despawn(e: Entity): unknown;
  despawnMany(entities: List): unknown;
  isAlive(e: Entity): boolean;
  entities(): List;
  attach(e: Entity, type: T, value?: object): void;
  detach(e: Entity, type: T): unknown;
  has(e: Entity, type: T): boolean;
  get(e: Entity, type: T): object | undefined;
  set(e: Entity, type: T, value: object): void;
  /** Reads and writes A's last field. */
  getField(e: Entity): unknown;
  setField(e: Entity, value: unknown): void;
  componentsOf(e: Entity): unknown[];
  types(): unknown[];
  setEnabled(e: Entity, type: T, on: boolean): void;
  isEnabled(e: Entity, type: T): boolean;
  version(type: T): number;
  changedSince(type: T, version: number): List;
  removedSince(type: T, version: number): List;
  send(type: T, value: object): void;
  /** Reads the event that `send` was given, through one cursor. */
  read(): unknown[];
  advance(): void;

  /** The size of the query, and its entities. */
  count(): number;
  matches(): List;
  /** The matches whose `n` is below a bound. */
  where(bound: number): List;
  /** Each of these adds up `n`: the library's quickest way, and from copies of the rows. */
  sum(): number;
  copies(): number;
  /** Each of these sets A's `n` to B's less its own: with row objects, over arrays, and by a kernel. */
  each(): void;
  batches(): void;
  kernel(): void;
  pack(): void;

  relate(from: Entity, type: T, to: Entity, value?: object): unknown;
  unrelate(from: Entity, type: T, to: Entity): unknown;
  related(from: Entity, type: T, to: Entity): boolean;
  getRelation(from: Entity, type: T, to: Entity): object | undefined;
  targets(from: Entity, type: T): List;
  sources(to: Entity, type: T): List;
  referrers(e: Entity): List;
  setParent: World["setParent"];
  parentOf: World["parentOf"];
  childrenOf: World["childrenOf"];
  childCount: World["childCount"];
  indexOf: World["indexOf"];
  depthOrder: World["depthOrder"];
  propagate(local: T, world: T): void;

  transact<Result>(label: string, edit: () => Result): Result;
  undo(): boolean;
  redo(): boolean;
  clearHistory(): void;
  subscribe(listener: () => void): unknown;
  snapshot(): unknown;
  restore(snapshot: unknown): void;
  disposeSnapshot(snapshot: unknown): void;
  diff(snapshot: unknown): Uint8Array;
  apply(patch: Uint8Array): void;
  duplicate(entities: List): List;
  copy(entities: List): string;
  paste(clip: string): List;
  save(): Uint8Array;
  saveJson(): string;
  /** Each of these makes a world, frees it, and gives the size that it had. */
  fork(): number;
  load(scene: Uint8Array): number | Promise<number>;
  loadJson(text: string): Promise<number>;
}

type Basic = "spawn" | "despawn" | "attach" | "detach" | "get" | "count";

/** A library with an empty world. */
export interface Library<T = unknown> {
  define(name: string, fields: Fields | Record<string, Fields["n"]>, kind?: "relation" | "event"): T;
  verbs(types: Types<T>, fields: Fields, Happened: T): Pick<Verbs<T>, Basic> & Partial<Verbs<T>>;
}
