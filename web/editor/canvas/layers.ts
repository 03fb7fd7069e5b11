import type { Entity, World } from "plinth-ecs";
import { Layer, Visibility } from "plinth-ecs/tiled";
import type { Point } from "./geometry.ts";
import { colorOf } from "./images.ts";

/** A layer, with what its groups pass down to it. */
export interface FlatLayer {
  entity: Entity;
  kind: "tiles" | "objects" | "image" | "group";
  /** Its position among all layers, first drawn first. */
  rank: number;
  offset: Point;
  opacity: number;
  tint: number;
  visible: boolean;
  locked: boolean;
  topDown: boolean;
}

const multiply = (a: number, b: number) =>
  [0, 8, 16].reduce((rgb, at) => rgb | (Math.round((((a >> at) & 255) * ((b >> at) & 255)) / 255) << at), 0);

/** Every layer under a map, in the order of drawing. */
export function flatten(world: World, map: Entity): Map<Entity, FlatLayer> {
  const layers = new Map<Entity, FlatLayer>();
  const top = { offset: { x: 0, y: 0 }, opacity: 1, tint: 0xffffff, visible: true, locked: false };
  const pending: Entity[] = world.childrenOf(map).reverse();
  for (let entity = pending.pop(); entity; entity = pending.pop()) {
    const own = world.get(entity, Layer);
    if (!own) continue;
    const above = layers.get(world.parentOf(entity) as Entity) ?? top;
    const { visible, locked } = world.get(entity, Visibility) ?? top;
    const tint = colorOf(own.tint) ?? { rgb: top.tint, alpha: 1 };
    layers.set(entity, {
      entity,
      kind: own.kind,
      rank: layers.size,
      offset: { x: above.offset.x + own.offsetX, y: above.offset.y + own.offsetY },
      opacity: above.opacity * own.opacity * tint.alpha,
      tint: multiply(above.tint, tint.rgb),
      visible: above.visible && visible,
      locked: above.locked || locked,
      topDown: own.drawOrder === "topdown",
    });
    if (own.kind === "group") for (const child of world.childrenOf(entity).reverse()) pending.push(child);
  }
  return layers;
}
