// The outliner's edits.
import type { Entity, World } from "plinth-ecs";
import { Label, Layer, Visibility } from "plinth-ecs/tiled";
import { layerOf, mapOf, Selected, select, selection } from "../../level.ts";
import { ui } from "../../ui.ts";
import { edit } from "../edit.ts";
import { describe, KIND_NAMES, kindOf, type LayerKind, nameOf } from "../names.ts";
import { ancestorsOf, outlineOf } from "./outline.ts";

/** What an action on a row applies to: the whole selection if the row is in it. */
const withSelection = (world: World, e: Entity): Entity[] => (world.has(e, Selected) ? selection(world) : [e]);

export function rename(world: World, e: Entity, name: string): void {
  edit(world, `Rename ${nameOf(world, e)}`, () => world.attach(e, Label, { ...world.get(e, Label), name }));
}

export function setVisibility(world: World, e: Entity, flag: "visible" | "locked", on: boolean): void {
  const entities = withSelection(world, e);
  const verb = flag === "visible" ? (on ? "Show" : "Hide") : on ? "Lock" : "Unlock";
  edit(world, `${verb} ${describe(world, entities)}`, () => {
    for (const each of entities) world.attach(each, Visibility, { ...world.get(each, Visibility), [flag]: on });
  });
}

/** Adds a layer after the present one, or inside it if that is a group, and makes it the present one. */
export function addLayer(world: World, kind: LayerKind): void {
  const present = layerOf(world, ui.get().layer);
  const taken = new Set(Array.from(world.query(Layer, Label), ([, , label]) => label.name));
  let number = 1;
  while (taken.has(`${KIND_NAMES[kind]} ${number}`)) number++;
  edit(world, `Add ${KIND_NAMES[kind].toLowerCase()}`, () => {
    const layer = world.spawn(Layer({ kind }), Label({ name: `${KIND_NAMES[kind]} ${number}` }), Visibility);
    if (!present || kindOf(world, present) === "group") world.setParent(layer, present ?? mapOf(world));
    else world.setParent(layer, world.parentOf(present) as Entity, (world.indexOf(present) as number) + 1);
    select(world, [layer]);
    ui.set({ layer });
  });
}

/** What dragging a row moves, in the tree's order: layers or objects, as the row is, and none that another holds. */
export function draggedWith(world: World, e: Entity): Entity[] {
  const isLayer = world.has(e, Layer);
  const all = new Set(withSelection(world, e).filter((other) => world.has(other, Layer) === isLayer));
  const branches = outlineOf(world, new Set()).map(({ entity }) => entity);
  if (isLayer) return branches.filter((b) => all.has(b) && !ancestorsOf(world, b).some((above) => all.has(above)));
  const parents = new Set(Array.from(all, (object) => world.parentOf(object)));
  return branches.flatMap((b) => (parents.has(b) ? world.childrenOf(b).filter((child) => all.has(child)) : []));
}

/** Puts entities, in order, in front of the child of `parent` that is now at `index`. */
export function move(world: World, entities: readonly Entity[], parent: Entity, index: number): void {
  const inPlace = (e: Entity) => world.parentOf(e) === parent;
  const verb = entities.every(inPlace) ? "Reorder" : "Reparent";
  edit(world, `${verb} ${describe(world, entities)}`, () => {
    let gap = index;
    for (const e of entities) {
      if (inPlace(e) && (world.indexOf(e) as number) < gap) gap--;
      world.setParent(e, parent, gap++);
    }
  });
  ui.set({ layer: layerOf(world, entities[0]) });
}
