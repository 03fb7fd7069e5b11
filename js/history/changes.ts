import { CAUSES } from "../constants.ts";
import { expected } from "../error.ts";
import type { Reader } from "../schema/decode.ts";
import type { Component, Definition, Relation } from "../schema/definition.ts";
import type { Entity } from "../schema/field-type.ts";

/** An edge that was made, removed or given another value. */
export interface EdgeChange {
  /** The edge's source. Of a symmetric edge, either end. */
  readonly from: Entity;
  /** The edge's target. */
  readonly to: Entity;
  /** What happened to it. */
  readonly change: "added" | "removed" | "changed";
}

/** The net changes since the batch before. It is empty if only `world.history` changed. */
export interface Changes {
  /** What made the changes: `edit` for a step and for writes outside one. */
  readonly cause: (typeof CAUSES)[number];
  /** The entities that were not alive and now are. */
  readonly spawned: readonly Entity[];
  /** The entities that were alive and now are not. */
  readonly despawned: readonly Entity[];
  /** The living entities that were given another parent or position, or taken out of the tree. */
  readonly reparented: readonly Entity[];
  /** The names of the components and relations that changed. */
  readonly types: readonly string[];
  /** The entities that gained the component, spawned ones included. */
  attached(component: Component): readonly Entity[];
  /** The entities that lost the component, despawned ones included. */
  detached(component: Component): readonly Entity[];
  /** The entities that kept the component, and whose value or enabled flag differs. */
  changed(component: Component): readonly Entity[];
  /** The relation's edges that differ. */
  related(relation: Relation): readonly EdgeChange[];
}

const KINDS = ["added", "removed", "changed"] as const;
const NONE = /* @__PURE__ */ Object.freeze([]);

/** Passes over a list, and returns the function that reads it. Most listeners ask for few of a batch's lists. */
function lazyList(reader: Reader): () => readonly Entity[] {
  const { view } = reader;
  const length = reader.word();
  const at = reader.skip(8 * length);
  let list: readonly Entity[] | undefined;
  return () => {
    if (list) return list;
    const entities: Entity[] = new Array(length);
    for (let i = 0; i < length; i++) entities[i] = view.getFloat64(at + 8 * i, true);
    // Every listener gets the same lists, so none may change them.
    list = Object.freeze(entities);
    return list;
  };
}

export function readChanges(reader: Reader): Changes {
  const lists = () => KINDS.map(() => lazyList(reader));
  const cause = CAUSES[reader.byte()];
  const [spawned, despawned, reparented] = lists();
  const byName = new Map(reader.list(() => [reader.text(), lists()] as const));
  const listOf = (type: Definition, kind: Definition["kind"], index: number) => {
    if (type?.kind !== kind) throw expected(`a definition from ${kind}()`, type);
    return byName.get(type.name)?.[index]() ?? NONE;
  };
  return Object.freeze({
    cause,
    get spawned() {
      return spawned();
    },
    get despawned() {
      return despawned();
    },
    get reparented() {
      return reparented();
    },
    types: Object.freeze([...byName.keys()]),
    attached: (component: Component) => listOf(component, "component", 0),
    detached: (component: Component) => listOf(component, "component", 1),
    changed: (component: Component) => listOf(component, "component", 2),
    related: (relation: Relation) =>
      KINDS.flatMap((change, index) =>
        listOf(relation, "relation", index).flatMap((from, i, ends) =>
          i % 2 ? [] : { from, to: ends[i + 1], change },
        ),
      ),
  });
}
