// The files in this folder are compiled, never run.
import { component, type Entity, event, t, type World } from "plinth-ecs";

export declare const world: World;
export declare const e: Entity;

export const Position = component("Position", { x: t.f32, y: t.f32 });
export const Velocity = component("Velocity", { x: t.f32, y: t.f32 });
export const Hidden = component("Hidden");
export const Door = component("Door", {
  name: t.string.default("door").meta({ label: "Name" }),
  state: t.enum("shut", "open").default("open"),
  locked: t.bool,
  hits: t.u8,
  opens: t.entity,
  keys: t.list(t.entity),
  notes: t.json,
});
export const Chunk = component("Chunk", {
  tiles: t.array(t.u16, 256),
  corners: t.array(t.array(t.f32, 2), 4),
  path: t.list(t.f64),
  labels: t.list(t.string),
  links: t.array(t.entity, 2),
});
export const Hit = event("Hit", { target: t.entity, damage: t.i32 });

type Same<A, B> = (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? true : false;

/** `typeOf(value).is<T>()` compiles only if the value's type is exactly `T`, which `any` is not. */
export declare function typeOf<Actual>(value: Actual): {
  is<Expected>(...mismatch: Same<Actual, Expected> extends true ? [] : [found: Actual]): void;
};

// @ts-expect-error: the check can fail
typeOf(JSON.parse("0")).is<number>();
