/** Stands for the value of a field on which the selected entities differ. */
export const MIXED = Symbol("mixed");

/** Whether two values of a field have the same content. */
export function equal(a: unknown, b: unknown): boolean {
  if (a === b || Object.is(a, b)) return true;
  if (typeof a !== "object" || typeof b !== "object" || !a || !b || a.constructor !== b.constructor) return false;
  if (Array.isArray(a) || ArrayBuffer.isView(a)) {
    const [left, right] = [a as unknown[], b as unknown[]];
    return left.length === right.length && left.every((item, i) => equal(item, right[i]));
  }
  return equal(Object.entries(a), Object.entries(b));
}

/** The value that all the items have, or `MIXED`. It stops at the first that differs. */
export function shared<Item>(items: ArrayLike<Item>, read: (item: Item) => unknown): unknown {
  const first = read(items[0]);
  for (let i = 1; i < items.length; i++) if (!equal(first, read(items[i]))) return MIXED;
  return first;
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new Error('Enter JSON, such as 12, "text" or {"a": [true]}.');
  }
}
