import { type Entity, event, type Json, PlinthError, t } from "plinth-ecs";
import { Chunk, Door, e, Hidden, Hit, Position, typeOf, Velocity, world } from "./support.ts";

export function reading() {
  typeOf(world.get(e, Position)).is<{ readonly x: number; readonly y: number } | undefined>();
  const door = world.get(e, Door);
  const chunk = world.get(e, Chunk);
  if (!door || !chunk) return;
  typeOf(door.name).is<string>();
  typeOf(door.state).is<"shut" | "open">();
  typeOf(door.locked).is<boolean>();
  typeOf(door.opens).is<Entity | null>();
  typeOf(door.keys).is<readonly Entity[]>();
  typeOf(door.notes).is<Json>();
  typeOf(chunk.tiles[0]).is<number>();
  typeOf([...chunk.path]).is<number[]>();
  typeOf(chunk.corners[0][1]).is<number>();
  typeOf(chunk.labels).is<readonly string[]>();
  typeOf(chunk.links).is<readonly (Entity | null)[]>();
  new Uint16Array(256).set(chunk.tiles);
  new DataView(chunk.tiles.buffer);
  chunk.tiles.slice().fill(1);

  // What is read can be written back.
  world.spawn(Door(door), Chunk(chunk));
  world.attach(e, Chunk, chunk);
  world.set(e, Door, { ...door, keys: [...door.keys, e] });

  // @ts-expect-error: a copy is read-only
  door.hits = 1;
  // @ts-expect-error: and so are its arrays
  chunk.tiles[0] = 1;
  // @ts-expect-error: no such field
  door.colour;
}

export function writing() {
  world.spawn(Position({ x: 1 }), Velocity, Hidden, Hidden(), Door({ state: "shut", opens: null, notes: { a: [1] } }));
  world.spawnMany(2, Position.columns({ x: new Float32Array(2), y: [1, 2] }), Door.columns({ name: ["a", "b"] }));
  world.despawnMany(world.query(Position).entities());
  world.attach(e, Hidden);
  world.attach(e, Chunk, { tiles: new Uint16Array(256), corners: [[0, 1]], path: [1], links: [e, null] });
  world.set(e, Door, { keys: world.entities() });
  [{ x: 1 }, { x: 2 }].map((point) => Position(point));

  // @ts-expect-error: no such field
  Position({ x: 1, z: 1 });
  // @ts-expect-error: wrong type
  Position({ x: "1" });
  // @ts-expect-error: a tag has no fields
  Hidden({ x: 1 });
  // @ts-expect-error: no such field
  Position.columns({ z: [1] });
  // @ts-expect-error: wrong type
  Position.columns({ x: ["1"] });
  // @ts-expect-error: no such field
  world.attach(e, Position, { z: 1 });
  // @ts-expect-error: a tag has no fields
  world.attach(e, Hidden, { x: 1 });
  // @ts-expect-error: no such field
  world.set(e, Position, { x: 1, z: 1 });
  // @ts-expect-error: no such member
  world.set(e, Door, { state: "ajar" });
  // @ts-expect-error: a list of entities holds no null
  world.set(e, Door, { keys: [null] });
  // @ts-expect-error: wrong type
  t.u8.default("1");
  // @ts-expect-error: no such member
  t.enum("a", "b").default("c");
  // @ts-expect-error: a value is not a part
  world.spawn({ x: 1 });
}

export function fields() {
  const x = world.field(Position, "x");
  const tiles = world.field(Chunk, "tiles");
  typeOf(x.get(e)).is<number | undefined>();
  typeOf(tiles.getAt(e, 0)).is<number | undefined>();
  typeOf(tiles.read(e, new Uint16Array(256))).is<Uint16Array<ArrayBuffer> | undefined>();
  typeOf(world.field(Chunk, "labels").getAt(e, 0)).is<string | undefined>();
  tiles.write(e, [1, 2], 16);
  world.field(Door, "state").set(e, "open");

  // @ts-expect-error: no such field
  world.field(Position, "z");
  // @ts-expect-error: wrong type
  x.set(e, "1");
  // @ts-expect-error: a number has no elements
  x.getAt(e, 0);
  // @ts-expect-error: nor has a string
  world.field(Door, "name").getAt(e, 0);
}

export function events() {
  world.send(Hit, { damage: 1 });
  world.send(event("Saved"));
  typeOf(world.cursor(Hit).read()).is<{ readonly target: Entity | null; readonly damage: number }[]>();

  // @ts-expect-error: wrong type
  world.send(Hit, { damage: "1" });
  // @ts-expect-error: a component is not an event
  world.send(Position);
  // @ts-expect-error: an event is not a component
  world.attach(e, Hit);
}

export function errors(error: unknown) {
  if (!(error instanceof PlinthError) || error.code === "busy") return;
  // @ts-expect-error: no such code
  error.code === "dead";
}
