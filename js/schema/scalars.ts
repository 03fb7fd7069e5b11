import { INTEGER_RANGES, KIND_F32, KIND_F64 } from "../constants.ts";

/** The arrays in which number fields are read and written. */
export type NumberArray =
  Int8Array | Uint8Array | Int16Array | Uint16Array | Int32Array | Uint32Array | Float32Array | Float64Array;

/** How one kind of number lies in memory. */
export interface Scalar {
  code: number;
  size: number;
  List: new (source: ArrayBufferLike | number, offset?: number, length?: number) => NumberArray;
  /** The range of an integer; zeros for a float. */
  least: number;
  most: number;
  load(list: NumberArray, index: number): number;
  store(list: NumberArray, index: number, value: number): number;
}

// The engine specialises a function for the arrays that it has seen, so each kind needs its own copy.
const kinds: [List: unknown, load: Scalar["load"], store: Scalar["store"]][] = [
  [Int8Array, (list, i) => list[i], (list, i, x) => (list[i] = x)],
  [Uint8Array, (list, i) => list[i], (list, i, x) => (list[i] = x)],
  [Int16Array, (list, i) => list[i], (list, i, x) => (list[i] = x)],
  [Uint16Array, (list, i) => list[i], (list, i, x) => (list[i] = x)],
  [Int32Array, (list, i) => list[i], (list, i, x) => (list[i] = x)],
  [Uint32Array, (list, i) => list[i], (list, i, x) => (list[i] = x)],
  [Float32Array, (list, i) => list[i], (list, i, x) => (list[i] = x)],
  [Float64Array, (list, i) => list[i], (list, i, x) => (list[i] = x)],
];

/** The scalar of a kind, by its number, if that kind is a number. */
export const scalars: readonly (Scalar | undefined)[] = [
  undefined,
  ...kinds.map(([List, load, store], i): Scalar => {
    const [least, most] = INTEGER_RANGES[i + 1] ?? [0, 0];
    const size = (List as typeof Int8Array).BYTES_PER_ELEMENT;
    return { code: i + 1, size, List: List as Scalar["List"], least, most, load, store };
  }),
];

export function holds(scalar: Scalar, value: unknown): value is number {
  return typeof value === "number" && (scalar.code >= KIND_F32 || inRange(scalar, value));
}

const inRange = ({ least, most }: Scalar, value: number) => value >= least && value <= most && Number.isInteger(value);

export function writeNumber(view: DataView, at: number, { code, size }: Scalar, value: number): void {
  if (code === KIND_F32) view.setFloat32(at, value, true);
  else if (code === KIND_F64) view.setFloat64(at, value, true);
  else if (size === 4) view.setInt32(at, value, true);
  else if (size === 2) view.setInt16(at, value, true);
  else view.setInt8(at, value);
}

export function readNumber(view: DataView, at: number, { code, size, least }: Scalar): number {
  if (code >= KIND_F32) return size === 4 ? view.getFloat32(at, true) : view.getFloat64(at, true);
  if (least < 0) return size === 4 ? view.getInt32(at, true) : size === 2 ? view.getInt16(at, true) : view.getInt8(at);
  return size === 4 ? view.getUint32(at, true) : size === 2 ? view.getUint16(at, true) : view.getUint8(at);
}
