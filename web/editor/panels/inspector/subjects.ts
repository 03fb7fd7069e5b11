import type { Component, World } from "plinth-ecs";
import { TiledMap } from "plinth-ecs/tiled";
import { Selected } from "../../level.ts";

/** What the inspector is about: the selection, or else the map. With `type`, only those that have it. */
export function subjects(world: World, type?: Component) {
  const lead: Component = world.query(Selected).count() > 0 ? Selected : TiledMap;
  return type && type.name !== lead.name ? world.query(lead, type) : world.query(lead);
}
