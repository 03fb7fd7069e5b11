// The definitions that the model test uses: every kind of field, and every option.
import { component, event, Parent, relation, Transient, t } from "plinth-ecs";

export const Spot = component("Spot", { x: t.f32, y: t.f32, n: t.i32 });
export const Speed = component("Speed", { x: t.f32, y: t.f32.default(1) });
export const Wide = component("Wide", {
  on: t.bool.default(true),
  i8: t.i8,
  u8: t.u8.default(7),
  i16: t.i16,
  u16: t.u16,
  u32: t.u32,
  f64: t.f64,
  mood: t.enum("calm", "wary", "wild"),
});
export const Door = component("Door", { name: t.string.default("door"), opens: t.entity, keys: t.list(t.entity) });
export const Bag = component("Bag", {
  tiles: t.array(t.u16, 4),
  pair: t.array(t.entity, 2),
  words: t.list(t.string),
  samples: t.list(t.f32),
  grid: t.list(t.array(t.i8, 2)),
  data: t.json,
});
export const Hidden = component("Hidden");
export const Selected = component("Selected", { rank: t.u8 }, { save: false });
export const Camera = component("Camera", { zoom: t.f64.default(1) }, { undo: false });
export const Local = component("Local", { x: t.f64, y: t.f64, rotation: t.f64, scaleX: t.f32, scaleY: t.f32 });

/** The components that any call may write. */
export const writable = [Spot, Speed, Wide, Door, Bag, Hidden, Selected, Camera, Local];

/** The components that the model holds. */
export const components = [...writable, Parent, Transient];

/** For some components, a second definition that covers only some of the fields. */
export const narrow = new Map([
  [Spot, component("Spot", { n: t.i32.default(3), x: t.f32 })],
  [Door, component("Door", { opens: t.entity })],
]);

/** What `propagate` writes. It follows from `Local` and the tree, so the model does not hold it. */
export const Placed = component(
  "Placed",
  Object.fromEntries(["x", "y", "a", "b", "c", "d", "rotation"].map((name) => [name, t.f64])),
  { save: false },
);

export const relations = [
  relation("Sees", { weight: t.u8, via: t.entity }),
  relation("Knows", { since: t.string }, { symmetric: true }),
  relation("Weds", {}, { symmetric: true, exclusive: true }),
  relation("Aims", { weight: t.f32 }, { exclusive: true }),
  relation("Serves", {}, { tree: true, cascade: true }),
];

export const Hit = event("Hit", { damage: t.i32, note: t.string, target: t.entity, spray: t.list(t.f64) });
