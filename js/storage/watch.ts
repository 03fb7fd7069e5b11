import { type Changes, type Component, type Definition, type Entity, Parent, Transient, type World } from "plinth-ecs";

/** How far up the tree to look for `Transient`. Past that a change counts, which costs only a comparison of bytes. */
const DEEPEST = 32;

/** What an autosave needs to hear. */
interface Watcher {
  /** A batch may have changed what `save` writes. */
  changed(): void;
  /** A step that spans frames is about to open, and all earlier changes have been told. */
  beginning(): void;
}

/** Tells a watcher of a world's document. Returns the function that stops this. */
export function watchDocument(world: World, watcher: Watcher): () => void {
  let types = new Map<string, Definition>();

  function typeNamed(name: string): Definition | undefined {
    if (!types.has(name)) types = new Map(world.types().map((type) => [type.name, type]));
    return types.get(name);
  }

  function isSaved(entity: Entity): boolean {
    let e: Entity | null | undefined = entity;
    for (let depth = 0; e && depth < DEEPEST; depth++, e = world.parentOf(e)) if (world.has(e, Transient)) return false;
    return true;
  }

  function matters(changes: Changes): boolean {
    if (changes.cause === "load") {
      types.clear();
      return true;
    }
    const untagged = new Set(changes.detached(Transient));
    if (changes.spawned.some(isSaved) || changes.despawned.some((e) => !untagged.has(e))) return true;
    // What is left of those two lists was never part of the document.
    const passing = new Set([...changes.spawned, ...changes.despawned]);
    const lasts = (e: Entity) => !passing.has(e);
    const counts = (e: Entity) => lasts(e) && isSaved(e);
    if (changes.reparented.some((e) => lasts(e) && !world.has(e, Transient))) return true;
    return changes.types.some((name) => {
      if (name === Parent.name) return false;
      const type = typeNamed(name) as Component | undefined;
      if (type?.kind !== "component") return true;
      const lists = [changes.changed(type), changes.attached(type), changes.detached(type)];
      if (name === Transient.name) return lists.some((list) => list.some(lasts));
      return type.options.save && lists.some((list) => list.some(counts));
    });
  }

  const { listeners } = world.link;
  const beforeBegin = () => {
    listeners.catchUp();
    watcher.beginning();
  };
  const unsubscribe = world.subscribe((changes) => matters(changes) && watcher.changed());
  listeners.beforeBegin.add(beforeBegin);
  return () => {
    listeners.beforeBegin.delete(beforeBegin);
    unsubscribe();
  };
}
