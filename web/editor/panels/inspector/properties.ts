// Tiled's custom properties, by name.
import { type Entity, type FieldType, type Json, t, type World } from "plinth-ecs";
import { Properties, type Property, Shape } from "plinth-ecs/tiled";
import { equal, MIXED } from "../values.ts";

/** The types that a new property may have, each with the field type that edits it. */
export const PROPERTY_TYPES = new Map<string, FieldType>([
  ["string", t.string],
  ["int", t.i32],
  ["float", t.f64],
  ["bool", t.bool],
  ["color", t.string],
  ["file", t.string],
  ["object", t.entity],
]);

/** A property as the inspected entities have it. Its type or its value may be `MIXED`. */
export interface SharedProperty {
  name: string;
  type: string | typeof MIXED;
  value: unknown;
  /** How many have it. */
  count: number;
}

function read(world: World, e: Entity) {
  const { values = [], targets = [] } = world.get(e, Properties) ?? {};
  return { values: values as readonly Property[], targets };
}

export function sharedProperties(world: World, holders: Iterable<Entity>): SharedProperty[] {
  const byName = new Map<string, SharedProperty>();
  for (const e of holders) {
    const { values, targets } = read(world, e);
    for (const { name, type, target, value: own } of values) {
      const value = type === "object" ? (targets[target ?? -1]?.[0] ?? null) : own;
      const seen = byName.get(name) ?? { name, type, value, count: 0 };
      if (seen.type !== type) seen.type = MIXED;
      if (!equal(seen.value, value)) seen.value = MIXED;
      seen.count++;
      byName.set(name, seen);
    }
  }
  return [...byName.values()];
}

export const hasProperty = (world: World, e: Entity, name: string): boolean =>
  read(world, e).values.some((property) => property.name === name);

const isRecord = (value: unknown) => typeof value === "object" && value !== null && !Array.isArray(value);

/** Gives a property a value, and adds it if the entity has none of that name. */
export function setProperty(world: World, e: Entity, name: string, type: string, value: unknown): void {
  if (type === "class" && !isRecord(value)) throw new Error('Enter the members, as in {"speed": 2}.');
  if (type === "list" && !(Array.isArray(value) && value.every((item) => isRecord(item) && "type" in item))) {
    throw new Error('Enter the items, as in [{"type": "int", "value": 2}].');
  }
  let { values, targets } = read(world, e);
  const index = values.findIndex((property) => property.name === name);
  let property: Property = { ...values[index], name, type };
  if (type === "object") {
    if (value !== null && !world.has(value as Entity, Shape)) {
      throw new Error("A Tiled property can refer to an object, but not to a layer or the map.");
    }
    const target = property.target ?? targets.length;
    targets = targets.toSpliced(target, 1, [value as Entity | null]);
    // Its `value` would be the id of an object that the imported map did not have.
    const { value: _, ...rest } = property;
    property = { ...rest, target };
  } else property = { ...property, value: value as Json };
  values = index < 0 ? [...values, property] : values.with(index, property);
  world.attach(e, Properties, { values, targets });
}

export function renameProperty(world: World, e: Entity, from: string, name: string): void {
  const values = read(world, e).values.map((property) => (property.name === from ? { ...property, name } : property));
  world.set(e, Properties, { values });
}

export function removeProperty(world: World, e: Entity, name: string): void {
  const { values, targets } = read(world, e);
  const gone = values.find((property) => property.name === name);
  if (!gone) return;
  // Its place stays, since other properties hold positions in the list.
  const kept = targets.map((target, i) => (i === gone.target ? [null] : target));
  if (values.length === 1) world.detach(e, Properties);
  else world.set(e, Properties, { values: values.filter((property) => property !== gone), targets: kept });
}
