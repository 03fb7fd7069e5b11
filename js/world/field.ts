import { expected, whole, within } from "../error.ts";
import { listOf } from "../schema/encode.ts";
import type { Entity, FieldType } from "../schema/field-type.ts";
import { holds, type Scalar } from "../schema/scalars.ts";
import { about, type Binding } from "./binding.ts";

/** Reads and writes one field. For a number it allocates nothing. */
export interface FieldAccess<Value, Input> {
  /** The value, or `undefined` if the entity is dead or lacks the component. */
  get(e: Entity): Value | undefined;
  /** Changes the value. The entity must have the component. */
  set(e: Entity, value: Input): void;
}

/** Reads and writes part of an `array` or `list` field. In an array of numbers the rest is not copied. */
export interface ElementAccess<Element> {
  /** One element, or `undefined` if the entity is dead or lacks the component. */
  getAt(e: Entity, index: number): Element | undefined;
  /** Changes one element. */
  setAt(e: Entity, index: number, value: Element): void;
  /** Copies the elements to the start of `out`, and returns it; or `undefined` if there is no value. */
  read<Out extends { [index: number]: Element; length: number }>(e: Entity, out: Out): Out | undefined;
  /** Changes the elements from `offset` on. */
  write(e: Entity, values: ArrayLike<Element>, offset?: number): void;
}

/** What `world.field` gives for a field of type `T`. */
export type Field<T extends FieldType> = FieldAccess<T["types"]["value"], T["types"]["input"]> &
  (T["types"]["value"] extends string
    ? unknown
    : [T["types"]["value"]] extends [ArrayLike<infer Element>]
      ? ElementAccess<Element>
      : unknown);

type Access = FieldAccess<unknown, unknown>;

export function fieldAccess(binding: Binding, field: number): Access {
  const type = binding.shape.types[field];
  const access: Access = {
    get(e) {
      const row = binding.rowOf(e);
      return row < 0 ? undefined : binding.read(field, row);
    },
    set: (e, value) => binding.write(e, field, value),
  };
  if (type.scalar) return numberAccess(binding, field, type.scalar, access);
  return type.element ? { ...access, ...elementAccess(binding, field, access) } : access;
}

function numberAccess(binding: Binding, field: number, scalar: Scalar, general: Access): Access {
  const { load, store } = scalar;
  const cells = binding.cells[field];
  // The engine leaves out a call that has never run, and then has no reason to box the number.
  return {
    get(e) {
      const row = binding.rowOf(e);
      return row < 0 ? general.get(e) : load(cells.numbers, row);
    },
    set(e, value) {
      if (!holds(scalar, value)) return general.set(e, value);
      const row = binding.writableRow(e);
      store(cells.numbers, row, value);
    },
  };
}

function elementAccess(binding: Binding, field: number, access: Access): ElementAccess<unknown> {
  const { name, names, types } = binding.shape;
  const { length = 0, element } = types[field];
  const scalar = length ? element?.scalar : undefined;
  const cells = binding.cells[field];
  const fitting = (e: Entity, offset: number, count: number, room: number) => {
    try {
      if (count > room) throw expected(`room for ${count} elements`, room);
      return whole(offset, room - count);
    } catch (error) {
      throw about(e, within(`${name}.${names[field]}`, error));
    }
  };
  const elements = (e: Entity): ArrayLike<unknown> | undefined => {
    const row = binding.rowOf(e);
    return scalar && row >= 0 ? cells.numbers.subarray(row * length, (row + 1) * length) : (access.get(e) as unknown[]);
  };

  function write(e: Entity, values: ArrayLike<unknown>, offset = 0): void {
    const count = listOf(values).length;
    if (scalar && values instanceof scalar.List) {
      const at = fitting(e, offset, count, length);
      const row = binding.writableRow(e);
      cells.numbers.set(values, row * length + at);
      return;
    }
    // With no value to change, touching the row throws the reason.
    const changed = Array.from(elements(e) ?? [binding.writableRow(e)]);
    fitting(e, offset, count, changed.length);
    for (let i = 0; i < count; i++) changed[offset + i] = values[i];
    access.set(e, changed);
  }

  return {
    write,
    getAt(e, index) {
      if (!scalar) {
        const all = elements(e);
        return all?.[fitting(e, index, 1, all.length)];
      }
      const at = fitting(e, index, 1, length);
      const row = binding.rowOf(e);
      return row < 0 ? undefined : scalar.load(cells.numbers, row * length + at);
    },
    setAt(e, index, value) {
      if (!scalar || !holds(scalar, value)) return write(e, [value], index);
      const at = fitting(e, index, 1, length);
      const row = binding.writableRow(e);
      scalar.store(cells.numbers, row * length + at, value);
    },
    read(e, out) {
      const room = listOf(out).length;
      const all = elements(e);
      if (!all) return undefined;
      fitting(e, 0, all.length, room);
      if (Array.isArray(out)) Object.assign(out, all);
      else if (out.constructor === all.constructor || out instanceof Float64Array) {
        (out as unknown as Float64Array).set(all as ArrayLike<number>);
      } else throw expected(`an array that can hold every ${element?.kind}`, out);
      return out;
    },
  };
}
