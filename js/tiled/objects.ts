// An object, from Tiled's JSON to components and back, and what an instance takes from its template.
import type { Value } from "plinth-ecs";
import { flag, number, type Source, source, sources, unsigned } from "./check.ts";
import type { Label, Placement, Shape, Text, Visibility } from "./components.ts";
import { OBJECT_LABEL, PLACEMENT, restAfter, TEXT, VISIBILITY } from "./fields.ts";
import { overlay, PROPERTY_KEYS, readProperties } from "./properties.ts";

/** Everything about an object but its id and its template. */
export interface ObjectParts {
  label: Value<typeof Label.fields> | undefined;
  visibility: Value<typeof Visibility.fields> | undefined;
  placement: Value<typeof Placement.fields> | undefined;
  shape: { kind: Value<typeof Shape.fields>["kind"]; gid: number; points: ArrayLike<number> } | undefined;
  text: Value<typeof Text.fields> | undefined;
  properties: Source[];
  kept: Source | undefined;
}

/** The keys that give an object its outline. An instance has one of them, or else its template's. */
const OUTLINES = ["ellipse", "point", "capsule", "polygon", "polyline", "text"];
const IDLE_WHEN_EMPTY = new Set(["name", "type", "class", "gid", ...OUTLINES]);
const NONE: never[] = [];

const rest = restAfter(
  OBJECT_LABEL.keys,
  VISIBILITY.keys,
  PLACEMENT.keys,
  PROPERTY_KEYS,
  OUTLINES.filter((key) => key !== "capsule"),
  ["id", "class", "gid", "template"],
);
const textRest = restAfter(TEXT.keys);

function readShape({ gid = 0, polygon, polyline, text, ellipse = false, point = false }: Source): ObjectParts["shape"] {
  if (unsigned("gid", gid)) return { kind: "tile", gid: gid as number, points: NONE };
  if (polygon !== undefined || polyline !== undefined) {
    const kind = polygon === undefined ? "polyline" : "polygon";
    const points = sources(kind, polygon ?? polyline).flatMap(({ x, y }) => [number("x", x), number("y", y)]);
    return { kind, gid: 0, points };
  }
  const plain = flag("ellipse", ellipse) ? "ellipse" : flag("point", point) ? "point" : "rectangle";
  return { kind: text === undefined ? plain : "text", gid: 0, points: NONE };
}

/** Reads and checks an object of the file `from`. */
export function readObject(object: Source, from: string): ObjectParts {
  const text = object.text === undefined ? undefined : source("text", object.text);
  const style = text && textRest(text);
  return {
    label: OBJECT_LABEL.read(object.class && !object.type ? { name: object.name, type: object.class } : object),
    visibility: VISIBILITY.read(object),
    placement: PLACEMENT.read(object),
    shape: readShape(object),
    text: text && TEXT.read(text),
    properties: object.properties === undefined ? NONE : readProperties(object, from),
    kept: style ? { ...rest(object), text: style } : rest(object),
  };
}

/** An object in full, without its id. */
export function writeObject({ label, visibility, placement, shape, text, properties, kept }: ObjectParts): Source {
  const { text: style, capsule, ...others } = kept ?? {};
  const object = PLACEMENT.write(placement, VISIBILITY.write(visibility, OBJECT_LABEL.write(label, others)));
  const { kind = "rectangle", gid = 0, points = NONE } = shape ?? {};
  if (kind === "tile") object.gid = gid;
  else if (kind === "text") object.text = TEXT.write(text, { ...(style as Source) });
  else if (kind === "polygon" || kind === "polyline") {
    const pointAt = (_: unknown, i: number) => ({ x: number("x", points[2 * i]), y: number("y", points[2 * i + 1]) });
    object[kind] = Array.from({ length: Math.ceil(points.length / 2) }, pointAt);
  } else if (kind !== "rectangle") object[kind] = true;
  else if (capsule) object.capsule = true;
  if (properties.length > 0) object.properties = properties;
  return object;
}

const hasSize = ({ width, height }: Source) => Number(width) > 0 && Number(height) > 0;
const hasOutline = (object: Source) => OUTLINES.some((key) => object[key]);

/** An instance with its template's values filled in. As in Tiled, an empty name, class, size or gid overrides nothing. */
export function inherit(template: Source, instance: Source): Source {
  // A copy made by spreading is several times slower to add to.
  const object: Source = Object.assign({}, template);
  const [resized, reshaped] = [hasSize(instance), hasOutline(instance)];
  if (reshaped) for (const key of OUTLINES) delete object[key];
  for (const key in instance) {
    const value = instance[key];
    const empty = key === "width" || key === "height" ? !resized : !value && IDLE_WHEN_EMPTY.has(key);
    if (!empty) object[key === "class" && !instance.type ? "type" : key] = value;
  }
  object.properties = overlay(sources("properties", template.properties), readProperties(instance, ""));
  return object;
}

const same = (a: unknown, b: unknown) => a === b || JSON.stringify(a) === JSON.stringify(b);

/** What an instance had of its own in its file. */
export interface Overrides {
  keys: string[];
  properties: readonly string[];
}

/**
 * The fields in which a full object differs from its template, or which it overrode already. Gives `undefined` if
 * Tiled would make another object of them, as when a name or a property of the template has been removed.
 */
export function difference(template: Source, object: Source, overrides: Overrides): Source | undefined {
  const { properties, ...fields } = object;
  const instance: Source = { x: object.x, y: object.y };
  for (const [key, value] of Object.entries(fields)) {
    if (overrides.keys.includes(key) || !same(value, template[key])) instance[key] = value;
  }
  if ("width" in instance || "height" in instance)
    Object.assign(instance, { width: object.width, height: object.height });

  const inherited = new Map(sources("properties", template.properties).map((property) => [property.name, property]));
  const all = sources("properties", properties);
  const own = all.filter(({ name, type, value, propertytype }) => {
    const base = inherited.get(name);
    const differs = !base || !same([type, value, propertytype], [base.type, base.value, base.propertytype]);
    return differs || overrides.properties.includes(name as string);
  });
  for (const { name } of all) inherited.delete(name);

  const result = inherit(template, instance);
  const keys = ["name", "type", "width", "height", "gid", ...OUTLINES];
  if (inherited.size > 0 || keys.some((key) => !same(result[key], object[key]))) return undefined;
  return own.length > 0 ? { ...instance, properties: own } : instance;
}
