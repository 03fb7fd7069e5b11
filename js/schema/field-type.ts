import {
  KIND_ARRAY,
  KIND_BOOL,
  KIND_ENTITY,
  KIND_ENUM,
  KIND_F32,
  KIND_F64,
  KIND_I8,
  KIND_I16,
  KIND_I32,
  KIND_JSON,
  KIND_LIST,
  KIND_STRING,
  KIND_U8,
  KIND_U16,
  KIND_U32,
  KINDS,
  MAX_NESTING,
  MAX_RECORD,
} from "../constants.ts";
import { expected, PlinthError, whole } from "../error.ts";
import { type NumberArray, type Scalar, scalars } from "./scalars.ts";

/** An entity's handle: a number that is never falsy, and that its world never gives to another entity. */
export type Entity = number;

/** What a `json` field holds. */
export type Json = null | boolean | number | string | readonly Json[] | { readonly [key: string]: Json };

/** The outermost form of a field's type. */
export type FieldKind = (typeof KINDS)[number];

/**
 * The type of a field, from `t`. Reading gives a `Value`, and writing takes an `Input`.
 * `Column` is the typed array in which a batch holds the field, if it can.
 */
export class FieldType<Value = unknown, Input = Value, Column = unknown> {
  /** Only for inference; absent at run time. */
  declare readonly types: { value: Value; input: Input; column: Column };
  /** The outermost form of the type. */
  readonly kind: FieldKind;
  /** The names of an `enum`. */
  readonly members: readonly string[] | undefined;
  /** The type of the elements of an `array` or a `list`. */
  readonly element: FieldType | undefined;
  /** The length of an `array`. */
  readonly length: number | undefined;
  /** What a new component has in this field when it is left out. */
  readonly defaultValue: Input;
  /** What was given to `meta`. */
  readonly hints: Json | undefined = undefined;

  /** @internal The kind's number. */
  readonly code: number;
  /** @internal Set for a number. */
  readonly scalar: Scalar | undefined;
  /** @internal Set for a number, and for arrays of numbers at any depth. */
  readonly plain: Scalar | undefined;
  /** @internal The bytes in every value, or zero where they vary. */
  readonly size: number;
  /** @internal */
  readonly depth: number;

  /** @internal */
  constructor(code: number, members?: readonly string[], element?: FieldType, length?: number) {
    this.kind = KINDS[code];
    this.members = members;
    this.element = element;
    this.length = length;
    this.code = code;
    this.scalar = scalars[code];
    this.plain = length ? element?.plain : this.scalar;
    this.size = this.scalar?.size ?? (length ? length * (element as FieldType).size : (OTHER_SIZES[code] ?? 0));
    this.depth = element ? element.depth + 1 : 0;
    if (this.depth > MAX_NESTING || Math.max(this.size, length ?? 0) > MAX_RECORD) {
      throw new PlinthError("limit", `a field's type may nest ${MAX_NESTING} deep, and its arrays take 16 MiB`);
    }
    this.defaultValue = zeroOf(this) as Input;
  }

  /** The same type with another default. */
  default(value: Input): FieldType<Value, Input, Column> {
    return this.#with({ defaultValue: value });
  }

  /** The same type with hints for an inspector, such as a range. They are saved with it. */
  meta(hints: Json): FieldType<Value, Input, Column> {
    return this.#with({ hints });
  }

  #with(changes: object): FieldType<Value, Input, Column> {
    return Object.assign(new FieldType(this.code, this.members, this.element, this.length), this, changes);
  }
}

const OTHER_SIZES: Record<number, number> = { [KIND_BOOL]: 1, [KIND_ENUM]: 2, [KIND_ENTITY]: 8 };

function zeroOf({ code, scalar, members, element, length }: FieldType<unknown, unknown, unknown>): unknown {
  if (element) {
    const list = element.scalar ? new element.scalar.List(length ?? 0) : new Array(length ?? 0);
    return list.fill(element.defaultValue as number);
  }
  return scalar ? 0 : members ? members[0] : code === KIND_BOOL ? false : code === KIND_STRING ? "" : null;
}

export function fieldType(value: unknown): FieldType {
  if (value instanceof FieldType) return value;
  throw expected("a field type, such as t.f32", value);
}

/** A number field's type. */
export type NumberType<Column extends NumberArray> = FieldType<number, number, Column>;

/** A typed array that is not to be written. */
export type Frozen<List> = Omit<List, number | "set" | "fill" | "sort" | "reverse" | "copyWithin" | "subarray"> & {
  readonly [index: number]: number;
  subarray(begin?: number, end?: number): Frozen<List>;
};

type Many<T extends FieldType> = T["types"]["value"] extends number
  ? Frozen<T["types"]["column"]>
  : readonly T["types"]["value"][];
type ManyInputs<T extends FieldType> = T["types"]["value"] extends number
  ? ArrayLike<number>
  : readonly T["types"]["input"][];
type EntityType = FieldType<Entity | null, Entity | null, never>;

/** The field types. */
export const t = {
  /** `true` or `false`. */
  bool: new FieldType<boolean, boolean, never>(KIND_BOOL),
  /** A whole number from -128 to 127. */
  i8: new FieldType(KIND_I8) as NumberType<Int8Array>,
  /** A whole number from 0 to 255. */
  u8: new FieldType(KIND_U8) as NumberType<Uint8Array>,
  /** A whole number from -32,768 to 32,767. */
  i16: new FieldType(KIND_I16) as NumberType<Int16Array>,
  /** A whole number from 0 to 65,535. */
  u16: new FieldType(KIND_U16) as NumberType<Uint16Array>,
  /** A signed 32-bit whole number. */
  i32: new FieldType(KIND_I32) as NumberType<Int32Array>,
  /** An unsigned 32-bit whole number. */
  u32: new FieldType(KIND_U32) as NumberType<Uint32Array>,
  /** A number, rounded to single precision. */
  f32: new FieldType(KIND_F32) as NumberType<Float32Array>,
  /** Any number. */
  f64: new FieldType(KIND_F64) as NumberType<Float64Array>,
  /** Any well-formed string. */
  string: new FieldType<string, string, never>(KIND_STRING),
  /** A living entity, or `null`. */
  entity: new FieldType(KIND_ENTITY) as EntityType,
  /** Anything that JSON holds exactly. */
  json: new FieldType<Json, Json, never>(KIND_JSON),

  /** One of these names; the first is the default. */
  enum<const Name extends string>(...members: Name[]): FieldType<Name, Name, never> {
    if (members.length === 0) throw expected("at least one name", members);
    return new FieldType(KIND_ENUM, members);
  },

  /** Exactly `length` elements. */
  array<T extends FieldType>(element: T, length: number): FieldType<Many<T>, ManyInputs<T>, T["types"]["column"]> {
    if (!whole(length)) throw expected("a length of at least 1", length);
    return new FieldType(KIND_ARRAY, undefined, fieldType(element), length);
  },

  /** Any number of elements. A list of entities holds no `null`. */
  list<T extends FieldType>(
    element: T,
  ): T extends EntityType
    ? FieldType<readonly Entity[], ArrayLike<Entity>, never>
    : FieldType<Many<T>, ManyInputs<T>, never> {
    return new FieldType(KIND_LIST, undefined, fieldType(element)) as never;
  },
};
