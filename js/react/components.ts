import type { Component, Fields, Value } from "../schema/definition.ts";
import type { Entity } from "../schema/field-type.ts";
import { Parent } from "../world/graph.ts";
import type { World } from "../world/world.ts";
import { type MaybeEntity, NONE, useEntityReading } from "./reading.ts";
import { topic } from "./topics.ts";

// A wrong definition gets its error from the world, when it is read.
const membership = (component: Component) => (e: Entity) => [topic("members", e, component?.name)];
const content = (component: Component) => (e: Entity) => [
  ...membership(component)(e),
  topic("values", e, component?.name),
];

/** The value of an entity's component, or `undefined` if the entity is dead or lacks it. */
export function useComponent<F extends Fields>(e: MaybeEntity, component: Component<F>): Value<F> | undefined {
  return useEntityReading(e, undefined, (world, e) => world.get(e, component), content(component), [component]);
}

/** One field of an entity's component, or `undefined` if there is none. Writes to the other fields render nothing. */
export function useField<F extends Fields, Name extends keyof F & string>(
  e: MaybeEntity,
  component: Component<F>,
  name: Name,
): Value<F>[Name] | undefined {
  const read = (world: World, e: Entity) => world.field(component, name).get(e);
  return useEntityReading(e, undefined, read, content(component), [component, name]);
}

/** Whether an entity is alive and has a component. */
export function useHas(e: MaybeEntity, component: Component): boolean {
  return useEntityReading(e, false, (world, e) => world.has(e, component), membership(component), [component]);
}

/** The definitions of the components that an entity has, as for an inspector; none if it is dead. */
export function useComponents(e: MaybeEntity): readonly Component[] {
  return useEntityReading<readonly Component[]>(
    e,
    NONE,
    (world, e) => {
      // Until the world has met `Parent`, it would list an equal definition in its place.
      world.link.bind(Parent);
      return world.componentsOf(e);
    },
    (e) => [topic("members", e)],
  );
}

/** Whether an entity is alive. */
export function useIsAlive(e: MaybeEntity): boolean {
  return useEntityReading(
    e,
    false,
    (world, e) => world.isAlive(e),
    (e) => [topic("life", e)],
  );
}
