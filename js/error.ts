import type { ERROR_CODES } from "./constants.ts";

/** What kind of thing went wrong. */
export type ErrorCode = (typeof ERROR_CODES)[number];

/** A refused call, which has changed nothing. */
export class PlinthError extends Error {
  /** The class's name, which survives minifying. */
  override readonly name = "PlinthError";
  /** What kind of thing went wrong. */
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: { cause?: unknown }) {
    super(message, options);
    this.code = code;
  }
}

export const badValue = (message: string): PlinthError => new PlinthError("bad-value", message);

/** The error for a value of the wrong type. It runs none of the value's own code. */
export function expected(wanted: string, value: unknown): PlinthError {
  const type = typeof value;
  const found =
    type === "string"
      ? JSON.stringify((value as string).slice(0, 40))
      : type === "number" || type === "boolean" || value == null
        ? value
        : Array.isArray(value) || ArrayBuffer.isView(value)
          ? `an array of ${(value as unknown[]).length}`
          : type === "object"
            ? "an object"
            : `a ${type}`;
  return badValue(`expected ${wanted}, found ${found}`);
}

/** Puts the place where an error of ours arose in front of its message. */
export function within(place: string, error: unknown): unknown {
  return error instanceof PlinthError ? new PlinthError(error.code, `${place}: ${error.message}`) : error;
}

/** Returns a count, an index or a version, which must be a whole number from zero to `most`. */
export function whole(value: number, most = Number.MAX_SAFE_INTEGER): number {
  if (Number.isInteger(value) && value >= 0 && value <= most) return value;
  throw expected(`a whole number from 0 to ${most}`, value);
}

export function callable<F>(value: F): F {
  if (typeof value === "function") return value;
  throw expected("a function", value);
}

/** Reports as uncaught an error that has no caller to be thrown to. */
export function report(error: unknown): void {
  (globalThis.reportError ?? console.error)(error);
}
