// A program's own components, as the class properties through which they reach a game.
import { type Component, type Entity, type FieldType, Parent, Transient, type World } from "plinth-ecs";
import type { Source } from "./check.ts";
import {
  Chunk,
  Label,
  Layer,
  Picture,
  Placement,
  Properties,
  Shape,
  Text,
  TiledId,
  TiledInstance,
  TiledKept,
  TiledMap,
  TiledTemplates,
  Tileset,
  Visibility,
} from "./components.ts";

type IdOf = (entity: Entity | null) => number;

const RESERVED = new Set(
  [
    Parent,
    Transient,
    Chunk,
    Label,
    Layer,
    Picture,
    Placement,
    Properties,
    Shape,
    Text,
    TiledId,
    TiledInstance,
    TiledKept,
    TiledMap,
    TiledTemplates,
    Tileset,
    Visibility,
  ].map(({ name }) => name),
);

const TYPES: Record<string, string> = {
  bool: "bool",
  f32: "float",
  f64: "float",
  string: "string",
  enum: "string",
  json: "string",
  entity: "object",
  array: "list",
  list: "list",
};

function memberOf({ kind, element }: FieldType, value: unknown, idOf: IdOf): unknown {
  if (element) {
    const type = TYPES[element.kind] ?? "int";
    return Array.from(value as unknown[], (item) => ({ type, value: memberOf(element, item, idOf) }));
  }
  if (kind === "entity") return idOf(value as Entity | null);
  if (kind === "json") return JSON.stringify(value);
  // JSON has no infinity and no NaN.
  return typeof value === "number" && !Number.isFinite(value) ? String(value) : value;
}

/** Makes the function that gives a class property for each saved component of the program's that an entity has. */
export function classProperties(world: World, idOf: IdOf): (e: Entity) => Source[] {
  const own = world
    .types()
    .filter((type): type is Component => type.kind === "component" && type.options.save && !RESERVED.has(type.name));
  return (e) =>
    own
      .filter((type) => world.has(e, type))
      .map((type) => {
        const held = world.get(e, type) as Source;
        const members = Object.entries(type.fields).map(([name, field]) => [name, memberOf(field, held[name], idOf)]);
        return { name: type.name, type: "class", propertytype: type.name, value: Object.fromEntries(members) };
      });
}
