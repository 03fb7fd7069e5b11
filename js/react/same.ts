import { isPlain } from "../schema/definition.ts";

const isObject = (value: unknown): value is object => Object(value) === value;

/** The content of an array, typed array, set, map or plain object. */
function itemsOf(value: object): ArrayLike<unknown> | undefined {
  if (Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value)) return value as ArrayLike<unknown>;
  if (value instanceof Set || value instanceof Map) return [...value];
  return typeof value === "object" && isPlain(value) ? Object.entries(value).flat() : undefined;
}

/** Whether two values have equal content. `opaque` is the answer for two of one class that cannot be seen into. */
export function same(a: unknown, b: unknown, opaque: boolean, met = new Map<object, object>()): boolean {
  if (Object.is(a, b)) return true;
  if (!isObject(a) || !isObject(b) || Object.getPrototypeOf(a) !== Object.getPrototypeOf(b)) return false;
  // A cycle leads back to a pair that is already being compared.
  if (met.get(a) === b) return true;
  met.set(a, b);
  const [left, right] = [itemsOf(a), itemsOf(b)];
  if (!left || !right) return opaque;
  if (left.length !== right.length) return false;
  for (let i = 0; i < left.length; i++) {
    if (!Object.is(left[i], right[i]) && !same(left[i], right[i], opaque, met)) return false;
  }
  return true;
}
