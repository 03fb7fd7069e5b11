export const MiB = 1 << 20;

/** With FULL_SIZE set, worlds fill the real GiB, which takes minutes. Otherwise ballast leaves them this much. */
export const ROOM = process.env.FULL_SIZE ? 1024 * MiB : 24 * MiB;

/**
 * Ballast is a column that has room for this many rows and holds none. A field that it gains later is never written,
 * so the system gives it no pages.
 */
export const BALLAST_ROWS = 1024;

/** The length of the array of bytes that takes all but ROOM, when `live` bytes are in use. */
export const ballastWidth = (live) => Math.max(Math.floor((1024 * MiB - ROOM - live) / BALLAST_ROWS), 1);

/** Calls `add` with 0, 1, 2… until it throws, and returns the error and how many calls succeeded. */
export function untilRefused(add) {
  for (let count = 0; ; count++) {
    try {
      add(count);
    } catch (error) {
      return { count, error };
    }
  }
}

/** A text of 100 kB that differs for each `i`. */
export const longText = (i) => `${i}`.padEnd(100_000);
