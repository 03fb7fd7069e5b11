// Checks the user's values and writes them to the request, in the encoding of package schema.
import { CLASSES, KIND_BOOL, KIND_ENTITY, KIND_ENUM, KIND_JSON, KIND_STRING, MAX_JSON_DEPTH } from "../constants.ts";
import { expected, PlinthError, within } from "../error.ts";
import { heap } from "../module/instance.ts";
import {
  claim,
  closeSized,
  openSized,
  rewind,
  writeByte,
  writeBytes,
  writeFloat,
  writeText,
  writeWord,
  written,
} from "../module/request.ts";
import { isPlain, record, type Shape } from "./definition.ts";
import type { FieldType } from "./field-type.ts";
import { holds, type Scalar, writeNumber } from "./scalars.ts";

export function writeValue(type: FieldType, value: unknown): void {
  const { scalar } = type;
  if (scalar === undefined) {
    writeOther(type, value);
    return;
  }
  if (!holds(scalar, value)) throw expected(type.kind, value);
  const at = claim(scalar.size);
  writeNumber(heap, at, scalar, value);
}

function writeOther(type: FieldType, value: unknown): void {
  switch (type.code) {
    case KIND_BOOL:
      if (typeof value !== "boolean") throw expected("true or false", value);
      writeByte(+value);
      break;
    case KIND_ENUM: {
      const index = (type.members as unknown[]).indexOf(value);
      if (index < 0) throw expected(`one of ${type.members?.join(", ")}`, value);
      writeByte(index);
      writeByte(index >> 8);
      break;
    }
    case KIND_ENTITY:
      if (value !== null && (typeof value !== "number" || value === 0)) throw expected("an entity or null", value);
      writeFloat((value as number | null) ?? 0);
      break;
    case KIND_STRING:
      writeText(value);
      break;
    case KIND_JSON:
      writeText(jsonText(value, 0));
      break;
    default: {
      const { length } = listOf(value, type.length);
      if (!type.length) writeWord(length);
      writeElements(type.element as FieldType, value as unknown[], length);
    }
  }
}

/** Returns an array or a typed array, which must have `length` elements if that is given. */
export function listOf(value: unknown, length?: number): ArrayLike<unknown> {
  const list = value as ArrayLike<unknown>;
  const isList = Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);
  if (isList && (length ?? list.length) === list.length) return list;
  throw expected(length === undefined ? "an array" : `an array of ${length}`, value);
}

export function writeElements(type: FieldType, values: ArrayLike<unknown>, length: number): void {
  if (type.scalar && values instanceof type.scalar.List) writeBytes(values);
  else for (let i = 0; i < length; i++) writeValue(type, values[i]);
}

/** JSON.stringify, but it keeps -0 and refuses what that would drop or change. */
export function jsonText(value: unknown, depth: number): string {
  if (depth > MAX_JSON_DEPTH)
    throw new PlinthError("limit", `JSON nests at most ${MAX_JSON_DEPTH} deep, and has no cycles`);
  if (Array.isArray(value)) return `[${Array.from(value, (item) => jsonText(item, depth + 1))}]`;
  if (Object.is(value, -0)) return "-0";
  if (value === null || typeof value === "string" || typeof value === "boolean" || Number.isFinite(value)) {
    return JSON.stringify(value);
  }
  if (typeof value !== "object" || !isPlain(value)) throw expected("a JSON value", value);
  return `{${Object.entries(value).map(([key, item]) => `${JSON.stringify(key)}:${jsonText(item, depth + 1)}`)}}`;
}

export function writeField(shape: Shape, index: number, value: unknown): void {
  try {
    writeValue(shape.types[index], value);
  } catch (error) {
    throw within(`${shape.name}.${shape.names[index]}`, error);
  }
}

/** Writes every field, with defaults for those left out. */
export function writeRecord(shape: Shape, value: unknown): void {
  const start = written();
  if (!shape.numbers || !writeNumbers(shape, shape.numbers, value as Record<string, unknown>)) {
    rewind(start);
    writeAnyRecord(shape, value);
  }
}

/** The usual record: all numbers, all given, in order, which for…in reads without a lookup. */
function writeNumbers({ names, size }: Shape, numbers: Scalar[], given: Record<string, unknown>): boolean {
  let at = claim(size);
  let next = 0;
  for (const name in given) {
    if (next === names.length || name !== names[next]) return false;
    const value = given[name];
    const scalar = numbers[next++];
    if (!holds(scalar, value)) return false;
    writeNumber(heap, at, scalar, value);
    at += scalar.size;
  }
  return next === names.length && (next > 0 || given === undefined);
}

function writeAnyRecord(shape: Shape, value: unknown): void {
  const values = shape.types.map((type) => type.defaultValue);
  if (value !== undefined) {
    const given = fieldsOf(shape, value);
    for (const name in given) values[shape.indexOf(name)] = given[name];
  }
  for (let i = 0; i < values.length; i++) writeField(shape, i, values[i]);
}

function fieldsOf(shape: Shape, value: unknown): Record<string, unknown> {
  try {
    return record(value);
  } catch (error) {
    throw within(shape.name, error);
  }
}

/** Writes the position and the value of each field that is given. */
export function writeUpdate(shape: Shape, value: unknown): void {
  const given = value as Record<string, unknown>;
  const start = written();
  if (typeof value !== "object" || Array.isArray(value)) fieldsOf(shape, value);
  for (const name in given) {
    const index = shape.indexOf(name);
    writeWord(index);
    writeField(shape, index, given[name]);
  }
  if (written() === start) fieldsOf(shape, value);
}

/** Writes a count and, for each field that is given, its position and its `n` values, sized. */
export function writeColumns(shape: Shape, columns: object | undefined, n: number): void {
  const entries = Object.entries(columns ?? {});
  writeWord(entries.length);
  for (const [name, values] of entries) {
    const index = shape.indexOf(name);
    writeWord(index);
    const opened = openSized();
    try {
      writeElements(shape.types[index], listOf(values, n), n);
    } catch (error) {
      throw within(`${shape.name}.${name}`, error);
    }
    closeSized(opened);
  }
}

export function writeDefinition(shape: Shape): void {
  writeByte(CLASSES.indexOf(shape.kind));
  writeByte(shape.bits);
  writeText(shape.name);
  writeWord(shape.version);
  writeWord(shape.names.length);
  shape.types.forEach((type, index) => {
    writeText(shape.names[index]);
    writeType(type);
    const opened = openSized();
    writeField(shape, index, type.defaultValue);
    closeSized(opened);
    writeText(type.hints === undefined ? "" : jsonText(type.hints, 0));
  });
}

function writeType({ code, members, length, element }: FieldType): void {
  writeByte(code);
  if (members) {
    writeWord(members.length);
    members.forEach(writeText);
  }
  if (length) writeWord(length);
  if (element) writeType(element);
}
