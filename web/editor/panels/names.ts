// What the panels call entities.
import type { Entity, Value, World } from "plinth-ecs";
import { Label, Layer, Shape, TiledMap } from "plinth-ecs/tiled";

export type LayerKind = Value<typeof Layer.fields>["kind"];
export type Kind = LayerKind | Value<typeof Shape.fields>["kind"] | "map" | "entity";

export const KIND_NAMES: Record<Kind, string> = {
  map: "Map",
  tiles: "Tile layer",
  objects: "Object layer",
  image: "Image layer",
  group: "Group",
  rectangle: "Rectangle",
  ellipse: "Ellipse",
  point: "Point",
  polygon: "Polygon",
  polyline: "Polyline",
  text: "Text",
  tile: "Tile",
  entity: "Entity",
};

export const kindOf = (world: World, e: Entity): Kind =>
  world.field(Shape, "kind").get(e) ?? world.field(Layer, "kind").get(e) ?? (world.has(e, TiledMap) ? "map" : "entity");

/** An entity's name, or else its class, or else its kind. */
export function nameOf(world: World, e: Entity): string {
  const label = world.get(e, Label);
  return label?.name || label?.class || KIND_NAMES[kindOf(world, e)];
}

/** As in "2,000". One format serves every call, as `toLocaleString` is slow. */
export const inDigits: (count: number) => string = new Intl.NumberFormat("en").format;

/** As in "1 value" and "2,000 values". */
export const counted = (count: number, noun: string): string => `${inDigits(count)} ${noun}${count === 1 ? "" : "s"}`;

/** The name of one entity, or the number of several. */
export const describe = (world: World, entities: ArrayLike<Entity>): string =>
  entities.length === 1 ? nameOf(world, entities[0]) : counted(entities.length, "item");
