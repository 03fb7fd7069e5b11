import type { Expr, Operand } from "../expression.ts";
import type { Component, Fields, Shape, Value } from "../schema/definition.ts";
import type { FieldType, Frozen } from "../schema/field-type.ts";
import type { NumberArray } from "../schema/scalars.ts";

/** A component that a query only reads. */
export class Read<F extends Fields = Fields> {
  /** Only for inference; absent at run time. */
  declare readonly readFields: F;
  /** @internal */
  readonly shape: Shape;

  /** @internal */
  constructor(component: Component<F>) {
    this.shape = component?.shape;
  }
}

/** Marks a component that a query's loops do not write, so that they neither stamp nor record it. */
export function read<F extends Fields>(component: Component<F>): Read<F> {
  return new Read(component);
}

/** What a query is made of. */
export type Term = Component | Read;

type FieldsOf<T> = T extends Read<infer F> ? F : T extends { readonly fields: infer F extends Fields } ? F : never;
type ValueOf<T extends FieldType> = T["types"]["value"];
// A definition known only at run time has `unknown` values, and is allowed whatever some field would be.
type ColumnOf<T extends FieldType> = unknown extends T["types"]["column"] ? NumberArray : T["types"]["column"];
// A mapped property has one type for reading and writing, so a typed array's must admit a plain array.
type Cell<V> = V extends ArrayBufferView ? V | readonly number[] : V;

/** A component as `for…of` gives it. */
export type Copy<T> = Value<FieldsOf<T>>;

/** A component as `each` gives it. Reading a field that is not a number gives a copy; assign to change it. */
export type Row<T, F extends Fields = FieldsOf<T>> = T extends Read
  ? Value<F>
  : { -readonly [K in keyof F]: Cell<ValueOf<F[K]>> };

/** A component as `batches` gives it: a typed array for each number field and each array of numbers. */
export type Batch<T, F extends Fields = FieldsOf<T>> = {
  readonly [K in keyof F as [ColumnOf<F[K]>] extends [never] ? never : K]: T extends Read
    ? Frozen<ColumnOf<F[K]>>
    : ColumnOf<F[K]>;
};

type IfNumber<V, Key> = unknown extends V ? Key : [V] extends [number] ? Key : never;
type IfNamed<V, Key> = string extends V ? never : [V] extends [string | boolean] ? Key : never;
type ExprOf<V> = Expr<unknown extends V ? string | boolean : Extract<V, string | boolean>>;
type NumberExprs<F extends Fields> = {
  -readonly [K in keyof F as IfNumber<ValueOf<F[K]>, K>]: ExprOf<ValueOf<F[K]>>;
};
type NamedExprs<F extends Fields> = { readonly [K in keyof F as IfNamed<ValueOf<F[K]>, K>]: ExprOf<ValueOf<F[K]>> };

/** A component as `where` and the reductions give it: an expression for each number, bool and enum field. */
export type Traced<T, F extends Fields = FieldsOf<T>> = Readonly<NumberExprs<F>> & NamedExprs<F>;

/** A component as `kernel` gives it. Its number fields can be assigned. */
export type Assignable<T, F extends Fields = FieldsOf<T>> = T extends Read ? Traced<T> : NumberExprs<F> & NamedExprs<F>;

/** The numbers that a kernel is called with. */
export type Arguments<Args extends Operand[]> = { [K in keyof Args]: number };
