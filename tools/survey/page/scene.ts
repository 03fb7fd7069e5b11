import { shuffled } from "../../bench/page/data.ts";
import { type Fields, NARROW, RANGE, type Shape, sample, type Value } from "./shapes.ts";
import type { Library, Types, Verbs } from "./verbs.ts";

/** How many entities a run of single calls visits. */
export const CALLS = 250;

/** Every entity's B. A loop takes `n` to `RANGE - 1 - n`, so values stay in range. */
export const MIRROR: Value = { n: RANGE - 1, y: 0 };

/** A world of some shape, whichever library holds it. */
export interface Scene extends Types<unknown> {
  do: Verbs;
  fields: Fields;
  /** A relation and an event with A's fields, and a local and a world transform. */
  Link: unknown;
  Happened: unknown;
  Local: unknown;
  Placed: unknown;
  entities: number[];
  /** The entities that the query should match. */
  matching: number[];
  /** A value of A for each `n`. */
  values: Value[];
  /** The next `CALLS` entities in a shuffled order. */
  pick(): number[];
}

/** Defines a shape's types in a library. The world has these entities already, or else is filled with `size`. */
export function createScene(library: Library, shape: Shape, size: number, filled?: Scene): Scene {
  const { fields, crowd = 0, join } = shape;
  const narrow = (name: string) => library.define(name, NARROW);
  const types = {
    A: library.define("A", fields),
    B: narrow("B"),
    also: join ? [narrow("C"), narrow("D")] : [],
    excluded: join ? [library.define("Hidden", {})] : [],
  };
  const Happened = library.define("Happened", fields, "event");
  const verbs = library.verbs(types, fields, Happened) as Verbs;
  const others = Array.from({ length: crowd }, (_, i) => library.define(`Other${i}`, {}));
  const { entities, matching } = filled ?? fill(verbs, types, others, shape, size);
  const order = shuffled(size).map((i) => entities[i]);
  let next = 0;
  return {
    ...types,
    do: verbs,
    fields,
    Happened,
    Link: library.define("Link", fields, "relation"),
    Local: library.define("Local", { x: "f32", y: "f32" }),
    Placed: library.define("Placed", { x: "f32", y: "f32" }),
    entities,
    matching,
    values: Array.from({ length: RANGE }, (_, n) => sample(fields, n, order[n])),
    pick: () => Array.from({ length: CALLS }, () => order[next++ % size]),
  };
}

function fill(verbs: Verbs, { B, also, excluded }: Types<unknown>, others: unknown[], shape: Shape, size: number) {
  const entities: number[] = [];
  const values = Array.from({ length: RANGE }, (_, n) => sample(shape.fields, n, null));
  const spawn = (i: number, target: number | null) =>
    verbs.spawn("target" in shape.fields ? { ...values[i % RANGE], target } : values[i % RANGE], MIRROR);
  for (let i = 0; i < size; i++) entities.push(spawn(i, entities[(i >> 3) - 1] ?? null));
  const order = shuffled(size);
  if (shape.churn) {
    const half = order.slice(0, size >> 1);
    for (const i of half) verbs.despawn(entities[i]);
    for (const i of half) entities[i] = spawn(i, null);
    for (const i of order) verbs.detach(entities[i], B);
    for (const i of order) verbs.attach(entities[i], B, MIRROR);
  }
  if (others.length > 0) {
    for (const [i, e] of entities.entries())
      for (const step of [0, 67, 134]) verbs.attach(e, others[(order[i] + step) % others.length]);
  }
  if (!shape.join) return { entities, matching: entities };
  const holds = [(lot: number) => lot % 4 > 0, (lot: number) => lot % 3 > 0, (lot: number) => lot % 5 === 0];
  for (const [k, type] of [...also, ...excluded].entries())
    for (const [i, e] of entities.entries()) if (holds[k](order[i])) verbs.attach(e, type);
  return {
    entities,
    matching: entities.filter((_, i) => holds[0](order[i]) && holds[1](order[i]) && !holds[2](order[i])),
  };
}
