/** The middle value. */
export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** Formats a measurement with three significant digits, which is all that it has. */
export function figure(value: number): string {
  return value.toLocaleString("en", { maximumSignificantDigits: 3 });
}

/** Formats a count. */
export function count(value: number): string {
  return value.toLocaleString("en");
}

/** The word printed beside a target. */
export function verdict(met: boolean): string {
  return met ? "met" : "MISSED";
}

/** The first line of an error's message, without the driver's prefix. */
export function reason(error: unknown): string {
  return (error as Error).message.split("\n")[0].replace(/^\w+\.evaluate\w*: (Error: )?/, "");
}
