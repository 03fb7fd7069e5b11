// How types and values are spelled in the JSON form of a scene.
import { KIND_ARRAY, KIND_F32, KIND_JSON, KINDS } from "../constants.ts";
import { badValue, expected, within } from "../error.ts";
import {
  type Component,
  component,
  type Definition,
  type Relation,
  record,
  relation,
  type Shape,
} from "../schema/definition.ts";
import { jsonText, listOf } from "../schema/encode.ts";
import { FieldType, type Json, t } from "../schema/field-type.ts";

const SPECIAL = ["NaN", "Infinity", "-Infinity", "-0"];

export function mapValues<From, To>(object: Record<string, From>, map: (value: From, key: string) => To) {
  // The copy has every key already, so assigning to `__proto__` sets no prototype.
  const mapped: Record<string, From | To> = { ...object };
  for (const key in mapped) mapped[key] = map(mapped[key] as From, key);
  return mapped as Record<string, To>;
}

/** Returns an object that has no keys but these, since a misspelled one would be lost in silence. */
export function only(value: unknown, ...keys: string[]): Record<string, unknown> {
  for (const key in record(value))
    if (!keys.includes(key)) throw badValue(`unknown key "${key}"; expected ${keys.join(", ")}`);
  return value as Record<string, unknown>;
}

function keysIn(value: unknown): number {
  let count = 0;
  if (Array.isArray(value)) for (const item of value) count += keysIn(item);
  else if (typeof value === "object") for (const key in value) count += 1 + keysIn(value[key as never]);
  return count;
}

/** Counts the keys in JSON text. Given a stack for the open objects, it refuses a key that one has twice. */
function scanKeys(text: string, objects?: Set<string>[]): number {
  let count = 0;
  for (let at = 0, quote = 0; at < text.length; at++) {
    const sign = text[at];
    if (sign === '"') for (quote = at++; text[at] !== '"';) at += text[at] === "\\" ? 2 : 1;
    else if (sign === "{") objects?.unshift(new Set());
    else if (sign === "}") objects?.shift();
    else if (sign === ":" && ++count && objects) {
      const key = JSON.parse(text.slice(quote, at));
      if (objects[0].has(key))
        throw badValue(`line ${text.slice(0, at).split("\n").length} gives the key "${key}" twice`);
      objects[0].add(key);
    }
  }
  return count;
}

/** JSON.parse, but it refuses a key that an object has twice, as after a merge, since the first value would be lost. */
export function parse(text: string): unknown {
  const parsed = JSON.parse(text);
  if (scanKeys(text) !== keysIn(parsed)) scanKeys(text, []);
  return parsed;
}

function spellNumber(x: number, single: boolean): Json {
  if (Object.is(x, -0)) return "-0";
  if (!Number.isFinite(x)) return `${x}`;
  // The fewest digits that come back as the same f32, so that 0.1 is not written as 0.10000000149011612.
  for (let digits = 6; single && x !== (x | 0); digits++) {
    const short = Number(x.toPrecision(digits));
    if (Math.fround(short) === x) return short;
  }
  return x;
}

const isEscaped = (value: unknown): value is { $json: string } => !!value && Object.hasOwn(value, "$json");

/** JSON.stringify would turn a -0 inside a `json` value into 0, so such a value is kept as its text. */
function spellJson(value: Json): Json {
  const text = jsonText(value, 0);
  return isEscaped(value) || text !== JSON.stringify(value) ? { $json: text } : value;
}

function spell({ code, scalar, element }: FieldType, value: unknown): Json {
  if (element) return Array.from(value as unknown[], (item) => spell(element, item));
  if (scalar) return spellNumber(value as number, code === KIND_F32);
  return code === KIND_JSON ? spellJson(value as Json) : (value as Json);
}

/** Undoes `spell`. What is wrong stays wrong, for the encoder to refuse. */
function read(type: FieldType, value: unknown): unknown {
  const { code, scalar, element } = type;
  if (element) return Array.isArray(value) ? value.map((item) => read(element, item)) : value;
  if (scalar) return SPECIAL.includes(value as string) ? Number(value) : value;
  return code === KIND_JSON && isEscaped(value) ? parse(`${only(value, "$json").$json}`) : value;
}

export const spellRecord = (shape: Shape, value: Record<string, unknown>): Json =>
  mapValues(value, (field, name) => spell(shape.types[shape.indexOf(name)], field));

export const readRecord = (shape: Shape, value: unknown): Record<string, unknown> =>
  mapValues(record(value), (field, name) => read(shape.types[shape.indexOf(name)], field));

function spellType({ kind, members, element, length }: FieldType): Json {
  if (members) return { enum: members };
  return element ? (length ? { array: spellType(element), length } : { list: spellType(element) }) : kind;
}

function readType(spelled: unknown): FieldType {
  if (typeof spelled === "string") {
    const code = KINDS.indexOf(spelled as never);
    if (code < 0 || code >= KIND_ARRAY || spelled === "enum") throw expected("a field type", spelled);
    return new FieldType(code);
  }
  const { enum: members, array, length, list } = record(spelled);
  only(spelled, ...(members ? ["enum"] : array ? ["array", "length"] : ["list"]));
  if (members) return t.enum(...(listOf(members) as string[]));
  return array ? t.array(readType(array), length as number) : t.list(readType(list));
}

export function spellDefinition({ kind, options, fields }: Definition): Json {
  return {
    kind,
    options: options as Json,
    fields: mapValues(fields, (type) => ({
      type: spellType(type),
      default: spell(type, type.defaultValue),
      ...(type.hints !== undefined && { meta: spellJson(type.hints) }),
    })),
  };
}

export function readDefinition(spelled: unknown, name: string): Component | Relation {
  try {
    const { kind = "component", options, fields = {} } = only(spelled, "kind", "options", "fields");
    if (kind !== "component" && kind !== "relation") throw expected('"component" or "relation"', kind);
    const types = mapValues(record(fields), (field) => {
      const given = only(field, "type", "default", "meta");
      let type = readType(given.type);
      if ("default" in given) type = type.default(read(type, given.default));
      return "meta" in given ? type.meta(read(t.json, given.meta) as Json) : type;
    });
    return (kind === "component" ? component : relation)(name, types, options as object);
  } catch (error) {
    throw within(`type ${name}`, error);
  }
}
