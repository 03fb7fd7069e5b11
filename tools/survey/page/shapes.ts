// The worlds that the survey visits. Every entity has the components A, whose fields the shape gives, and B.

/** A field's type. An enum has `MOODS` as its members, and a list holds `i32`. */
export type Kind = "f32" | "f64" | "i32" | "u32" | "i16" | "u8" | "bool" | "enum" | "entity" | "string" | "list";

/** A component's fields. Each has the number `n`, which loops use. */
export type Fields = { n: Kind } & Record<string, Kind>;

/** A component's value. */
export type Value = { n: number } & Record<string, unknown>;

/** One kind of world. */
export interface Shape {
  fields: Fields;
  /** How many more component types there are. Each entity has three of them. */
  crowd?: number;
  /** Whether the query asks for two more components and excludes a third, which each only some entities have. */
  join?: boolean;
  /** Whether despawning and detaching have left the rows of A and B in unrelated orders. */
  churn?: boolean;
}

/** The members of every enum. */
export const MOODS = ["calm", "alert", "angry"] as const;

/** The fields of B. */
export const NARROW: Fields = { n: "f32", y: "f32" };

/** The shapes, by name. */
export const shapes: Record<string, Shape> = {
  narrow: { fields: NARROW },
  wide: { fields: { n: "f32", ...Object.fromEntries([..."abcdefghijklmopqrst"].map((name) => [name, "f32"])) } },
  integers: { fields: { n: "i32", small: "u8", short: "i16", mask: "u32", exact: "f64" } },
  choices: { fields: { n: "f64", on: "bool", mood: "enum", target: "entity" } },
  text: { fields: { n: "f32", name: "string", path: "list" } },
  crowd: { fields: NARROW, crowd: 200 },
  join: { fields: NARROW, join: true },
  churn: { fields: NARROW, churn: true },
};

/** Every `n` is below this. */
export const RANGE = 100;

function fieldValue(kind: Kind, seed: number, target: number | null): unknown {
  if (kind === "bool") return seed % 2 === 1;
  if (kind === "enum") return MOODS[seed % MOODS.length];
  if (kind === "entity") return target;
  if (kind === "string") return `Lantern ${seed}`;
  if (kind === "list") return [seed, 1, 2, 3];
  return kind[0] === "f" ? Math.fround(seed + 0.1) : seed;
}

/** A value that differs with the seed. An entity field names `target`. */
export function sample(fields: Fields, seed: number, target: number | null): Value {
  const n = seed % RANGE;
  const entries = Object.entries(fields).map(([name, kind]) => [name, name === "n" ? n : fieldValue(kind, n, target)]);
  return Object.fromEntries(entries);
}
