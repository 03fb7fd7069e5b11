// Routes a batch of changes to the hooks that it concerns, at a cost that follows the batch.
import type { Changes } from "../history/changes.ts";
import type { Entity } from "../schema/field-type.ts";
import { Parent } from "../world/graph.ts";
import type { World } from "../world/world.ts";

/**
 * What can change about an entity. `members` is gaining or losing a component or an edge, and `values` is a write to
 * one that stays. `place` is its parent or position, and `batch` is anything at all.
 */
type Aspect = "batch" | "life" | "place" | "children" | "members" | "values";

/** An aspect, of one type or any, for one entity or any. */
export type Topic = readonly [channel: string, entity: Entity];

/** Stands for every entity. */
export const ANY = -1;
/** Stands for the parent of the roots. */
export const ROOT = 0;

const channelOf = (aspect: Aspect, type?: string) => (type === undefined ? aspect : `${aspect} ${type}`);

export const topic = (aspect: Aspect, entity: Entity, type?: string): Topic => [channelOf(aspect, type), entity];

export type Wake = () => void;

/** The hooks of one world, by topic. */
export class Topics {
  readonly #channels = new Map<string, Map<Entity, Set<Wake>>>();
  /** Where each entity was in the tree, which a batch does not say. Made when children are first watched. */
  #parents: Map<Entity, Entity> | undefined;

  constructor(readonly world: World) {}

  add([name, entity]: Topic, wake: Wake): void {
    const channel = this.#channels.get(name) ?? new Map<Entity, Set<Wake>>();
    this.#channels.set(name, channel.set(entity, (channel.get(entity) ?? new Set<Wake>()).add(wake)));
    if (name === "children" && !this.#parents) this.#readTree();
  }

  delete([name, entity]: Topic, wake: Wake): void {
    const channel = this.#channels.get(name);
    const wakes = channel?.get(entity);
    if (wakes?.delete(wake) && wakes.size === 0) channel?.delete(entity);
    if (channel?.size === 0) this.#channels.delete(name);
  }

  /** Follows the world's content being replaced. */
  reload(): void {
    if (this.#parents) this.#readTree();
  }

  #readTree(): void {
    const parents = new Map<Entity, Entity>();
    const parent = this.world.field(Parent, "entity");
    for (const e of this.world.query(Parent).entities()) parents.set(e, parent.get(e) ?? ROOT);
    this.#parents = parents;
  }

  /** The hooks whose results a batch may have changed. */
  concerned(changes: Changes): Set<Wake> {
    const found = new Set<Wake>();
    const touch = (entities: readonly Entity[], aspect: Aspect, type?: string) => {
      const channel = entities.length > 0 && this.#channels.get(channelOf(aspect, type));
      if (!channel) return;
      for (const wake of channel.get(ANY) ?? []) found.add(wake);
      if (channel.size === 1 && channel.has(ANY)) return;
      for (const e of entities) {
        const wakes = channel.get(e);
        if (wakes) for (const wake of wakes) found.add(wake);
      }
    };

    touch([ANY], "batch");
    touch(changes.spawned, "life");
    touch(changes.despawned, "life");
    touch(changes.reparented, "place");
    touch(changes.reparented, "values", Parent.name);
    touch(this.#parentsLeftAndJoined(changes), "children");
    for (const type of changes.types.length > 0 ? this.world.types() : []) {
      if (!changes.types.includes(type.name)) continue;
      if (type.kind === "component") {
        for (const entities of [changes.attached(type), changes.detached(type)]) {
          touch(entities, "members", type.name);
          touch(entities, "members");
        }
        touch(changes.changed(type), "values", type.name);
      } else if (type.kind === "relation") {
        const ends = changes.related(type).flatMap(({ from, to }) => [from, to]);
        touch(ends, "members", type.name);
      }
    }
    return found;
  }

  #parentsLeftAndJoined({ reparented, despawned }: Changes): Entity[] {
    const parents = this.#parents;
    if (!parents) return [];
    const found = new Set<Entity>();
    for (const e of [...despawned, ...reparented]) {
      const before = parents.get(e);
      if (before !== undefined) found.add(before);
      if (this.world.has(e, Parent)) {
        const now = this.world.parentOf(e) ?? ROOT;
        parents.set(e, now);
        found.add(now);
      } else parents.delete(e);
    }
    return [...found];
  }
}
