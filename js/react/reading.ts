// What every hook is made of: a value read from the world, and the topics that may change it.
import { useEffect, useMemo, useRef, useSyncExternalStore } from "react";
import type { Entity } from "../schema/field-type.ts";
import type { World } from "../world/world.ts";
import type { Hub } from "./hub.ts";
import { useHub } from "./provider.ts";
import { same } from "./same.ts";
import type { Topic, Wake } from "./topics.ts";

/** An entity, or none, as when nothing is selected. Hooks treat none as they do a dead entity. */
export type MaybeEntity = Entity | null | undefined;

/** @internal */
export const NONE: readonly never[] = /* @__PURE__ */ Object.freeze([]);

/** @internal */
export interface Source<T> {
  read(world: World): T;
  topics: readonly Topic[];
  /** The value once the world is disposed. Without this, the last one stays. */
  empty?: T;
}

/** Differs from every result, so that React renders. */
const OUTDATED = /* @__PURE__ */ Symbol();

class Reading<T> {
  /** The hub's count of loads at the latest render. */
  loads = 0;
  #epoch = -1;
  #batches = -1;
  #wake: Wake | undefined;

  constructor(
    readonly hub: Hub,
    readonly source: Source<T>,
    /** The value to give again for as long as the world's is equal to it. */
    public last: { value: T } | undefined,
  ) {}

  readonly subscribe = (wake: Wake): (() => void) => {
    this.#wake = wake;
    return this.hub.watch(this.source.topics, wake);
  };

  /** Answers from the world as it is, not as of the last batch, so that all the hooks of one render agree. */
  readonly get = (): T => {
    const { hub, source, last } = this;
    if (hub.disposed && "empty" in source) return source.empty as T;
    // Reading with a definition from the previous document would add its type to this one. Parents render first, and
    // can drop it.
    if (this.loads !== hub.loads) return OUTDATED as T;
    const { epoch, batches } = hub;
    if (last && (epoch === this.#epoch || hub.disposed)) return last.value;
    const value = hub.look(source.read);
    // A new instance of a class counts as a change only after a batch, or React would render without end.
    this.last = last && same(last.value, value, batches === this.#batches) ? last : { value };
    this.#epoch = epoch;
    this.#batches = batches;
    return this.last.value;
  };

  /** After a commit: has the other hooks catch up, and this one too, if it was hidden and heard nothing. */
  settle(): void {
    this.hub.flush();
    this.#wake?.();
  }
}

/** @internal `describe` is called again when one of the `keys` changes. */
export function useReading<T>(describe: () => Source<T>, keys: readonly unknown[]): T {
  const hub = useHub();
  const shown = useRef<{ value: T }>(undefined);
  // biome-ignore lint/correctness/useExhaustiveDependencies: the keys stand for `describe`, which is new at each render.
  const reading = useMemo(() => new Reading(hub, describe(), shown.current), [hub, ...keys]);
  reading.loads = hub.loads;
  const value = useSyncExternalStore(reading.subscribe, reading.get, reading.get);
  useEffect(() => {
    shown.current = { value };
    reading.settle();
  });
  return value;
}

/** @internal A reading about one entity, which is `empty` for none. */
export function useEntityReading<T>(
  e: MaybeEntity,
  empty: T,
  read: (world: World, e: Entity) => T,
  topics: (e: Entity) => Topic[],
  keys: readonly unknown[] = NONE,
): T {
  return useReading(
    () =>
      e == null
        ? { read: () => empty, topics: NONE, empty }
        : { read: (world) => read(world, e), topics: topics(e), empty },
    [e, ...keys],
  );
}
