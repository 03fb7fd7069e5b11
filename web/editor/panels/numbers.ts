// Numbers as a user types and reads them.
import type { FieldKind, FieldType } from "plinth-ecs";

const INTEGER_RANGES: Partial<Record<FieldKind, readonly [number, number]>> = {
  i8: [-(2 ** 7), 2 ** 7 - 1],
  u8: [0, 2 ** 8 - 1],
  i16: [-(2 ** 15), 2 ** 15 - 1],
  u16: [0, 2 ** 16 - 1],
  i32: [-(2 ** 31), 2 ** 31 - 1],
  u32: [0, 2 ** 32 - 1],
};

export const isInteger = (kind: FieldKind): boolean => kind in INTEGER_RANGES;
export const isNumber = (kind: FieldKind): boolean => isInteger(kind) || kind === "f32" || kind === "f64";

export interface Range {
  min?: number;
  max?: number;
}

/** The range in a field's hints. They may come from a file, and be anything. */
export function rangeOf({ hints }: FieldType): Range {
  const { min, max } = Object(hints);
  return { ...(typeof min === "number" && { min }), ...(typeof max === "number" && { max }) };
}

/** Whether a field of this kind can hold the number, if only rounded. */
export function fits(kind: FieldKind, value: number): boolean {
  const range = INTEGER_RANGES[kind];
  if (range) return Number.isInteger(value) && value >= range[0] && value <= range[1];
  return kind === "f64" || Number.isFinite(Math.fround(value)) === Number.isFinite(value);
}

/** The number that a text spells in decimal, if it does. `Number` alone would take "" and "0x10". */
export function numberIn(text: string): number | undefined {
  return /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i.test(text.trim()) ? Number(text) : undefined;
}

/** Reads a typed number, or throws what is wrong with it. */
export function parseNumber(text: string, kind: FieldKind, range: Range = {}): number {
  const value = numberIn(text);
  if (value === undefined) throw new Error("Enter a number.");
  if (isInteger(kind) && !Number.isInteger(value)) throw new Error("Enter a whole number.");
  const [least, most] = INTEGER_RANGES[kind] ?? [-Infinity, Infinity];
  const [min, max] = [Math.max(least, range.min ?? least), Math.min(most, range.max ?? most)];
  if (value < min) throw new Error(`Enter at least ${min}.`);
  if (value > max) throw new Error(`Enter at most ${max}.`);
  if (!Number.isFinite(value) || !fits(kind, value)) throw new Error("That number is too large.");
  return value;
}

/** The fewest digits that give the same stored number, so that an `f32` shows 0.1 as 0.1. */
export function formatNumber(value: number, kind: FieldKind): string {
  for (let digits = 6; kind === "f32" && digits <= 9; digits++) {
    const short = Number(value.toPrecision(digits));
    if (Math.fround(short) === value) return `${short}`;
  }
  return `${value}`;
}
