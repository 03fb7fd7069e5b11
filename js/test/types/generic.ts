// Code that does not know its components, such as an inspector or a library.
import {
  type Component,
  component,
  type Definition,
  type Event,
  type Fields,
  type FieldType,
  type Input,
  type Query,
  type Read,
  type Row,
  read,
  type Term,
  t,
  type Value,
} from "plinth-ecs";
import { Chunk, Door, e, Hidden, Hit, Position, typeOf, Velocity, world } from "./support.ts";

export const components: Component[] = [Position, Door, Chunk, Hidden];
export const events: Event[] = [Hit];
export const definitions: Definition[] = [Position, Hidden, Hit];
export const terms: Term[] = [Position, read(Door), read(Hidden)];
export const fieldTypes: FieldType[] = [t.f32, t.enum("a"), t.list(t.entity), t.array(t.u8, 2), t.json];
export const queries: Query[] = [world.query(Position), world.query(Door, read(Position))];

// @ts-expect-error: other fields
export const mistaken: typeof Position = Door;

export function inspector(type: Component, name: string, input: unknown) {
  const value = world.get(e, type);
  typeOf(value?.[name]).is<unknown>();
  for (const field of Object.values(type.fields)) console.log(field.kind, field.members, field.element, field.hints);
  world.spawn(type, type(value), type({ [name]: input }));
  world.spawnMany(1, type.columns({ [name]: [input] }));
  world.attach(e, type, value);
  world.set(e, type, { [name]: input });
  world.field(type, name).set(e, input);
  world.setEnabled(e, type, world.has(e, type) && world.isEnabled(e, type));
  world.changedSince(type, world.version(type));
  world.removedSince(type, 0);
  world.detach(e, type);

  const query = world.query(type).optional(read(type)).exclude(type).any(type);
  for (const [, copy] of query) typeOf(copy[name]).is<unknown>();
  query.each((_, row) => {
    row[name] = input;
  });
  query.batches((_, arrays) => {
    arrays[name][0] += 1;
  });
  world.query(read(type)).batches((_, arrays) => typeOf(arrays[name][0]).is<number>());
  query.where((row) => row[name].gt(0)).sum((row) => row[name]);
  query.where((row) => row[name].eq("open"));
  query.kernel((row) => {
    row[name] = row[name].add(1);
  });
}

export function stored() {
  for (const type of world.componentsOf(e)) inspector(type, "x", 1);
  for (const type of world.types()) {
    if (type.kind === "component") inspector(type, "x", 1);
    if (type.kind === "event") for (const value of world.cursor(type).read()) world.send(type, value);
  }
  world.query(components[0], ...components.slice(1)).each((_, ...rows) => rows.map((row) => row.x));
  inspector(component("Made", Object.fromEntries(["a", "b"].map((name) => [name, t.f32]))), "a", 1);
}

export function replace<F extends Fields>(type: Component<F>, value: Input<F>): Value<F> | undefined {
  const old = world.get(e, type);
  world.attach(e, type, value);
  world.spawn(type, type(value));
  return old;
}

export function step(_: number, p: Row<typeof Position>, v: Row<Read<typeof Velocity.fields>>) {
  p.x += v.x;
}

export function system(moving: Query<[typeof Position, Read<typeof Velocity.fields>]>) {
  moving.each(step);
}

system(world.query(Position, read(Velocity)));
