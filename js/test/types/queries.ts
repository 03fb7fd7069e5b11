import { type Entity, type Expr, read } from "plinth-ecs";
import { Chunk, Door, Hidden, Hit, Position, typeOf, Velocity, world } from "./support.ts";

type Point = { readonly x: number; readonly y: number };

const moving = world.query(Position, read(Velocity)).exclude(Hidden).any(Door, Chunk).whereEnabled();

export function copies() {
  for (const row of moving) typeOf(row).is<[Entity, Point, Point]>();
  for (const row of world.query(Position).optional(Velocity)) typeOf(row).is<[Entity, Point, Point | undefined]>();
  // @ts-expect-error: a copy is read-only
  for (const [, p] of moving) p.x = 1;
  world.query(...world.componentsOf(1));
  // @ts-expect-error: an event is not a component
  world.query(Hit);
}

export function rows() {
  moving.each(() => {});
  moving.each((_, p) => p.x++);
  moving.each((e, p, v) => {
    typeOf(e).is<Entity>();
    typeOf(p).is<{ x: number; y: number }>();
    p.x += v.x;
    // @ts-expect-error: a write through read()
    v.x = 0;
    // @ts-expect-error: no such field
    p.z = 0;
    // @ts-expect-error: wrong type
    p.x = "0";
  });
  const doors = world.query(Door, Hidden).optional(Chunk).optional(read(Position));
  doors.each((e, door, _, chunk, p) => {
    typeOf(door.state).is<"shut" | "open">();
    typeOf(p?.x).is<number | undefined>();
    door.keys = [...door.keys, e];
    // @ts-expect-error: it may be absent
    chunk.labels = [];
    if (!chunk || !p) return;
    chunk.tiles = new Uint16Array(256);
    chunk.path = [...chunk.path, chunk.tiles[0]];
    // @ts-expect-error: an array is a copy, so this would be lost
    chunk.tiles[0] = 1;
    // @ts-expect-error: a write through read()
    p.x = 0;
  });
  // @ts-expect-error: there are only two components
  moving.each((_e, _p, _v, _more) => {});
}

export function batches() {
  moving.batches((n, p) => p.x.fill(0, 0, n));
  moving.batches((n, p, v, entities) => {
    typeOf(n).is<number>();
    typeOf(p.x).is<Float32Array>();
    p.x[0] += v.x[0];
    p.x.set(v.x);
    world.has(entities[0], Hidden);
    // @ts-expect-error: a write through read()
    v.x[0] = 0;
    // @ts-expect-error: a write through read()
    v.x.fill(0);
    // @ts-expect-error: a write through read()
    v.x.subarray(1)[0] = 0;
    // @ts-expect-error: the handles are read-only
    entities[0] = 0;
    // @ts-expect-error: the array itself cannot be replaced
    p.x = new Float32Array(n);
  });
  const doors = world.query(Door).optional(Chunk);
  doors.batches((_, door, chunk, entities) => {
    typeOf(door).is<{ readonly hits: Uint8Array }>();
    typeOf(chunk).is<{ readonly tiles: Uint16Array; readonly corners: Float32Array } | undefined>();
    typeOf(entities[0]).is<number>();
  });
}

export function kernels() {
  const move = moving.kernel((p, v, dt) => {
    typeOf(dt).is<Expr>();
    p.x = p.x.add(v.x.mul(dt)).clamp(0, 100);
    p.y = p.y.lt(0).select(0, p.y);
    // @ts-expect-error: a write through read()
    v.x = p.x;
    // @ts-expect-error: no such field
    p.z = p.x;
    // @ts-expect-error: an expression is not a number
    p.x = p.x * 2;
    // @ts-expect-error: nor is a condition
    p.x = p.x.gt(0);
  });
  move(1 / 60);
  // @ts-expect-error: wrong type
  move("1");

  const drift = moving.kernel((p) => {
    p.x = p.x.add(1);
  });
  drift();

  const place = moving.kernel((p, _, x: Expr, y: Expr) => {
    p.x = x;
    p.y = y;
  });
  place(1, 2);

  const count = moving.kernel<[step: Expr]>((p, _, step) => {
    p.x = p.x.add(step);
  });
  // @ts-expect-error: an argument is missing
  count();

  world.query(Door).kernel((door) => {
    door.hits = door.locked.eq(true).select(door.hits, 0);
    // @ts-expect-error: only number fields are written
    door.locked = door.hits;
  });
}

export function conditions() {
  const inside = moving.where((p, v) => p.x.between(0, 99).and(v.y.gt(p.y).not()));
  for (const row of inside) typeOf(row).is<[Entity, Point, Point]>();
  typeOf(inside.sum((p, v) => p.x.mul(v.x))).is<number>();
  const doors = world.query(Door);
  doors.where((door) => door.state.eq("open").or(door.locked.ne(false)));
  doors.sum((door) => door.locked);
  doors.max((door) => door.hits.add(door.state));

  // @ts-expect-error: no such member
  doors.where((door) => door.state.eq("ajar"));
  // @ts-expect-error: a number has no names
  doors.where((door) => door.hits.eq("open"));
  // @ts-expect-error: a string is not an expression
  doors.where((door) => door.name.eq(0));
  // @ts-expect-error: nor is an entity
  doors.where((door) => door.opens.eq(0));
  // @ts-expect-error: nor is JSON
  doors.where((door) => door.notes.eq(0));
  // @ts-expect-error: not a condition
  doors.where((door) => door.hits);
  // @ts-expect-error: not a number
  doors.sum((door) => door.hits.gt(0));
}
