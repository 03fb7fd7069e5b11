// Checks on what a file holds, and the errors that name the place of a fault.
import { PlinthError } from "plinth-ecs";

/** An object of Tiled's JSON format, not yet checked. */
export type Source = Record<string, unknown>;

/** How deep elements, groups and property values may nest. */
export const MAX_DEPTH = 200;

const LONE_SURROGATE = /\p{Surrogate}/u;

export const broken = (message: string): PlinthError => new PlinthError("bad-value", message);

export const tooMuch = (message: string): PlinthError => new PlinthError("limit", message);

export function unexpected(name: string, wanted: string, value: unknown): PlinthError {
  if (value === undefined) return broken(`${name} is missing`);
  const found = typeof value === "string" ? JSON.stringify(value.slice(0, 40)) : value;
  const shown = Array.isArray(value) ? "an array" : isSource(value) ? "an object" : found;
  return broken(`${name} must be ${wanted}, not ${shown}`);
}

/** Puts a place in front of the message of an error of ours. */
export function within(place: string, error: unknown): unknown {
  return error instanceof PlinthError ? new PlinthError(error.code, `${place}: ${error.message}`) : error;
}

/** Runs `read`, and names the place in any error of ours. */
export function at<Result>(place: string, read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    throw within(place, error);
  }
}

export function deeper(depth: number): number {
  if (depth >= MAX_DEPTH) throw tooMuch(`a file may nest ${MAX_DEPTH} deep`);
  return depth + 1;
}

export const isSource = (value: unknown): value is Source =>
  typeof value === "object" && value !== null && !Array.isArray(value);

export function source(name: string, value: unknown): Source {
  if (isSource(value)) return value;
  throw unexpected(name, "an object", value);
}

/** A list of objects, which may be left out. */
export function sources(name: string, value: unknown = []): Source[] {
  if (!Array.isArray(value)) throw unexpected(name, "an array", value);
  for (const item of value) if (!isSource(item)) throw unexpected(`each of ${name}`, "an object", item);
  return value;
}

export function text(name: string, value: unknown): string {
  if (typeof value === "string" && !LONE_SURROGATE.test(value)) return value;
  throw unexpected(name, "a string of well-formed Unicode", value);
}

export function number(name: string, value: unknown): number {
  if (Number.isFinite(value)) return value as number;
  throw unexpected(name, "a number", value);
}

export function flag(name: string, value: unknown): boolean {
  if (typeof value === "boolean") return value;
  if (value === 0 || value === 1) return value === 1;
  throw unexpected(name, "true or false", value);
}

export function unsigned(name: string, value: unknown): number {
  if (typeof value === "number" && value >>> 0 === value) return value;
  throw unexpected(name, "a whole number from 0 to 4294967295", value);
}

export function signed(name: string, value: unknown): number {
  if (typeof value === "number" && (value | 0) === value) return value;
  throw unexpected(name, "a whole number of 32 bits", value);
}
