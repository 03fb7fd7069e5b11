// Carries a value over to another type.
import type { FieldType } from "plinth-ecs";
import { fits, formatNumber, isNumber, numberIn } from "../numbers.ts";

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

function asText(value: unknown, from: FieldType): string {
  if (typeof value === "number") return formatNumber(value, from.kind);
  return typeof value === "string" ? value : JSON.stringify(value);
}

/** A single value as one of another type, or `undefined` if it has no counterpart. */
function counterpart(value: unknown, from: FieldType, to: FieldType): unknown {
  if (from.kind === "entity" || to.kind === "entity") return from.kind === to.kind ? value : undefined;
  if (isNumber(to.kind)) {
    const number = typeof value === "string" ? numberIn(value) : typeof value === "boolean" ? +value : value;
    return typeof number === "number" && fits(to.kind, number) ? number : undefined;
  }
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
  const found = value === null && to.kind !== "json" ? undefined : counterpart(value, from, to);
  if (found === undefined) return { value: to.defaultValue, exact: isNothing(value) };
  const rounded =
    to.kind === "f32" && formatNumber(Math.fround(found as number), "f32") !== formatNumber(found as number, from.kind);
  return { value: found, exact: !rounded };
}

const isNothing = (value: unknown) => value === null || value === "";
