import { ACTION_CONTAINS, ACTION_ENTITIES, MAX_ENTITIES } from "../constants.ts";
import { badValue } from "../error.ts";
import { activity, heap, replyLength, replyStart, startOf } from "../module/instance.ts";
import { about, type Binding } from "../world/binding.ts";
import type { Source, Statement } from "./statement.ts";

type Visit = (e: number, ...rows: unknown[]) => void;

/**
 * The row that a row object stands for. Its accessors close over it and read nothing from `this`, so their speed
 * does not depend on how many components the program has.
 */
export class RowCursor {
  /** The object of the current loop. Each loop gets a new one, so that one kept from an earlier loop is noticed. */
  object: object | undefined = undefined;
  entity = 0;
  row = 0;
  writable = false;
  /** The epochs at which `row` was found, and at which it passed the write barrier. */
  found = -1;
  touched = -1;
  readonly Row = class {};

  constructor(readonly binding: Binding) {
    binding.shape.names.forEach((name, field) => {
      Object.defineProperty(this.Row.prototype, name, { enumerable: true, ...accessors(this, binding, field) });
    });
  }

  /** Returns the row object, or `undefined` if the entity lacks the component. */
  seek(e: number): object | undefined {
    const row = this.binding.rowAt(e & (MAX_ENTITIES - 1));
    this.entity = e;
    this.row = row;
    this.found = row < 0 ? -1 : activity.epoch;
    this.touched = -1;
    return row < 0 ? undefined : this.object;
  }

  /** Finds the row again after the loop's body may have moved it. */
  find(object: unknown): void {
    const { binding, entity } = this;
    if (object !== this.object) throw badValue(`a row of ${binding.shape.name} was used after its loop`);
    this.row = binding.rowOf(entity);
    if (this.row < 0) binding.touch(entity, -1);
    this.found = activity.epoch;
  }

  prepareWrite(object: unknown): void {
    if (object !== this.object || this.found !== activity.epoch) this.find(object);
    if (!this.writable) throw about(this.entity, badValue(`${this.binding.shape.name} is in read()`));
    const undisturbed = activity.epoch;
    this.binding.touch(this.entity, this.row);
    // Passing the barrier moves no rows, so the loop need not look again.
    activity.epoch = this.touched = undisturbed;
  }
}

function accessors(cursor: RowCursor, binding: Binding, field: number): PropertyDescriptor {
  const { scalar } = binding.shape.types[field];
  const general: PropertyDescriptor = {
    get() {
      cursor.find(this);
      return binding.read(field, cursor.row);
    },
    set(value) {
      cursor.find(this);
      if (!cursor.writable) cursor.prepareWrite(this);
      binding.write(cursor.entity, field, value);
    },
  };
  if (!scalar) return general;
  const { size, load, store, holds } = scalar;
  const cells = binding.cells[field];
  return {
    get() {
      if (this !== cursor.object || cursor.found !== activity.epoch) cursor.find(this);
      return load(heap, startOf(cells) + cursor.row * size);
    },
    set(value) {
      if (!holds(value)) return general.set?.call(this, value);
      if (this !== cursor.object || cursor.touched !== activity.epoch) cursor.prepareWrite(this);
      store(heap, startOf(cells) + cursor.row * size, value);
    },
  };
}

function open({ binding, writable }: Source): RowCursor {
  const cursor = binding.idleCursors.pop() ?? new RowCursor(binding);
  cursor.object = Object.preventExtensions(new cursor.Row());
  cursor.writable = writable;
  return cursor;
}

/** The list that the last loop used, kept so that a frame's loops make no garbage. */
let spareList: Float64Array | undefined;

export function each(statement: Statement, visit: Visit): void {
  const { required, optional } = statement.filter;
  statement.execute(ACTION_ENTITIES);
  const count = replyLength() / 8;
  const entities = spareList && spareList.length >= count ? spareList : new Float64Array(count + (count >> 3));
  spareList = undefined;
  entities.set(new Float64Array(heap.buffer, replyStart(), count));

  const cursors = [...required, ...optional].map(open);
  try {
    loop(statement, visit, entities, count, cursors);
  } finally {
    spareList = entities;
    for (const cursor of cursors) {
      cursor.object = undefined;
      cursor.binding.idleCursors.push(cursor);
    }
  }
}

function loop(statement: Statement, visit: Visit, entities: Float64Array, count: number, cursors: RowCursor[]): void {
  const [a, b, c] = cursors;
  const start = activity.epoch;
  for (let i = 0; i < count; i++) {
    const e = entities[i];
    if (activity.epoch !== start && !statement.execute(ACTION_CONTAINS, e)) continue;
    if (cursors.length === 1) visit(e, a.seek(e));
    else if (cursors.length === 2) visit(e, a.seek(e), b.seek(e));
    else if (cursors.length === 3) visit(e, a.seek(e), b.seek(e), c.seek(e));
    else visitMany(visit, e, cursors);
  }
}

function visitMany(visit: Visit, e: number, cursors: RowCursor[]): void {
  visit(e, ...cursors.map((cursor) => cursor.seek(e)));
}
