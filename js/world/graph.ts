import { whole } from "../error.ts";
import { go, ok, takeHandles } from "../module/instance.ts";
import { handle, handleOrNone, requestHandles } from "../module/request.ts";
import { replyReader } from "../schema/decode.ts";
import { type Component, component, type Fields, type Input, type Relation, type Value } from "../schema/definition.ts";
import { type Entity, t } from "../schema/field-type.ts";
import { Store } from "./store.ts";

/**
 * The built-in component of every entity that has a place in the tree. Query it, or ask what moved with
 * `changedSince`. Only `setParent` writes it; detaching it takes the entity out of the tree.
 */
export const Parent: Component<{ entity: typeof t.entity }> = component("Parent", { entity: t.entity });

/** The part of a `World` that holds relations and the tree. */
export class Graph extends Store {
  /** Makes an edge, or replaces its value, and says whether it existed. Fields left out take their defaults. */
  relate<F extends Fields>(from: Entity, relation: Relation<F>, to: Entity, value?: NoInfer<Input<F>>): boolean {
    const { id, shape } = this.link.bind(relation, "relation");
    const size = this.requestRecord(from, shape, value);
    return ok(go().relate(id, handle(from), handle(to), size)) > 0;
  }

  /** Removes an edge, and says whether it existed. */
  unrelate(from: Entity, relation: Relation, to: Entity): boolean {
    const { id } = this.link.bind(relation, "relation");
    return ok(go().unrelate(id, handle(from), handle(to))) > 0;
  }

  /** Whether there is an edge. */
  related(from: Entity, relation: Relation, to: Entity): boolean {
    const { id } = this.link.bind(relation, "relation");
    return go().related(id, handle(from), handle(to)) > 0;
  }

  /** A copy of an edge's value, or `undefined` if there is no such edge. */
  getRelation<F extends Fields>(from: Entity, relation: Relation<F>, to: Entity): Value<F> | undefined {
    return this.related(from, relation, to) ? (replyReader(0).record(relation.shape) as Value<F>) : undefined;
  }

  /** The entities that `from` has an edge to, in the order that the edges were made. */
  targets(from: Entity, relation: Relation): Entity[] {
    const { id } = this.link.bind(relation, "relation");
    return takeHandles(go().targets(id, handle(from)));
  }

  /** The entities that have an edge to `to`, in the order that the edges were made. */
  sources(to: Entity, relation: Relation): Entity[] {
    const { id } = this.link.bind(relation, "relation");
    return takeHandles(go().sources(id, handle(to)));
  }

  /** The entities that name this one in a field or a list, or have an edge to it. Its children are not among them. */
  referrers(e: Entity): Entity[] {
    return takeHandles(go().referrers(this.link.id, handle(e)));
  }

  /**
   * Moves an entity, with its descendants, under a parent or among the roots. `index` is the position that it will
   * have among its siblings: the last, if left out.
   */
  setParent(child: Entity, parent: Entity | null, index?: number): void {
    ok(go().setParent(this.link.id, handle(child), handleOrNone(parent), index === undefined ? -1 : whole(index)));
  }

  /** The entity's parent; `null` if it has none, and `undefined` if it is dead. */
  parentOf(e: Entity): Entity | null | undefined {
    const binding = this.link.bind(Parent);
    const row = binding.rowOf(e);
    return row >= 0 ? (binding.read(0, row) as Entity | null) : this.isAlive(e) ? null : undefined;
  }

  /** The children in order, from position `start` up to `end`. For `null`, the roots that `setParent` has placed. */
  childrenOf(parent: Entity | null, start = 0, end = Number.MAX_SAFE_INTEGER): Entity[] {
    return takeHandles(go().childrenOf(this.link.id, handleOrNone(parent), whole(start), whole(end)));
  }

  /** How many entities `childrenOf` would give. */
  childCount(parent: Entity | null): number {
    return go().childCount(this.link.id, handleOrNone(parent));
  }

  /** The entity's position among its siblings, or `undefined` if it is dead or has no place in the tree. */
  indexOf(e: Entity): number | undefined {
    const index = go().indexOf(this.link.id, handle(e));
    return index < 0 ? undefined : index;
  }

  /** The living ones of these entities and all their ancestors, each once, with parents before their children. */
  depthOrder(entities: Iterable<Entity>): Entity[] {
    const size = requestHandles(entities);
    return takeHandles(go().depthOrder(this.link.id, size));
  }

  /**
   * Gives every entity that has `local` the component `world`, holding its 2D transform composed with those of its
   * ancestors. It redoes only what changed, outside history.
   *
   * Both need float fields `x` and `y`, and may have `rotation` in radians, and `scaleX` and `scaleY` or else `scale`.
   * `world` may also have `a`, `b`, `c` and `d`: the exact matrix, as a canvas's `setTransform` takes it.
   */
  propagate(local: Component, world: Component): void {
    const [from, to] = [this.link.bind(local), this.link.bind(world)];
    ok(go().propagate(from.id, to.id));
  }
}
