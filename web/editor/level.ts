// What the editor adds to a Tiled map's components, and the questions that every panel asks of the world.
import { component, type Entity, t, type World } from "plinth-ecs";
import { Layer, TiledMap, Visibility } from "plinth-ecs/tiled";

/** A selected object or layer. */
export const Selected = component("Selected", {}, { save: false });

/** An image file, kept in the level so that a scene is whole. `path` is as tilesets and layers spell it. */
export const Asset = component("Asset", { path: t.string, bytes: t.list(t.u8) });

/** The map. A level always has one. */
export const mapOf = (world: World): Entity => world.query(TiledMap).entities()[0];

export const selection = (world: World): Entity[] => world.query(Selected).entities();

/** Makes exactly these entities the selection. */
export function select(world: World, entities: Iterable<Entity>): void {
  const wanted = new Set(entities);
  for (const e of selection(world)) if (!wanted.delete(e)) world.detach(e, Selected);
  for (const e of wanted) world.attach(e, Selected);
}

/** The entity itself if it is a layer, or else the one that it lies in. */
export function layerOf(world: World, e: Entity | null | undefined): Entity | undefined {
  while (e && !world.has(e, Layer)) e = world.parentOf(e);
  return e ?? undefined;
}

/** Whether an entity and all above it are visible and unlocked. */
export function isEditable(world: World, e: Entity | null | undefined): boolean {
  for (; e; e = world.parentOf(e)) {
    const own = world.get(e, Visibility);
    if (own && (own.locked || !own.visible)) return false;
  }
  return true;
}
