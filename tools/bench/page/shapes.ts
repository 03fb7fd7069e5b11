// A program with two component shapes lets the engine specialise a library for them, which no real program enjoys.
// So every entrant first uses eight other shapes. It does so in a second world: in the measured one, their queries
// would add work to every spawn of the peers that keep queries up to date.

/** The fields of one of the other components, all of one type. */
export interface Shape {
  name: string;
  type: "f32" | "f64" | "i32" | "u8" | "u16" | "u32";
  fields: string[];
}

/** The other components. */
export const shapes: Shape[] = [
  { name: "Health", type: "i32", fields: ["current", "maximum"] },
  { name: "Rotation", type: "f32", fields: ["angle"] },
  { name: "Colour", type: "u8", fields: ["r", "g", "b", "a"] },
  { name: "Extent", type: "f32", fields: ["width", "height"] },
  { name: "Timer", type: "f64", fields: ["elapsed", "period"] },
  { name: "Sprite", type: "u16", fields: ["frame", "sheet", "layer"] },
  { name: "Body", type: "f32", fields: ["mass", "drag", "bounce"] },
  { name: "Team", type: "u32", fields: ["id", "mask"] },
];

/** How many entities keep each shape. */
export const RESIDENTS = 32;

/** The most entities that the other shapes ever occupy. */
export const SHAPE_ENTITIES = (shapes.length + 1) * RESIDENTS;

/** A value of a shape with `n` in every field. */
export function filled(shape: Shape, n: number): Record<string, number> {
  return Object.fromEntries(shape.fields.map((field) => [field, n]));
}

/** Makes `RESIDENTS` of something. */
export function several<T>(make: () => T): T[] {
  return Array.from({ length: RESIDENTS }, make);
}

/** Uses each shape in turn, often enough for the engine to record it at every call site on the way. */
export function rehearse<T>(others: readonly T[], use: (other: T) => void): void {
  for (let round = 0; round < 50; round++) for (const other of others) use(other);
}
