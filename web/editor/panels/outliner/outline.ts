// The outliner's rows. Only layers are listed one by one; objects are fetched for the rows that are asked for.
import type { Entity, World } from "plinth-ecs";
import { Layer } from "plinth-ecs/tiled";
import { mapOf } from "../../level.ts";

/** The row of the map or of a layer, and the rows of objects that follow it. */
export interface Branch {
  entity: Entity;
  row: number;
  depth: number;
  /** How many children it shows when it is open. */
  children: number;
  /** How many of the rows that follow are its objects. */
  objects: number;
}

export type Outline = readonly Branch[];

export interface Row {
  entity: Entity;
  row: number;
  depth: number;
  children: number;
}

export function outlineOf(world: World, closed: ReadonlySet<Entity>): Outline {
  const outline: Branch[] = [];
  const kinds = world.field(Layer, "kind");
  const map = mapOf(world);
  const waiting = map ? [{ entity: map, depth: 0 }] : [];
  for (let row = 0, next = waiting.pop(); next; next = waiting.pop()) {
    const { entity, depth } = next;
    const kind = entity === map ? "group" : kinds.get(entity);
    const children = kind === "group" || kind === "objects" ? world.childCount(entity) : 0;
    const objects = kind === "objects" && !closed.has(entity) ? children : 0;
    outline.push({ entity, row, depth, children, objects });
    row += 1 + objects;
    if (kind !== "group" || closed.has(entity)) continue;
    for (const child of world.childrenOf(entity).reverse()) waiting.push({ entity: child, depth: depth + 1 });
  }
  return outline;
}

export function rowCount(outline: Outline): number {
  const last = outline.at(-1);
  return last ? last.row + 1 + last.objects : 0;
}

/** The rows from `start` up to `end`. */
export function rowsOf(world: World, outline: Outline, start: number, end: number): Row[] {
  const rows: Row[] = [];
  for (const { entity, row, depth, children, objects } of outline) {
    if (row >= end) break;
    if (row >= start) rows.push({ entity, row, depth, children });
    const [from, to] = [Math.max(0, start - row - 1), Math.min(objects, end - row - 1)];
    if (from >= to) continue;
    for (const [i, object] of world.childrenOf(entity, from, to).entries()) {
      rows.push({ entity: object, row: row + 1 + from + i, depth: depth + 1, children: 0 });
    }
  }
  return rows;
}

export const rowAt = (world: World, outline: Outline, row: number): Row | undefined =>
  rowsOf(world, outline, row, row + 1)[0];

/** Where an entity is listed, if it is. */
export function rowOf(world: World, outline: Outline, e: Entity | undefined): number | undefined {
  if (!e) return undefined;
  const parent = world.parentOf(e);
  for (const { entity, row, objects } of outline) {
    if (entity === e) return row;
    if (entity === parent && objects > 0) return row + 1 + (world.indexOf(e) as number);
  }
  return undefined;
}

/** The row after an entity's own and those of its descendants. */
export function rowAfter(outline: Outline, { row, depth, children }: Row): number {
  if (children === 0) return row + 1;
  return outline.find((branch) => branch.row > row && branch.depth <= depth)?.row ?? rowCount(outline);
}

/** From an entity's parent up to the map. */
export function ancestorsOf(world: World, e: Entity): Entity[] {
  const ancestors: Entity[] = [];
  for (let above = world.parentOf(e); above; above = world.parentOf(above)) ancestors.push(above);
  return ancestors;
}
