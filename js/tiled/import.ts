import type { Component, Entity, Json, Part, World } from "plinth-ecs";
import { deeper, number, type Source, unexpected } from "./check.ts";
import {
  Chunk,
  Label,
  Layer,
  Picture,
  Placement,
  Properties,
  Shape,
  Text,
  TiledId,
  TiledInstance,
  TiledKept,
  TiledMap,
  TiledOwner,
  TiledTemplates,
  Tileset,
  Visibility,
} from "./components.ts";
import { Files, type ImportOptions, type MissingFile, parseFile } from "./files.ts";
import type { ObjectParts } from "./objects.ts";
import { type ObjectPlan, type Plan, planMap } from "./plan.ts";
import { linkProperties, ObjectMember } from "./properties.ts";

/** What `importTiled` made and found. */
export interface ImportResult {
  /** The new root, which has `TiledMap`. */
  map: Entity;
  /** The files that the map names and that are not there. The references to them are kept. */
  missing: MissingFile[];
  /** The path of every image that the map shows, each once, missing ones included. */
  images: string[];
}

/** A copy that a `json` field takes: without `undefined`, and with bare ids for references that are only kept. */
function plain(value: unknown, depth = 0): Json {
  if (typeof value === "number") return number("each number", value);
  if (typeof value !== "object" || value === null) return value as Json;
  if (value instanceof ObjectMember) return value.id as Json;
  const inner = deeper(depth);
  if (Array.isArray(value)) return value.map((item) => plain(item, inner));
  const entries = Object.entries(value).filter(([, item]) => item !== undefined);
  return Object.fromEntries(entries.map(([key, item]) => [key, plain(item, inner)]));
}

/** Checks and copies what goes into `json` fields unread, so that writing it cannot fail. */
function settle(plan: Plan): void {
  for (const owner of [plan, ...plan.tilesets, ...plan.layers, ...plan.objects.map(({ parts }) => parts)]) {
    owner.kept &&= plain(owner.kept) as Source;
  }
  for (const [path, template] of plan.templates) plan.templates.set(path, plain(template) as Source | null);
}

/** The part that gives each new entity its value. A column that would hold only defaults is left out. */
function partOf(type: Component, values: unknown[]): Part {
  const columns: Record<string, ArrayLike<unknown>> = {};
  for (const [name, { kind, defaultValue }] of Object.entries(type.fields)) {
    const column = (values as Source[]).map((value) => value[name]);
    if (column.every((held) => (kind === "list" ? (held as unknown[]).length === 0 : held === defaultValue))) continue;
    columns[name] = kind === "f64" ? new Float64Array(column as number[]) : column;
  }
  return type.columns(columns);
}

function spawnObjects(world: World, objects: ObjectPlan[]): Entity[] {
  const each = (part: keyof ObjectParts) => objects.map(({ parts }) => parts[part]);
  return world.spawnMany(
    objects.length,
    partOf(Label, each("label")),
    partOf(Visibility, each("visibility")),
    partOf(Placement, each("placement")),
    partOf(Shape, each("shape")),
    TiledId.columns({ id: new Uint32Array(objects.map(({ id }) => id)) }),
  );
}

function write(world: World, plan: Plan): Entity {
  const objects = spawnObjects(world, plan.objects);
  let byId: Map<number, Entity> | undefined;
  const entityOf = (id: number) => {
    // Of two objects with one id, the first is meant.
    byId ??= new Map(plan.objects.map(({ id }, i) => [id, objects[i]] as const).reverse());
    return id ? byId.get(id) : undefined;
  };
  const addExtras = (e: Entity, { properties, kept }: { properties: Source[]; kept: Source | undefined }) => {
    if (properties.length > 0) world.attach(e, Properties, linkProperties(properties, entityOf));
    if (kept) world.attach(e, TiledKept, { fields: kept as Json });
  };

  const map = world.spawn(TiledMap(plan.map), Label(plan.label));
  world.setParent(map, null);
  addExtras(map, plan);
  if (plan.templates.size > 0)
    world.attach(map, TiledTemplates, { objects: Object.fromEntries(plan.templates) as Json });
  for (const tileset of plan.tilesets) {
    const e = world.spawn(Tileset(tileset.tileset), Label(tileset.label));
    world.relate(e, TiledOwner, map);
    addExtras(e, tileset);
  }

  const owner = world.field(TiledId, "owner");
  const layers: Entity[] = [];
  for (const layer of plan.layers) {
    const e = world.spawn(
      Label(layer.label),
      Visibility(layer.visibility),
      Layer(layer.layer),
      TiledId({ id: layer.id }),
    );
    layers.push(e);
    owner.set(e, e);
    world.setParent(e, layers[layer.parent] ?? map);
    addExtras(e, layer);
    if (layer.picture) world.attach(e, Picture, layer.picture);
    for (const chunk of layer.chunks) world.setParent(world.spawn(Chunk(chunk)), e);
  }

  plan.objects.forEach(({ parent, parts, instance }, i) => {
    const e = objects[i];
    owner.set(e, e);
    world.setParent(e, layers[parent]);
    addExtras(e, parts);
    if (parts.text) world.attach(e, Text, parts.text);
    if (instance) world.attach(e, TiledInstance, instance);
  });
  return map;
}

function imagesOf({ tilesets, layers }: Plan): string[] {
  const paths = [
    ...tilesets.flatMap(({ tileset, images }) => [tileset.image, ...Array.from(images.values(), ({ image }) => image)]),
    ...layers.map(({ picture }) => picture?.image ?? ""),
  ];
  return [...new Set(paths)].filter(Boolean);
}

/**
 * Adds a map to the world as one undo step, from the text of a TMX or TMJ file. A broken file rejects with a
 * `PlinthError` that names the cause, and leaves the world as it was.
 */
export async function importTiled(world: World, text: string, options: ImportOptions = {}): Promise<ImportResult> {
  for (const name of ["readFile", "exists", "onProgress"] as const) {
    if (options[name] !== undefined && typeof options[name] !== "function") {
      throw unexpected(name, "a function", options[name]);
    }
  }
  const progress = (fraction: number) => options.onProgress?.(fraction);
  const files = new Files(options);
  await progress(0);
  const document = parseFile(text, "map");
  await progress(0.3);
  const plan = await planMap(document, files, progress);
  settle(plan);
  const images = imagesOf(plan);
  await files.checkImages(images);
  await progress(0.7);
  const map = world.transact("Import map", () => write(world, plan));
  await progress(1);
  return { map, missing: files.missing, images };
}
