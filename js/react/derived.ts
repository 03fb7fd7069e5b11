import { useMemo } from "react";
import { callable, expected } from "../error.ts";
import type { Component, Relation } from "../schema/definition.ts";
import type { World } from "../world/world.ts";
import { NONE, useReading } from "./reading.ts";
import { ANY, type Topic, topic } from "./topics.ts";

const everything = () => [topic("batch", ANY)];

function topicsOf(type: Component | Relation): Topic[] {
  if (type?.kind !== "component" && type?.kind !== "relation") throw expected("a component or a relation", type);
  return [topic("members", ANY, type.name), topic("values", ANY, type.name)];
}

/** Adjusts `useDerived`. */
export interface DerivedOptions {
  /** The types that the value depends on, with `Parent` for the tree. Without this, every batch derives it again. */
  types?: readonly (Component | Relation)[];
  /** With `types`: it also depends on which entities have which components, of any type, as an inspector's list does. */
  membership?: boolean;
}

/**
 * Any value worked out from the world by a function that only reads. Arrays, typed arrays, plain objects, sets and
 * maps are compared by content. A costly function belongs in `useCallback`, as a new one runs at each render.
 */
export function useDerived<T>(derive: (world: World) => T, options?: DerivedOptions): T {
  const topics = options?.types?.flatMap(topicsOf) ?? everything();
  if (options?.membership) topics.push(topic("members", ANY));
  return useReading(() => ({ read: callable(derive), topics }), [derive, JSON.stringify(topics)]);
}

/** The state of a world's history. */
export interface HistoryState {
  /** The labels of all steps, oldest first. The first `position` can be undone, and the rest redone. */
  readonly labels: readonly string[];
  /** How many steps can be undone. */
  readonly position: number;
  /** Whether there is a step to undo. */
  readonly canUndo: boolean;
  /** Whether there is a step to redo. */
  readonly canRedo: boolean;
  /** Whether the document differs from what was last saved. */
  readonly dirty: boolean;
}

function useHistoryPart<Name extends keyof HistoryState>(name: Name, empty: HistoryState[Name]): HistoryState[Name] {
  const read = ({ history }: { history: HistoryState }) => history[name];
  return useReading(() => ({ read, topics: everything(), empty }), NONE);
}

/** The undo steps and the saved mark, for a toolbar or a history list. */
export function useHistory(): HistoryState {
  const labels = useHistoryPart("labels", NONE);
  const position = useHistoryPart("position", 0);
  const dirty = useHistoryPart("dirty", false);
  return useMemo(
    () => ({ labels, position, canUndo: position > 0, canRedo: position < labels.length, dirty }),
    [labels, position, dirty],
  );
}
