import type { Relation } from "../schema/definition.ts";
import type { Entity } from "../schema/field-type.ts";
import { type MaybeEntity, NONE, useEntityReading } from "./reading.ts";
import { ROOT, topic } from "./topics.ts";

const orRoot = (parent: MaybeEntity) => (parent === null ? ROOT : parent);
const children = (parent: Entity) => [topic("children", parent)];

/**
 * An entity's children in order, from position `start` up to `end`. For `null` they are the roots, and for
 * `undefined` there are none. A window costs what it holds, however many children there are.
 */
export function useChildren(parent: MaybeEntity, start?: number, end?: number): readonly Entity[] {
  return useEntityReading<readonly Entity[]>(
    orRoot(parent),
    NONE,
    (world) => world.childrenOf(parent ?? null, start, end),
    children,
    [start, end],
  );
}

/** How many children an entity has. For `null` it counts the roots, and for `undefined` it is zero. */
export function useChildCount(parent: MaybeEntity): number {
  return useEntityReading(orRoot(parent), 0, (world) => world.childCount(parent ?? null), children);
}

/** An entity's parent; `null` if it has none, and `undefined` if it is dead. */
export function useParent(e: MaybeEntity): Entity | null | undefined {
  return useEntityReading(
    e,
    undefined,
    (world, e) => world.parentOf(e),
    (e) => [topic("place", e), topic("life", e)],
  );
}

function useEnds(side: "targets" | "sources", e: MaybeEntity, relation: Relation): readonly Entity[] {
  return useEntityReading<readonly Entity[]>(
    e,
    NONE,
    (world, e) => world[side](e, relation),
    (e) => [topic("members", e, relation?.name)],
    [relation],
  );
}

/** The entities that `from` has an edge to, in the order that the edges were made. */
export function useTargets(from: MaybeEntity, relation: Relation): readonly Entity[] {
  return useEnds("targets", from, relation);
}

/** The entities that have an edge to `to`, in the order that the edges were made. */
export function useSources(to: MaybeEntity, relation: Relation): readonly Entity[] {
  return useEnds("sources", to, relation);
}
