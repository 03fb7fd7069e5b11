import { BLOCK_SHIFT, MAX_ENTITIES, MAX_FIELDS, PAGE_SHIFT } from "../constants.ts";
import { within } from "../error.ts";
import { activity, capacityOf, go, heap, layoutVersion, ok, startOf, takeWords } from "../module/instance.ts";
import { begin, finish, handle, writeWord } from "../module/request.ts";
import type { RowCursor } from "../query/each.ts";
import { Reader } from "../schema/decode.ts";
import type { Shape } from "../schema/definition.ts";
import { writeField } from "../schema/encode.ts";
import { holds, type NumberArray, readNumber, type Scalar, writeNumber } from "../schema/scalars.ts";
import type { Link } from "./link.ts";

const NO_INTEGERS = /* @__PURE__ */ new Int32Array();
const NO_FLOATS = /* @__PURE__ */ new Float64Array();
/** Positions and values of fields, held back until all are known to be valid. */
const staged = /* @__PURE__ */ new Float64Array(2 * MAX_FIELDS);
let serials = 0;
let reader: Reader | undefined;

/** One field of a column: where Go's array starts, and a view of it if it holds numbers. */
export interface Cells {
  start: number;
  numbers: NumberArray;
}

/** A definition bound to a world. For a component it reads Go's column in place, and writes numbers there. */
export class Binding {
  // These views are right only after `current` or `rowOf`, until the next call into Go.
  tags: Int32Array = NO_INTEGERS;
  index: Int32Array = NO_INTEGERS;
  disabled: Int32Array = NO_INTEGERS;
  watched: Int32Array = NO_INTEGERS;
  clock: Float64Array = NO_FLOATS;
  stamps: Float64Array = NO_FLOATS;
  blocks: Float64Array = NO_FLOATS;
  pages: Float64Array = NO_FLOATS;
  readonly cells: Cells[];
  /** Row objects that no loop is using. */
  readonly idleCursors: RowCursor[] = [];
  /** The fields as expressions. */
  leaves: object | undefined = undefined;

  /** Names the binding in expressions, as its number in Go may change. */
  readonly serial = ++serials;
  number = -1;
  addresses: number[] = [];
  calls = -1;
  layout = -1;

  constructor(
    readonly link: Link,
    readonly shape: Shape,
  ) {
    this.cells = shape.names.map(() => ({ start: 0, numbers: NO_FLOATS }));
    this.bindAgain();
  }

  /** The binding's number in Go. Reading it may send a request, so read it before writing one. */
  get id(): number {
    return this.number < 0 ? this.bindAgain() : this.number;
  }

  bindAgain(): number {
    this.number = this.link.send(this.shape);
    if (this.shape.kind === "component") this.addresses = takeWords(go().columnLayout(this.number));
    return this.number;
  }

  unbind(): void {
    this.number = this.calls = this.layout = -1;
  }

  current(): this {
    if (this.calls !== activity.calls) this.renew();
    return this;
  }

  renew(): void {
    if (this.number < 0) this.bindAgain();
    this.calls = activity.calls;
    if (this.layout !== layoutVersion()) this.makeViews();
  }

  makeViews(): void {
    this.layout = layoutVersion();
    const { buffer } = heap;
    const view = <List>(List: Scalar["List"], slice: number, size = 1) =>
      new List(buffer, startOf(slice), Math.floor(capacityOf(slice) / size)) as List;
    const [index, stamps, blocks, pages, clock, disabled, watched, ...slices] = this.addresses;
    this.tags = view(Int32Array, this.link.tags);
    this.index = view(Int32Array, index);
    this.disabled = view(Int32Array, disabled);
    this.watched = new Int32Array(buffer, watched, 1);
    this.clock = new Float64Array(buffer, clock, 1);
    this.stamps = view(Float64Array, stamps);
    this.blocks = view(Float64Array, blocks);
    this.pages = view(Float64Array, pages);
    this.cells.forEach((cells, field) => {
      const { plain } = this.shape.types[field];
      cells.start = startOf(slices[field]);
      if (plain) cells.numbers = view(plain.List, slices[field], plain.size);
    });
  }

  /** The entity's row, or -1 if it is dead, made up or lacks the component. */
  rowOf(e: number): number {
    if (this.calls !== activity.calls) this.renew();
    if (typeof e !== "number") return -1;
    const slot = e & (MAX_ENTITIES - 1);
    return slot < this.index.length && this.tags[slot] * MAX_ENTITIES + slot === e ? this.index[slot] - 1 : -1;
  }

  /** Takes a row through the write barrier, so that its numbers may be written. Throws if there is none. */
  touch(e: number, row: number): void {
    if (row < 0 || activity.locked === true || this.watched[0] !== 0) this.touchInGo(e);
    else this.stamp(row);
  }

  /** Stamps a row whose watchers, if there are any, have been told. */
  stamp(row: number): void {
    this.stamps[row] = this.blocks[row >> BLOCK_SHIFT] = this.pages[row >> PAGE_SHIFT] = ++this.clock[0];
  }

  touchInGo(e: number): void {
    const { id } = this;
    ok(go().touch(id, handle(e)));
    this.renew();
  }

  /** `touch` for a write from outside a loop's row, which may change what that loop should visit. */
  writableRow(e: number): number {
    const row = this.rowOf(e);
    this.touch(e, row);
    activity.loop?.disturb();
    return row;
  }

  read(field: number, row: number): unknown {
    const type = this.shape.types[field];
    const { start } = this.cells[field];
    if (type.scalar) return readNumber(heap, start + row * type.size, type.scalar);
    reader ??= new Reader(heap);
    reader.view = heap;
    reader.at = type.size ? start + row * type.size : startOf(start + row * 16);
    return reader.value(type);
  }

  readAll(row: number): Record<string, unknown> {
    const { names } = this.shape;
    const value = this.shape.newValue();
    for (let i = 0; i < names.length; i++) value[names[i]] = this.read(i, row);
    return value;
  }

  /** Writes fields in place if they are all valid numbers, and says whether it did. */
  setNumbers(e: number, given: Record<string, unknown>): boolean {
    const { names, types } = this.shape;
    const serial = begin();
    let count = 0;
    let field = 0;
    for (const name in given) {
      while (field < names.length && name !== names[field]) field++;
      const scalar = field < names.length ? types[field].scalar : undefined;
      const value = given[name];
      if (!scalar || !holds(scalar, value)) return false;
      staged[count++] = field;
      staged[count++] = value;
    }
    if (count === 0) return false;
    finish(serial);
    const row = this.writableRow(e);
    for (let i = 0; i < count; i += 2) {
      const scalar = types[staged[i] | 0].scalar as Scalar;
      writeNumber(heap, this.cells[staged[i] | 0].start + row * scalar.size, scalar, staged[i + 1]);
    }
    return true;
  }

  /** Writes one field of any type, through Go. */
  write(e: number, field: number, value: unknown): void {
    const { id } = this;
    const serial = begin();
    try {
      writeWord(field);
      writeField(this.shape, field, value);
    } catch (error) {
      throw about(e, error);
    }
    this.link.check();
    ok(go().update(id, handle(e), finish(serial)));
  }
}

export const about = (e: unknown, error: unknown): unknown => within(`entity ${handle(e)}`, error);
