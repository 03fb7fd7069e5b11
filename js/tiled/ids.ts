import type { Entity, World } from "plinth-ecs";
import { TiledId } from "./components.ts";

/**
 * Gives each entity an id of its own: the stored one, unless it has none or its original has that id. Fresh ids start
 * at `first` or later, and pass over the `reserved`. `next` is past all that were given.
 */
export function assignIds(world: World, entities: Entity[], first: unknown, reserved = new Set<number>()) {
  const [stored, owner] = [world.field(TiledId, "id"), world.field(TiledId, "owner")];
  const ids = new Map<Entity, number>();
  const taken = new Set<number>([0]);
  let next = Number.isInteger(first) ? Math.max(first as number, 1) : 1;
  const claim = (e: Entity) => {
    const id = stored.get(e) ?? 0;
    if (taken.has(id)) return;
    taken.add(id);
    ids.set(e, id);
    next = Math.max(next, id + 1);
  };
  for (const e of entities) if (owner.get(e) === e) claim(e);
  for (const e of entities) if (!ids.has(e) && !reserved.has(stored.get(e) ?? 0)) claim(e);
  for (const e of entities) {
    if (ids.has(e)) continue;
    while (reserved.has(next)) next++;
    ids.set(e, next++);
  }
  return { ids, next };
}
