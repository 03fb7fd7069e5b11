// Where dragged rows would land.
import type { Entity, World } from "plinth-ecs";
import { Layer } from "plinth-ecs/tiled";
import { kindOf } from "../names.ts";
import { ancestorsOf, type Outline, type Row, rowAfter, rowAt, rowCount, rowOf } from "./outline.ts";

export interface Drop {
  parent: Entity;
  index: number;
  /** The marker: a frame around this row, or a line above it. */
  row: number;
  depth: number;
  inside: boolean;
}

/** The drop at `y`, measured in rows, or none if the entities may not go there. */
export function dropAt(world: World, outline: Outline, dragged: readonly Entity[], y: number): Drop | undefined {
  const count = rowCount(outline);
  const over = rowAt(world, outline, Math.max(0, Math.min(Math.floor(y), count - 1)));
  if (!over) return undefined;
  const part = y - over.row;
  const kind = kindOf(world, over.entity);
  const isObject = kind !== "map" && !world.has(over.entity, Layer);

  const inside = ({ entity, row, depth }: Row): Drop => ({
    parent: entity,
    index: world.childCount(entity),
    row,
    depth,
    inside: true,
  });
  const first = ({ entity, row, depth }: Row): Drop => ({
    parent: entity,
    index: 0,
    row: row + 1,
    depth: depth + 1,
    inside: false,
  });
  const beside = (sibling: Row, after: boolean): Drop => ({
    parent: world.parentOf(sibling.entity) as Entity,
    index: (world.indexOf(sibling.entity) as number) + +after,
    row: after ? rowAfter(outline, sibling) : sibling.row,
    depth: sibling.depth,
    inside: false,
  });

  if (!world.has(dragged[0], Layer)) {
    if (isObject) return beside(over, part >= 0.5);
    return kind === "objects" ? inside(over) : undefined;
  }

  function forLayers(over: Row): Drop {
    if (y >= count) return { ...inside(outline[0]), row: count, depth: 1, inside: false };
    if (kind === "map") return first(over);
    if (isObject) {
      const layer = rowOf(world, outline, world.parentOf(over.entity) as Entity) as number;
      return beside(rowAt(world, outline, layer) as Row, true);
    }
    if (kind !== "group") return beside(over, part >= 0.5);
    if (part < 0.25) return beside(over, false);
    if (part < 0.75) return inside(over);
    return rowAfter(outline, over) > over.row + 1 ? first(over) : beside(over, true);
  }

  const drop = forLayers(over);
  const closesLoop = [drop.parent, ...ancestorsOf(world, drop.parent)].some((e) => dragged.includes(e));
  return closesLoop ? undefined : drop;
}
