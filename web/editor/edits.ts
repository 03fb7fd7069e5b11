// The commands that work on the selection.
import type { Entity, World } from "plinth-ecs";
import { Layer, Placement, TiledMap } from "plinth-ecs/tiled";
import { isEditable, layerOf, mapOf, Selected, select } from "./level.ts";
import { ui } from "./ui.ts";

/** The selected objects and layers, which the map itself is not among. */
const chosen = (world: World) => world.query(Selected).any(Placement, Layer).entities();
const unlocked = (world: World) => chosen(world).filter((e) => isEditable(world, e));

function shift(world: World, entities: Iterable<Entity>, dx: number, dy: number): void {
  for (const e of entities) {
    const at = world.get(e, Placement);
    if (at) world.set(e, Placement, { x: at.x + dx, y: at.y + dy });
  }
}

function tileSize(world: World): [number, number] {
  const { tileWidth = 1, tileHeight = 1, orientation } = world.get(mapOf(world), TiledMap) ?? {};
  return [orientation === "isometric" ? tileHeight : tileWidth, tileHeight];
}

/** Moves the selection by pixels or by tiles. A held key is one step. */
export function nudge(world: World, dx: number, dy: number, byTiles: boolean): void {
  const [width, height] = byTiles ? tileSize(world) : [1, 1];
  const entities = unlocked(world);
  const merge = `nudge ${entities.length} from ${entities[0]}`;
  world.transact("Nudge", () => shift(world, entities, dx * width, dy * height), { merge });
}

export function remove(world: World, label = "Delete"): void {
  world.transact(label, () => world.despawnMany(chosen(world)));
}

export function duplicate(world: World): void {
  world.transact("Duplicate", () => {
    const copies = world.duplicate(chosen(world));
    shift(world, copies, ...tileSize(world));
    select(world, copies);
  });
}

export function selectAll(world: World): void {
  const objects = world.query(Placement).entities();
  select(
    world,
    objects.filter((e) => isEditable(world, e)),
  );
}

/** The selection as text, if there is one. */
export function copy(world: World): string | undefined {
  const entities = chosen(world);
  return entities.length > 0 ? world.copy(entities) : undefined;
}

/** Objects go to the active object layer, or else stay in their own or go to the topmost. */
export function paste(world: World, clip: string): void {
  const holdsObjects = (e: Entity | undefined) =>
    !!e && world.get(e, Layer)?.kind === "objects" && isEditable(world, e);
  world.transact("Paste", () => {
    const layers = world.query(Layer).entities().reverse();
    const roots = world.paste(clip);
    for (const e of roots) {
      if (world.has(e, Layer)) {
        if (!world.parentOf(e)) world.setParent(e, mapOf(world));
        continue;
      }
      if (!world.has(e, Placement)) throw new Error("The clipboard holds something other than objects and layers.");
      const layer = [ui.get().layer, layerOf(world, e), ...layers].find(holdsObjects);
      if (!layer) throw new Error("There is no visible, unlocked object layer to paste into.");
      world.setParent(e, layer);
    }
    select(world, roots);
  });
}
