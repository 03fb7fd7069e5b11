import { INTEGER_RANGES } from "../constants.ts";

/** The arrays in which number fields are read and written. */
export type NumberArray =
  Int8Array | Uint8Array | Int16Array | Uint16Array | Int32Array | Uint32Array | Float32Array | Float64Array;

/** How one kind of number lies in memory. */
export interface Scalar {
  size: number;
  List: new (source: ArrayBufferLike | number, offset?: number, length?: number) => NumberArray;
  load(view: DataView, at: number): number;
  store(view: DataView, at: number, value: number): void;
  holds(value: unknown): value is number;
}

const isNumber = (value: unknown): value is number => typeof value === "number";

// Each function is written out, so that the compiler sees one DataView method in it.
const accessors: [List: unknown, load: Scalar["load"], store: Scalar["store"]][] = [
  [Int8Array, (v, at) => v.getInt8(at), (v, at, x) => v.setInt8(at, x)],
  [Uint8Array, (v, at) => v.getUint8(at), (v, at, x) => v.setUint8(at, x)],
  [Int16Array, (v, at) => v.getInt16(at, true), (v, at, x) => v.setInt16(at, x, true)],
  [Uint16Array, (v, at) => v.getUint16(at, true), (v, at, x) => v.setUint16(at, x, true)],
  [Int32Array, (v, at) => v.getInt32(at, true), (v, at, x) => v.setInt32(at, x, true)],
  [Uint32Array, (v, at) => v.getUint32(at, true), (v, at, x) => v.setUint32(at, x, true)],
  [Float32Array, (v, at) => v.getFloat32(at, true), (v, at, x) => v.setFloat32(at, x, true)],
  [Float64Array, (v, at) => v.getFloat64(at, true), (v, at, x) => v.setFloat64(at, x, true)],
];

/** The scalar of a kind, by its number, if that kind is a number. */
export const scalars: readonly (Scalar | undefined)[] = [
  undefined,
  ...accessors.map(([List, load, store], i): Scalar => {
    const [least, most] = INTEGER_RANGES[i + 1] ?? [0, 0];
    return {
      size: (List as typeof Int8Array).BYTES_PER_ELEMENT,
      List: List as Scalar["List"],
      load,
      store,
      holds: most
        ? (x): x is number => Number.isInteger(x) && (x as number) >= least && (x as number) <= most
        : isNumber,
    };
  }),
];
