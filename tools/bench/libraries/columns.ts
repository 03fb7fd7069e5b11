import type { Point } from "../page/data.ts";
import { SHAPE_ENTITIES, type Shape } from "../page/shapes.ts";

// bitecs and piecs leave values to their user, and are fastest with a typed array for each field.

const arrayTypes = {
  f32: Float32Array,
  f64: Float64Array,
  i32: Int32Array,
  u8: Uint8Array,
  u16: Uint16Array,
  u32: Uint32Array,
};

/** The arrays of one of the other shapes. */
export function shapeColumns(shape: Shape): Record<string, { [entity: number]: number }> {
  return Object.fromEntries(shape.fields.map((field) => [field, new arrayTypes[shape.type](SHAPE_ENTITIES + 1)]));
}

/** The arrays of a Position or a Velocity, with room for `n` entities. bitecs counts them from 1. */
export function pointColumns(n: number): { x: Float32Array; y: Float32Array } {
  return { x: new Float32Array(n + 1), y: new Float32Array(n + 1) };
}

/** Reads one entity's point. */
export function pointAt(columns: ReturnType<typeof pointColumns>, entity: number): Point {
  return { x: columns.x[entity], y: columns.y[entity] };
}
