import type { Expr, Operand } from "../expression.ts";
import type { Component, Fields, Shape, Value } from "../schema/definition.ts";
import type { FieldType, Frozen } from "../schema/field-type.ts";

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
type Guarded<T, View> = T extends Read ? Readonly<View> : View;
type ValueOf<T extends FieldType> = T["types"]["value"];
type ColumnOf<T extends FieldType> = T["types"]["column"];

/** A component as `for…of` gives it. */
export type Copy<T> = Value<FieldsOf<T>>;

/** A component as `each` gives it. Reading a field that is not a number gives a copy; assign to change it. */
export type Row<T, F extends Fields = FieldsOf<T>> = Guarded<T, { -readonly [K in keyof F]: ValueOf<F[K]> }>;

/** A component as `batches` gives it: a typed array for each number field and each array of numbers. */
export type Batch<T, F extends Fields = FieldsOf<T>> = {
  readonly [K in keyof F as [ColumnOf<F[K]>] extends [never] ? never : K]: T extends Read
    ? Frozen<ColumnOf<F[K]>>
    : ColumnOf<F[K]>;
};

type NumberKeys<F extends Fields> = { [K in keyof F]: number extends ValueOf<F[K]> ? K : never }[keyof F];
type NamedKeys<F extends Fields> = {
  [K in keyof F]: string extends ValueOf<F[K]> ? never : ValueOf<F[K]> extends string | boolean ? K : never;
}[keyof F];

/** A component as `where` and the reductions give it: an expression for each number, bool and enum field. */
export type Traced<T, F extends Fields = FieldsOf<T>> = { readonly [K in NumberKeys<F>]: Expr } & {
  readonly [K in NamedKeys<F>]: Expr<ValueOf<F[K]> & (string | boolean)>;
};

/** A component as `kernel` gives it. Its number fields can be assigned. */
export type Assignable<T, F extends Fields = FieldsOf<T>> = T extends Read
  ? Traced<T>
  : Omit<Traced<T>, NumberKeys<F>> & { [K in NumberKeys<F>]: Expr };

/** The numbers that a kernel is called with. */
export type Arguments<Args extends Operand[]> = { [K in keyof Args]: number };
