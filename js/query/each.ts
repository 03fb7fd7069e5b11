import { ACTION_CONTAINS, ACTION_ENTITIES, MAX_ENTITIES } from "../constants.ts";
import { badValue } from "../error.ts";
import { activity, go, heap, replyLength, replyStart } from "../module/instance.ts";
import { requestBytes } from "../module/request.ts";
import { holds } from "../schema/scalars.ts";
import { about, type Binding } from "../world/binding.ts";
import type { Source, Statement } from "./statement.ts";

type Visit = (e: number, ...rows: unknown[]) => void;

/**
 * The row that a row object stands for. Its accessors close over it and read nothing from `this`, so their speed
 * does not depend on how many components the program has.
 */
export class RowCursor {
  /** The object of the current loop. Each loop gets a new one, so that one kept from an earlier loop is noticed. */
  object: object | null = null;
  /** Whether `row` is right, and whether it has also passed the write barrier. */
  found = false;
  touched = false;
  entity = 0;
  row = 0;
  writable = false;
  loop!: Loop;
  /** How many rows the loop has written, and the position up to which watchers have been told of writes. */
  writes = 0;
  announced = 0;
  readonly Row = class {};
  /** They become the object's own properties, so that spreading a row copies it. */
  readonly properties: PropertyDescriptorMap;

  constructor(readonly binding: Binding) {
    this.properties = Object.fromEntries(
      binding.shape.names.map((name, field) => [name, { enumerable: true, ...accessors(this, binding, field) }]),
    );
  }

  /** Returns the row object, or `undefined` if the entity lacks the component. */
  seek(e: number, slot: number): object | null | undefined {
    const { index } = this.binding;
    const row = slot < index.length ? index[slot] - 1 : -1;
    this.entity = e;
    this.row = row;
    this.touched = false;
    this.found = row >= 0;
    return row < 0 ? undefined : this.object;
  }

  /** Finds the row again after the loop's body may have moved it. */
  find(object: unknown): void {
    const { binding, entity } = this;
    if (object !== this.object) throw badValue(`a row of ${binding.shape.name} was used after its loop`);
    this.row = binding.rowOf(entity);
    if (this.row < 0) binding.touchInGo(entity);
    this.found = true;
  }

  prepareWrite(object: unknown): void {
    const { binding, loop } = this;
    const quiet = object === this.object && this.found && this.writable && !loop.disturbed && !activity.locked;
    if (quiet && (binding.watched[0] === 0 || loop.position < this.announced)) binding.stamp(this.row);
    else this.prepareSlowly(object, quiet);
    this.touched = activity.loop === loop;
    this.writes++;
  }

  prepareSlowly(object: unknown, quiet: boolean): void {
    const { binding, loop } = this;
    this.find(object);
    if (!this.writable) throw about(this.entity, badValue(`${binding.shape.name} is in read()`));
    if (quiet) {
      // Telling of a row that then stays the same costs less than a call for each row, if most are written.
      this.announced = loop.announce(binding, 4 * this.writes > loop.position ? Math.min(this.writes, 1024) : 1);
      binding.stamp(this.row);
      return;
    }
    binding.touch(this.entity, this.row);
    // To an inner loop this is any entity's row, and the write may change whether it matches.
    if (activity.loop !== loop) activity.loop?.disturb();
  }
}

function accessors(cursor: RowCursor, binding: Binding, field: number): PropertyDescriptor {
  const { scalar } = binding.shape.types[field];
  const general = {
    get(): unknown {
      cursor.find(this);
      return binding.read(field, cursor.row);
    },
    set(value: unknown) {
      cursor.find(this);
      if (!cursor.writable) cursor.prepareWrite(this);
      binding.write(cursor.entity, field, value);
    },
  };
  if (!scalar) return general;
  const { load, store } = scalar;
  const cells = binding.cells[field];
  return {
    get() {
      if (this !== cursor.object || cursor.found === false) cursor.find(this);
      return load(cells.numbers, cursor.row);
    },
    set(value) {
      if (!holds(scalar, value)) general.set.call(this, value);
      if (this !== cursor.object || cursor.touched === false) cursor.prepareWrite(this);
      store(cells.numbers, cursor.row, value);
    },
  };
}

/** A running `each`. */
class Loop {
  /** Whether the body may have changed which entities match. */
  disturbed = false;
  /** Of the entity being visited. */
  position = 0;
  readonly outer = activity.loop;
  readonly cursors: RowCursor[];

  constructor(
    sources: Source[],
    readonly entities: Float64Array,
    readonly count: number,
  ) {
    this.cursors = sources.map((source) => open(source, this));
  }

  /** Tells the watchers that the next rows of a component may be written, and returns the position after them. */
  announce({ id }: Binding, rows: number): number {
    const end = Math.min(this.position + rows, this.count);
    // This call changes no match. Any outer loop was disturbed when this one began.
    activity.loop = this.outer;
    try {
      const size = requestBytes(this.entities.subarray(this.position, end));
      go().announce(id, size);
    } finally {
      activity.loop = this;
    }
    for (const { binding } of this.cursors) binding.current();
    return end;
  }

  disturb(): void {
    this.disturbed = true;
    for (const cursor of this.cursors) cursor.found = cursor.touched = false;
    this.outer?.disturb();
  }
}

function open({ binding, writable }: Source, loop: Loop): RowCursor {
  const cursor = binding.current().idleCursors.pop() ?? new RowCursor(binding);
  cursor.object = Object.preventExtensions(Object.defineProperties(new cursor.Row(), cursor.properties));
  cursor.writable = writable;
  cursor.loop = loop;
  cursor.writes = cursor.announced = 0;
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

  const loop = new Loop([...required, ...optional], entities, count);
  activity.loop = loop;
  try {
    visitAll(statement, loop, visit);
  } finally {
    loop.disturb();
    activity.loop = loop.outer;
    spareList = entities;
    for (const cursor of loop.cursors) {
      cursor.object = null;
      cursor.binding.idleCursors.push(cursor);
    }
  }
}

function visitAll(statement: Statement, loop: Loop, visit: Visit): void {
  const { cursors, entities, count } = loop;
  const [a, b, c] = cursors;
  for (let i = 0; i < count; i++) {
    const e = entities[i];
    loop.position = i;
    if (loop.disturbed) {
      if (!statement.execute(ACTION_CONTAINS, e)) continue;
      for (const cursor of cursors) cursor.binding.current();
    }
    const slot = e & (MAX_ENTITIES - 1);
    if (cursors.length === 1) visit(e, a.seek(e, slot));
    else if (cursors.length === 2) visit(e, a.seek(e, slot), b.seek(e, slot));
    else if (cursors.length === 3) visit(e, a.seek(e, slot), b.seek(e, slot), c.seek(e, slot));
    else visitMany(visit, e, slot, cursors);
  }
}

function visitMany(visit: Visit, e: number, slot: number, cursors: RowCursor[]): void {
  visit(e, ...cursors.map((cursor) => cursor.seek(e, slot)));
}
