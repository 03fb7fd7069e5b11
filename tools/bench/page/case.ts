/** One library, set up to do one case's work. */
export interface Trial {
  /** Does the work once. This is all that is timed. An async function is awaited. */
  run(): unknown;
  /** Throws unless the world holds the right answer after this many calls of `run`. */
  check(runs: number): void;
}

/** Sets a library up with `n` entities. */
export type Entrant = (n: number) => Trial | Promise<Trial>;

/** A race. Every file in cases/ exports one as its default, and is found by its name. */
export interface Case {
  /** The work, in a line. */
  work: string;
  /** Plinth's speed over the fastest counted peer, at `size` entities. At other sizes it is half of this. */
  target: number;
  /** The number of entities at which the whole target applies: 100,000 unless given. */
  size?: number;
  /** Whether a run's time is divided among the entities, or is that of one operation. */
  per: "entity" | "op";
  plinth: Entrant;
  peers: Record<string, Entrant>;
  /** Peers that do less work than the case asks. They are printed, but not counted. */
  uncounted?: Record<string, Entrant>;
}

/** Throws unless an entrant's answer is the expected one. */
export function expectEqual(what: string, actual: unknown, expected: unknown): void {
  if (actual !== expected) throw new Error(`wrong answer: ${what} is ${actual}, not ${expected}`);
}

/** Throws unless two lists have the same members, each once, in any order. */
export function expectMembers<T>(what: string, actual: Iterable<T>, expected: readonly T[]): void {
  const members = [...actual];
  const found = new Set(members);
  expectEqual(`the length of ${what}`, members.length, expected.length);
  expectEqual(`the number missing from ${what}`, expected.filter((member) => !found.has(member)).length, 0);
}
