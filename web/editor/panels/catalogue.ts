// How the inspector treats each component. One that is not named here is the user's own.
import { type Component, Parent, Transient, type World } from "plinth-ecs";
import {
  Chunk,
  Label,
  Layer,
  Picture,
  Placement,
  Properties,
  Shape,
  Text,
  TiledMap,
  Tileset,
  Visibility,
} from "plinth-ecs/tiled";
import { Asset, Selected } from "../level.ts";
import { Spin, Sway } from "../play.ts";

const namesOf = (...types: Component[]) => types.map(({ name }) => name);

const HIDDEN = namesOf(Parent, Selected, Transient, Asset, Chunk);
/** What makes an entity a map, a layer or an object, in the order shown. */
const STRUCTURAL = namesOf(Label, TiledMap, Tileset, Placement, Shape, Text, Layer, Picture, Visibility);
/** Play mode depends on the fields of these. */
const PLAYED: Component[] = [Spin, Sway];

const isHidden = (name: string) => HIDDEN.includes(name) || (name.startsWith("Tiled") && name !== TiledMap.name);

export const isStructural = (name: string): boolean => STRUCTURAL.includes(name);

/** Whether a name is free of any meaning to the editor, so that the user decides the fields. */
export const isUsersOwn = (name: string): boolean =>
  !isHidden(name) && !isStructural(name) && !namesOf(Properties, ...PLAYED).includes(name);

/** The components that have a section of fields, in order. Take them afresh: a migration ends the old definition. */
export function inspectable(world: World): Component[] {
  const stored = world.types().filter((type): type is Component => type.kind === "component");
  const unused = PLAYED.filter(({ name }) => !stored.some((type) => type.name === name));
  const rank = (name: string) => (isStructural(name) ? STRUCTURAL.indexOf(name) : STRUCTURAL.length);
  return [...stored, ...unused]
    .filter(({ name, options }) => options.save && !isHidden(name) && name !== Properties.name)
    .sort((a, b) => rank(a.name) - rank(b.name) || a.name.localeCompare(b.name));
}

/** What a field means in a Tiled map, beyond its type. */
export interface Meaning {
  /** Other components, or the entity's children, depend on it. */
  fixed?: boolean;
  color?: boolean;
  /** A list of x and y in turn. */
  points?: boolean;
  min?: number;
  /** It matters only while an earlier field has one of these values. */
  when?: readonly [field: string, ...values: string[]];
}

const STAGGERED: Meaning = { when: ["orientation", "staggered", "hexagonal"] };

const MEANINGS: Record<string, Meaning> = {
  "TiledMap.width": { min: 1 },
  "TiledMap.height": { min: 1 },
  "TiledMap.tileWidth": { min: 1 },
  "TiledMap.tileHeight": { min: 1 },
  "TiledMap.hexSideLength": { when: ["orientation", "hexagonal"] },
  "TiledMap.staggerAxis": STAGGERED,
  "TiledMap.staggerIndex": STAGGERED,
  "TiledMap.background": { color: true },
  "Layer.kind": { fixed: true },
  "Layer.tint": { color: true },
  "Layer.drawOrder": { when: ["kind", "objects"] },
  "Picture.transparent": { color: true },
  "Placement.width": { min: 0 },
  "Placement.height": { min: 0 },
  "Shape.kind": { fixed: true },
  "Shape.gid": { when: ["kind", "tile"] },
  "Shape.points": { points: true, when: ["kind", "polygon", "polyline"] },
  "Text.size": { min: 1 },
  "Text.color": { color: true },
};

export const meaningOf = (component: string, field: string): Meaning => MEANINGS[`${component}.${field}`] ?? {};
