import { BLOCK_SHIFT, MAX_ENTITIES, PAGE_SHIFT } from "../constants.ts";
import { within } from "../error.ts";
import { activity, advanceEpoch, go, heap, lengthOf, ok, startOf, takeWords } from "../module/instance.ts";
import { begin, finish, handle, writeWord } from "../module/request.ts";
import type { RowCursor } from "../query/each.ts";
import { Reader } from "../schema/decode.ts";
import type { Shape } from "../schema/definition.ts";
import { writeField } from "../schema/encode.ts";
import type { Link } from "./link.ts";

let reader: Reader | undefined;

/**
 * A definition bound to a world. For a component it reads Go's column in place, and writes numbers there.
 * It holds the addresses of Go's slices and not of their arrays, so it stays right when those move.
 */
export class Binding {
  // Address zero reads as an empty slice, which is how a binding without a column finds no rows.
  index = 0;
  stamps = 0;
  blocks = 0;
  pages = 0;
  clock = 0;
  disabled = 0;
  watched = 0;
  cells: number[] = [];
  /** Row objects that no loop is using. */
  readonly idleCursors: RowCursor[] = [];
  /** The fields as expressions, for each position in a query. */
  readonly leaves: object[] = [];

  constructor(
    readonly link: Link,
    readonly shape: Shape,
    readonly id: number,
  ) {
    if (shape.kind === "component") {
      [this.index, this.stamps, this.blocks, this.pages, this.clock, this.disabled, this.watched, ...this.cells] =
        takeWords(go().columnLayout(id));
    }
  }

  /** The row of a living entity's slot, or -1. */
  rowAt(slot: number, index = this.index): number {
    return slot < lengthOf(index) ? heap.getInt32(startOf(index) + slot * 4, true) - 1 : -1;
  }

  /** The entity's row, or -1 if it is dead, made up or lacks the component. */
  rowOf(e: number): number {
    if (typeof e === "number") {
      const slot = e & (MAX_ENTITIES - 1);
      const row = this.rowAt(slot);
      if (row >= 0 && this.link.occupant(slot) === e) return row;
    }
    this.link.check();
    return -1;
  }

  /** Takes a row through the write barrier, so that its numbers may be written. Throws if there is none. */
  touch(e: number, row: number): void {
    if (row < 0 || activity.locked || heap.getUint32(this.watched, true) !== 0) {
      ok(go().touch(this.id, handle(e)));
      return;
    }
    const tick = heap.getFloat64(this.clock, true) + 1;
    heap.setFloat64(this.clock, tick, true);
    heap.setFloat64(startOf(this.stamps) + row * 8, tick, true);
    heap.setFloat64(startOf(this.blocks) + (row >> BLOCK_SHIFT) * 8, tick, true);
    heap.setFloat64(startOf(this.pages) + (row >> PAGE_SHIFT) * 8, tick, true);
  }

  /** `touch` for a write from outside a loop's row, which may change what that loop should visit. */
  writableRow(e: number): number {
    const row = this.rowOf(e);
    this.touch(e, row);
    advanceEpoch();
    return row;
  }

  read(field: number, row: number): unknown {
    const type = this.shape.types[field];
    const start = startOf(this.cells[field]);
    reader ??= new Reader(heap);
    reader.view = heap;
    reader.at = type.size ? start + row * type.size : startOf(start + row * 16);
    return reader.value(type);
  }

  readAll(row: number): Record<string, unknown> {
    const { names, blank } = this.shape;
    const value = { ...blank };
    for (let i = 0; i < names.length; i++) value[names[i]] = this.read(i, row);
    return value;
  }

  /** Writes one field of any type, through Go. */
  write(e: number, field: number, value: unknown): void {
    const serial = begin();
    try {
      writeWord(field);
      writeField(this.shape, field, value);
    } catch (error) {
      throw about(e, error);
    }
    this.link.check();
    ok(go().update(this.id, handle(e), finish(serial)));
  }
}

export const about = (e: unknown, error: unknown): unknown => within(`entity ${handle(e)}`, error);
