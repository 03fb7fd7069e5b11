// Custom properties, and the object references at any depth inside them.
import type { Entity, Input, Json, Value } from "plinth-ecs";
import * as check from "./check.ts";
import { deeper, isSource, type Source, sources, within } from "./check.ts";
import type { Properties, Property } from "./components.ts";
import { resolve } from "./paths.ts";

/** A member of a class that TMX declares to be an object reference. JSON has a bare number there. */
export class ObjectMember {
  constructor(readonly id: unknown) {}

  toJSON(): unknown {
    return this.id;
  }
}

/** The keys that hold an owner's properties. */
export const PROPERTY_KEYS = ["properties", "propertytypes"];

const VALUE_CHECKS = new Map<unknown, (name: string, value: unknown) => unknown>([
  ["string", check.text],
  ["color", check.text],
  ["file", check.text],
  ["int", check.number],
  ["float", check.number],
  ["bool", check.flag],
  ["object", check.unsigned],
  ["class", check.source],
  ["list", sources],
]);

/** An unknown type may be a later Tiled's, and is kept. A known one in another spelling would be misread. */
function refuseMisspelt(type: string): void {
  const meant = type.normalize("NFKC").toLowerCase().replace(/\W/g, "");
  if (VALUE_CHECKS.has(meant)) throw check.unexpected("type", `"${meant}"`, type);
}

/** Copies a property or a list's item, and hands `change` it and every item inside, and `member` every member. */
function rewrite(item: Source, change: (item: Source) => Source, member: (value: unknown) => unknown): Source {
  const inItem = (item: Source, depth: number): Source => {
    const nests = item.type === "class" || item.type === "list";
    return change(nests ? { ...item, value: inValue(item.value, depth) } : item);
  };
  const inValue = (given: unknown, outer: number): unknown => {
    const [value, depth] = [member(given), deeper(outer)];
    if (value !== given) return value;
    if (Array.isArray(value)) return value.map((item) => (isSource(item) ? inItem(item, depth) : item));
    if (!isSource(value) || value instanceof ObjectMember) return value;
    return Object.fromEntries(Object.entries(value).map(([name, held]) => [name, inValue(held, depth)]));
  };
  return inItem(item, 0);
}

const finite = (value: unknown) => (typeof value === "number" ? check.number("a member", value) : value);

/** The checked properties of something in the file `from`, with their paths made relative to the map. */
export function readProperties({ properties, propertytypes }: Source, from: string): Source[] {
  if (properties === undefined) return [];
  // Before Tiled 1.2 they were an object, with the types in another.
  const list = isSource(properties)
    ? Object.entries(properties).map(([name, value]) => ({ name, type: (propertytypes as Source)?.[name], value }))
    : sources("properties", properties);
  const checked = (item: Source): Source => {
    const type = check.text("type", item.type ?? (typeof item.value === "string" ? "string" : undefined));
    if (!VALUE_CHECKS.has(type)) refuseMisspelt(type);
    const value = VALUE_CHECKS.get(type)?.("value", item.value) ?? item.value ?? null;
    return { ...item, type, value: type === "file" ? resolve(from, value as string) : value };
  };
  return list.map((property) => {
    const name = check.text("a property's name", property.name);
    try {
      return rewrite(property, checked, finite);
    } catch (error) {
      throw within(`property "${name}"`, error);
    }
  });
}

/** The component for checked properties. A reference to no known object keeps its id, to be written back. */
export function linkProperties(
  list: Source[],
  entityOf: (id: number) => Entity | undefined,
): Input<typeof Properties.fields> {
  const targets: [Entity | null][] = [];
  const link = (id: unknown) => {
    const entity = entityOf(id as number) ?? null;
    const target = targets.push([entity]) - 1;
    return entity || !id ? { target } : { target, value: id };
  };
  const linked = (item: Source) => {
    if (item.type !== "object") return item;
    const { value, ...rest } = item;
    return Object.assign(rest, link(value));
  };
  const member = (value: unknown) => (value instanceof ObjectMember ? { $object: link(value.id) } : value);
  return { values: list.map((property) => rewrite(property, linked, member) as Json), targets };
}

/** The properties as Tiled has them. `idOf` gets each reference's entity, or else the id that it was read with. */
export function unlinkProperties(
  { values, targets }: Value<typeof Properties.fields>,
  idOf: (entity: Entity | null, unresolved: number) => number,
): Source[] {
  const id = ({ target, value }: Partial<Property>) => idOf(targets[target ?? -1]?.[0] ?? null, Number(value) || 0);
  const unlinked = (item: Source) => {
    if (item.type !== "object") return item;
    const { target: _, ...rest } = item;
    return Object.assign(rest, { value: id(item) });
  };
  const member = (value: unknown) => (isSource(value) && isSource(value.$object) ? id(value.$object) : value);
  return sources("Properties.values", values).map((property) => rewrite(property, unlinked, member));
}

/** The properties of `base`, with those of `over` added or in their place. */
export function overlay(base: Source[], over: Source[]): Source[] {
  if (base.length === 0) return over;
  return [...new Map([...base, ...over].map((property) => [property.name, property])).values()];
}
