// Values of any field type: making, comparing and remapping them.
import assert from "node:assert/strict";

const LISTS = {
  i8: Int8Array,
  u8: Uint8Array,
  i16: Int16Array,
  u16: Uint16Array,
  i32: Int32Array,
  u32: Uint32Array,
  f32: Float32Array,
  f64: Float64Array,
};
const FLOATS = [-0, 0.1, -2.5, 1e30, 2 ** 53, 1e-40, Number.NaN, Infinity, -Infinity];
const TEXTS = ["", "a", "é", "\uFEFF🙂", '"\\\n\0', "a longer text ".repeat(30)];
const JSONS = [null, true, -0, 1.5, "", "\uD800", [], [1, [null]], { a: { b: "é" } }, { $json: "1" }];

/** The least and the greatest value of each kind of integer. */
export const RANGES = {
  i8: [-128, 127],
  u8: [0, 255],
  i16: [-32768, 32767],
  u16: [0, 65535],
  i32: [-(2 ** 31), 2 ** 31 - 1],
  u32: [0, 2 ** 32 - 1],
};

export const isNumber = (type) => type.kind in LISTS;
export const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([name, value]) => [name, change(value, name)]));

/** Elements as a field of that type gives them back. */
export const listOf = (element, elements) => (LISTS[element.kind] ?? Array).from(elements);

/** A value that a field of this type gives back unchanged. `entity` gives a living entity, or `undefined`. */
export function randomValue(type, random, entity) {
  const { kind, element } = type;
  if (element) {
    const all = Array.from({ length: type.length ?? random.below(4) }, () => randomValue(element, random, entity));
    return listOf(element, kind === "list" ? all.filter((value) => value !== null) : all);
  }
  if (RANGES[kind]) return random.chance(15) ? random.pick(RANGES[kind]) : random.below(20);
  if (isNumber(type)) return LISTS[kind].of(random.chance(15) ? random.pick(FLOATS) : random.below(40) / 2)[0];
  if (kind === "entity") return (random.chance(80) && entity()) || null;
  return random.pick({ bool: [true, false], string: TEXTS, json: JSONS, enum: type.members }[kind]);
}

/** A value that a field of this type must refuse with `bad-value`. */
export function wrongValue(type, random) {
  const { kind, element, length } = type;
  const wrong = [undefined, 1n, Symbol("s"), () => {}];
  if (element) wrong.push("ab", null, Array(length ?? 1).fill(wrongValue(element, random)));
  if (length) wrong.push(Array(length + 1).fill(element.defaultValue));
  if (isNumber(type)) wrong.push("1", null, true, [1]);
  if (RANGES[kind]) wrong.push(0.5, Number.NaN, RANGES[kind][0] - 1, RANGES[kind][1] + 1);
  const others = { bool: [0, null], string: [1, "\uD800"], enum: [0, "none"], json: [Number.NaN, [new Date(0)]] };
  return random.pick([...wrong, ...(others[kind] ?? [])]);
}

export const defaultsOf = (definition) => mapValues(definition.fields, (type) => type.defaultValue);

const refers = (type) => type.kind === "entity" || (!!type.element && refers(type.element));

/** Whether any field of the definition can name an entity. */
export const hasReferences = (definition) => Object.values(definition.fields).some(refers);

/** A value with each entity replaced, or the same object if none changes. Lists drop `null`. */
export function mapEntities(definition, value, replace) {
  let result = value;
  for (const name in value) {
    const type = definition.fields[name];
    if (!refers(type)) continue;
    const one = (e) => e && replace(e);
    const mapped = type.element ? value[name].map(one).filter((e) => e || type.length) : one(value[name]);
    if (!same(mapped, value[name])) result = { ...result, [name]: mapped };
  }
  return result;
}

/** Deep equality for plain data. It is many times quicker than that of `assert`. */
export function same(a, b) {
  if (Object.is(a, b)) return true;
  if (!a || !b || typeof a !== "object" || a.constructor !== b.constructor) return false;
  if (Array.isArray(a) || ArrayBuffer.isView(a)) return a.length === b.length && a.every((x, i) => same(x, b[i]));
  const names = Object.keys(a);
  return names.length === Object.keys(b).length && names.every((name) => name in b && same(a[name], b[name]));
}

/** Asserts deep equality. The rest of the arguments say what was compared. */
export function assertSame(actual, expected, ...what) {
  if (same(actual, expected)) return;
  try {
    assert.deepEqual(actual, expected);
  } catch (error) {
    throw new Error(`${what.join(" ")}: ${error.message}`);
  }
}

export const ascending = (handles) => [...handles].sort((a, b) => a - b);

/** Asserts that two lists hold the same entities, in any order. */
export const assertMembers = (actual, expected, ...what) => assertSame(ascending(actual), ascending(expected), ...what);
