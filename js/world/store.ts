import { MAX_ENTITIES } from "../constants.ts";
import { expected, whole } from "../error.ts";
import { activity, dropLargeBuffers, go, heap, lengthOf, ok, startOf, takeHandles } from "../module/instance.ts";
import { begin, finish, handle, requestHandles } from "../module/request.ts";
import { newQuery, type Query } from "../query/query.ts";
import type { Term } from "../query/terms.ts";
import type {
  Component,
  Definition,
  Event,
  Fields,
  Input,
  Part,
  Relation,
  Shape,
  Value,
} from "../schema/definition.ts";
import { writeRecord, writeUpdate } from "../schema/encode.ts";
import type { Entity } from "../schema/field-type.ts";
import { about } from "./binding.ts";
import { type EventCursor, eventCursor } from "./events.ts";
import { type Field, fieldAccess } from "./field.ts";
import type { Link } from "./link.ts";
import { requestParts } from "./parts.ts";

/** The part of a `World` that holds entities, components and events. */
export class Store {
  /** @internal */
  readonly link: Link;

  /** @internal */
  constructor(link: Link) {
    this.link = link;
  }

  /** How many entities are alive. */
  get size(): number {
    this.link.check();
    return heap.getInt32(this.link.live, true);
  }

  /** Makes an entity with the given components. */
  spawn(...parts: (Part | Component)[]): Entity {
    const size = requestParts(this.link, parts, -1);
    return ok(go().spawn(this.link.id, parts.length, size));
  }

  /** Makes `count` entities with the given components. */
  spawnMany(count: number, ...parts: (Part | Component)[]): Entity[] {
    const size = requestParts(this.link, parts, whole(count));
    return takeHandles(go().spawnMany(this.link.id, count, size));
  }

  /** Removes an entity and its descendants, clears every edge and reference to them, and says whether it was alive. */
  despawn(e: Entity): boolean {
    return ok(go().despawn(this.link.id, handle(e))) > 0;
  }

  /** Removes entities, passing over dead ones, and says how many were alive. */
  despawnMany(entities: Iterable<Entity>): number {
    const size = requestHandles(entities);
    const count = ok(go().despawnMany(this.link.id, size));
    dropLargeBuffers();
    return count;
  }

  /** Whether this is the handle of a living entity. */
  isAlive(e: Entity): boolean {
    const { link } = this;
    link.check();
    if (typeof e !== "number" || e < MAX_ENTITIES) return false;
    const slot = e & (MAX_ENTITIES - 1);
    return slot < lengthOf(link.tags) && heap.getInt32(startOf(link.tags) + slot * 4, true) * MAX_ENTITIES + slot === e;
  }

  /** Every living entity. */
  entities(): Entity[] {
    return takeHandles(go().entities(this.link.id));
  }

  /** Gives an entity a component, replacing its whole value. Fields left out take their defaults. */
  attach<F extends Fields>(e: Entity, component: Component<F>, value?: NoInfer<Input<F>>): void {
    const { id, shape } = this.link.bind(component);
    const size = this.requestRecord(e, shape, value);
    ok(go().attach(id, handle(e), size));
  }

  /** @internal Makes a value for an entity the request, and returns its size. */
  requestRecord(e: Entity, shape: Shape, value: unknown): number {
    const serial = begin();
    try {
      writeRecord(shape, value);
    } catch (error) {
      throw about(e, error);
    }
    this.link.check();
    return finish(serial);
  }

  /** Takes a component from an entity, and says whether it had it. */
  detach(e: Entity, component: Component): boolean {
    const { id } = this.link.bind(component);
    return ok(go().detach(id, handle(e))) > 0;
  }

  /** Whether the entity is alive and has the component. */
  has(e: Entity, component: Component): boolean {
    return this.link.bind(component).rowOf(e) >= 0;
  }

  /** A copy of the component's value, or `undefined` if the entity is dead or lacks it. */
  get<F extends Fields>(e: Entity, component: Component<F>): Value<F> | undefined {
    const binding = this.link.bind(component);
    const row = binding.rowOf(e);
    return row < 0 ? undefined : (binding.readAll(row) as Value<F>);
  }

  /** Changes some fields of a component that the entity has. */
  set<F extends Fields>(e: Entity, component: Component<F>, fields: NoInfer<Input<F>>): void {
    const binding = this.link.bind(component);
    if (binding.setNumbers(e, fields)) return;
    const { id } = binding;
    const serial = begin();
    try {
      writeUpdate(binding.shape, fields);
    } catch (error) {
      throw about(e, error);
    }
    this.link.check();
    ok(go().update(id, handle(e), finish(serial)));
  }

  /** The quickest way to read and write one field of single entities. Make it once and keep it. */
  field<F extends Fields, Name extends keyof F & string>(component: Component<F>, name: Name): Field<F[Name]> {
    const binding = this.link.bind(component);
    return fieldAccess(binding, binding.shape.indexOf(name)) as Field<F[Name]>;
  }

  /** Switches an entity's component on or off, which counts as a write. Only `whereEnabled()` heeds it. */
  setEnabled(e: Entity, component: Component, on: boolean): void {
    const { id } = this.link.bind(component);
    if (typeof on !== "boolean") throw about(e, expected("true or false", on));
    ok(go().setEnabled(id, handle(e), +on));
  }

  /** Whether the entity has the component, switched on. */
  isEnabled(e: Entity, component: Component): boolean {
    const binding = this.link.bind(component);
    return binding.rowOf(e) >= 0 && !binding.disabled[e & (MAX_ENTITIES - 1)];
  }

  /** A number that grows whenever the component is attached, written or removed. */
  version(component: Component): number {
    const { clock } = this.link.bind(component).current();
    // A loop stamps its row once; after this, a further write needs a newer stamp.
    activity.loop?.disturb();
    return clock[0];
  }

  /** The entities whose component was attached or written after `version`, in row order. */
  changedSince(component: Component, version: number): Entity[] {
    const { id } = this.link.bind(component);
    return takeHandles(go().changedSince(id, whole(version)));
  }

  /**
   * The entities that lost the component after `version` and do not have it now. A world remembers at least the
   * last 65,536 removals of each component, and throws `limit` for a version before those.
   */
  removedSince(component: Component, version: number): Entity[] {
    const { id } = this.link.bind(component);
    return takeHandles(go().removedSince(id, whole(version)));
  }

  /** The entities that have all these components, in the order of the first. Cheap to make, and always current. */
  query<const Terms extends readonly Term[]>(...terms: Terms): Query<Terms> {
    return newQuery(this.link, terms) as unknown as Query<Terms>;
  }

  /** Every type that the world stores, with all its fields. */
  types(): (Component | Relation | Event)[] {
    return this.link.types() as (Component | Relation | Event)[];
  }

  /** The components that an entity has, with all their fields; none if it is dead. */
  componentsOf(e: Entity): Component[] {
    return this.link.takeDefinitions(go().componentsOf(this.link.id, handle(e))) as Definition[] as Component[];
  }

  /** Queues an event. It can be read at once and after one `advance`, and is gone after the second. */
  send<F extends Fields>(event: Event<F>, value?: NoInfer<Input<F>>): void {
    const { id, shape } = this.link.bind(event, "event");
    const serial = begin();
    writeRecord(shape, value);
    this.link.check();
    ok(go().send(id, finish(serial)));
  }

  /** Drops the events that were sent before the last call. Call it once a frame. */
  advance(): void {
    go().advance(this.link.id);
  }

  /** A new reader of an event, which starts at the oldest one that is readable. */
  cursor<F extends Fields>(event: Event<F>): EventCursor<F> {
    return eventCursor(this.link.bind(event, "event")) as EventCursor<F>;
  }

  /** Frees the world. Any later use of it, or of a query, field or cursor made from it, throws `disposed`. */
  dispose(): void {
    this.link.dispose();
  }
}
