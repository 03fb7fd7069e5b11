// Carries a value over to another type.
import type { FieldType } from "plinth-ecs";
import { fits, formatNumber, isInteger, isNumber, numberIn } from "../numbers.ts";
import { equal } from "../values.ts";

/** The nearest value of the new type, and whether it says all that the old one did. */
export interface Converted {
  value: unknown;
  exact: boolean;
}

/** Whether two types hold the same values, whatever their defaults and hints. */
export const holdsSame = (a?: FieldType, b?: FieldType): boolean =>
  a === b ||
  (a?.kind === b?.kind &&
    a?.length === b?.length &&
    JSON.stringify(a?.members) === JSON.stringify(b?.members) &&
    holdsSame(a?.element, b?.element));

const isNothing = (value: unknown) => value === null || value === "";

const reset = (value: unknown, to: FieldType): Converted => ({ value: to.defaultValue, exact: isNothing(value) });

function toNumber(value: unknown, from: FieldType, to: FieldType): Converted {
  const number = typeof value === "string" ? numberIn(value) : typeof value === "boolean" ? +value : value;
  const overflowed = typeof value === "string" && !Number.isFinite(number);
  if (typeof number !== "number" || from.kind === "entity" || overflowed) return reset(value, to);
  const near = isInteger(to.kind) ? Math.round(number) : number;
  if (!fits(to.kind, near)) return reset(value, to);
  const stored = to.kind === "f32" ? Math.fround(near) : near;
  // An f32 that still reads as 0.1 has lost nothing that the user typed.
  return { value: near, exact: equal(stored, number) || formatNumber(stored, to.kind) === `${number}` };
}

function asText(value: unknown, from: FieldType): string {
  if (typeof value === "number") return formatNumber(value, from.kind);
  return typeof value === "string" ? value : JSON.stringify(value);
}

/** A single value as one of a type other than a number, or `undefined` if it has no counterpart. */
function counterpart(value: unknown, from: FieldType, to: FieldType): unknown {
  if (from.kind === "entity" || to.kind === "entity") return from.kind === to.kind ? value : undefined;
  if (to.kind === "json") return typeof value === "number" && !Number.isFinite(value) ? undefined : value;
  const text = asText(value, from);
  if (to.kind === "bool") return ["true", "1"].includes(text) || (["false", "0"].includes(text) ? false : undefined);
  return !to.members || to.members.includes(text) ? text : undefined;
}

function convertAll(items: unknown[], from: FieldType, to: FieldType, element: FieldType): Converted {
  const converted = items.map((item) => convert(item, from, element));
  const values = converted.map(({ value }) => value);
  const exact = converted.every(({ exact }) => exact);
  const { length } = to;
  if (!length) return { value: element.kind === "entity" ? values.filter(Boolean) : values, exact };
  const value = Array.from({ length }, (_, i) => (i < values.length ? values[i] : element.defaultValue));
  return { value, exact: exact && values.length <= length };
}

export function convert(value: unknown, from: FieldType, to: FieldType): Converted {
  const items = from.element && Array.from(value as ArrayLike<unknown>);
  if (to.element) {
    const isJsonList = from.kind === "json" && Array.isArray(value);
    return convertAll(
      items ?? (isJsonList ? value : isNothing(value) ? [] : [value]),
      from.element ?? from,
      to,
      to.element,
    );
  }
  if (items) {
    const element = from.element as FieldType;
    if (to.kind === "json") return convertAll(items, element, to, to);
    if (items.length === 0) return { value: to.defaultValue, exact: true };
    const first = convert(items[0], element, to);
    return { value: first.value, exact: first.exact && items.length === 1 };
  }
  if (isNumber(to.kind)) return toNumber(value, from, to);
  const found = value === null && to.kind !== "json" ? undefined : counterpart(value, from, to);
  return found === undefined ? reset(value, to) : { value: found, exact: true };
}
