import { type Component, type Entity, type Json, Transient, type Value, type World } from "plinth-ecs";
import { at, broken, deeper, type Source, within } from "./check.ts";
import { classProperties } from "./class-properties.ts";
import {
  Chunk,
  Label,
  Layer,
  Picture,
  Placement,
  Properties,
  Shape,
  Text,
  TiledInstance,
  TiledKept,
  TiledMap,
  TiledOwner,
  TiledTemplates,
  Tileset,
  Visibility,
} from "./components.ts";
import { writeFinite, writeInfinite } from "./export-tiles.ts";
import { LABEL, LAYER, LAYER_TYPES, MAP, MAP_LABEL, PICTURE, VISIBILITY } from "./fields.ts";
import { assignIds } from "./ids.ts";
import { placeOf } from "./layers.ts";
import { difference, readObject, writeObject } from "./objects.ts";
import { overlay, unlinkProperties } from "./properties.ts";
import { Budget } from "./tile-data.ts";
import { writeTileset } from "./tilesets.ts";

/** A map in Tiled's JSON format. `JSON.stringify` makes it the text of a TMJ file. */
export type TiledJson = { [key: string]: Json };

/** What a group, an object layer or a tile layer holds. */
const CONTENT = { group: Layer, objects: Placement, tiles: Chunk, image: undefined };
const HOMES = [
  [Layer, "a layer must be under the map or a group"],
  [Placement, "an object must be under an object layer"],
  [Chunk, "a chunk must be under a tile layer"],
] as const;

const lasting = (world: World, type: Component) => world.query(type).exclude(Transient).entities();

/** The layers, objects or chunks under each layer and under the map, in order, without the transient. */
function contentsOf(world: World, map: Entity): Map<Entity, Entity[]> {
  const contents = new Map<Entity, Entity[]>();
  function collect(parent: Entity, kind: keyof typeof CONTENT, depth: number): void {
    const found: Entity[] = [];
    contents.set(parent, found);
    // An object under another, or under an entity of the program's, is still in that layer.
    const pending = world.childrenOf(parent).reverse();
    for (let e = pending.pop(); e; e = pending.pop()) {
      if (world.has(e, Transient)) continue;
      const home = HOMES.find(([type]) => world.has(e, type));
      if (home && home[0] !== CONTENT[kind])
        throw broken(`entity ${e} "${world.get(e, Label)?.name ?? ""}": ${home[1]}`);
      if (home) found.push(e);
      const layer = world.get(e, Layer);
      if (layer) collect(e, layer.kind, deeper(depth));
      else if (world.childCount(e) > 0) for (const child of world.childrenOf(e).reverse()) pending.push(child);
    }
  }
  collect(map, "group", 0);
  return contents;
}

/** The state of one export. */
class Writer {
  readonly #contents: Map<Entity, Entity[]>;
  readonly #layerIds: ReturnType<typeof assignIds>;
  readonly #objectIds: ReturnType<typeof assignIds>;
  readonly #tilesets: Entity[];
  readonly #templates: Map<string, Source | null>;
  readonly #classProperties: (e: Entity) => Source[];
  readonly #budget = new Budget();
  /** Stands in for a missing template. */
  readonly #blank = writeObject(readObject({}, ""));

  constructor(
    private readonly world: World,
    private readonly root: Entity,
    private readonly map: Value<typeof TiledMap.fields>,
  ) {
    this.#contents = contentsOf(world, root);
    this.#templates = new Map(
      Object.entries((world.get(root, TiledTemplates)?.objects ?? {}) as Record<string, Source>),
    );
    this.#tilesets = lasting(world, Tileset).filter((e) => (world.targets(e, TiledOwner)[0] ?? root) === root);

    // A reference to an object that was never there must not come to name a new one.
    const unresolved = new Set<number>();
    for (const e of world.query(Properties).entities()) {
      const properties = world.get(e, Properties);
      if (properties) unlinkProperties(properties, (_, id) => unresolved.add(id).size);
    }
    const all = [...this.#contents.values()].flat();
    const kept = this.#kept(root);
    const having = (type: typeof Layer | typeof Placement) => all.filter((e) => world.has(e, type));
    this.#layerIds = assignIds(world, having(Layer), kept.nextlayerid);
    this.#objectIds = assignIds(world, having(Placement), kept.nextobjectid, unresolved);
    this.#classProperties = classProperties(world, this.#idOf);
  }

  readonly #idOf = (e: Entity | null, unresolved = 0) => (e ? (this.#objectIds.ids.get(e) ?? 0) : unresolved);

  #kept(e: Entity): Source {
    return { ...(this.world.get(e, TiledKept)?.fields as Source) };
  }

  #properties(e: Entity): Source[] {
    const held = this.world.get(e, Properties);
    const own = this.#classProperties(e);
    const custom = held ? unlinkProperties(held, this.#idOf) : [];
    return own.length > 0 ? overlay(custom, own) : custom;
  }

  #withProperties(e: Entity, fields: Source): Source {
    const properties = this.#properties(e);
    return properties.length > 0 ? { ...fields, properties } : fields;
  }

  #object(e: Entity): Source {
    const { world } = this;
    const id = this.#idOf(e);
    const object = writeObject({
      label: world.get(e, Label),
      visibility: world.get(e, Visibility),
      placement: world.get(e, Placement),
      shape: world.get(e, Shape),
      text: world.get(e, Text),
      properties: this.#properties(e),
      kept: this.#kept(e),
    });
    const link = world.get(e, TiledInstance);
    if (!link || !this.#templates.has(link.template)) return { id, ...object };
    const overrides = { keys: link.overrides.split(" "), properties: link.properties };
    const instance = difference(this.#templates.get(link.template) ?? this.#blank, object, overrides);
    return instance ? { id, template: link.template, ...instance } : { id, ...object };
  }

  #objects(entities: Entity[]): Source[] {
    return entities.map((e) => {
      try {
        return this.#object(e);
      } catch (error) {
        throw within(`object ${this.#idOf(e)}`, error);
      }
    });
  }

  #tiles(entities: Entity[], kept: Source): Source {
    const chunks = entities.flatMap((e) => this.world.get(e, Chunk) ?? []);
    if (this.map.infinite) return writeInfinite(chunks);
    const size = (key: "width" | "height") => Math.max(this.map[key], Number(kept[key] ?? 0));
    return writeFinite(chunks, size("width"), size("height"), this.#budget);
  }

  #layer(e: Entity): Source {
    const { world } = this;
    const layer = world.get(e, Layer) as Value<typeof Layer.fields>;
    const content = this.#contents.get(e) ?? [];
    const fields = { x: 0, y: 0, ...this.#kept(e), id: this.#layerIds.ids.get(e), type: LAYER_TYPES[layer.kind] };
    LABEL.write(world.get(e, Label), fields);
    VISIBILITY.write(world.get(e, Visibility), fields);
    const common = this.#withProperties(e, LAYER.write(layer, fields));
    switch (layer.kind) {
      case "tiles":
        return { ...common, ...this.#tiles(content, fields) };
      case "objects":
        return { ...common, draworder: layer.drawOrder, objects: this.#objects(content) };
      case "image":
        return PICTURE.write(world.get(e, Picture), common);
      case "group":
        return { ...common, layers: this.#layers(e) };
    }
  }

  #layers(parent: Entity): Source[] {
    const layers = this.#contents.get(parent) ?? [];
    return layers.map((e) => at(placeOf(this.world.get(e, Label)?.name), () => this.#layer(e)));
  }

  #tileset(e: Entity): Source {
    const tileset = this.world.get(e, Tileset) as Value<typeof Tileset.fields>;
    if (tileset.source) return { firstgid: tileset.firstGid, source: tileset.source };
    return this.#withProperties(e, LABEL.write(this.world.get(e, Label), writeTileset(tileset, this.#kept(e))));
  }

  write(): Source {
    const { map, root } = this;
    const kept = this.#kept(root);
    const fields = MAP.write(map, MAP_LABEL.write(this.world.get(root, Label), { ...kept }));
    if (map.orientation === "orthogonal") fields.orientation = kept.orientation ?? map.orientation;
    if (map.orientation === "hexagonal") fields.hexsidelength = map.hexSideLength;
    if (map.orientation === "hexagonal" || map.orientation === "staggered") {
      Object.assign(fields, { staggeraxis: map.staggerAxis, staggerindex: map.staggerIndex });
    }
    return {
      type: "map",
      version: "1.10",
      ...this.#withProperties(root, fields),
      nextlayerid: this.#layerIds.next,
      nextobjectid: this.#objectIds.next,
      tilesets: this.#tilesets.map((e) => this.#tileset(e)).sort((a, b) => Number(a.firstgid) - Number(b.firstgid)),
      layers: this.#layers(root),
    };
  }
}

function onlyMap(world: World): Entity {
  const maps = lasting(world, TiledMap);
  if (maps.length === 1) return maps[0];
  throw broken(maps.length ? `the world has ${maps.length} maps: say which one to export` : "the world has no map");
}

/** A map as a Tiled JSON object. `map` may be left out where the world has just one. It changes nothing. */
export function exportTiled(world: World, map: Entity = onlyMap(world)): TiledJson {
  const value = world.get(map, TiledMap);
  if (!value) throw broken(`entity ${map} is not a map`);
  return new Writer(world, map, value).write() as TiledJson;
}
