// Reads a map with its tilesets and templates, and checks all of it. No world is touched here.
import type { Value } from "plinth-ecs";
import { at, broken, type Source, source, sources, text, unexpected, unsigned, within } from "./check.ts";
import { GID, type Label, type TiledInstance, type TiledMap } from "./components.ts";
import { MAP, MAP_LABEL, restAfter } from "./fields.ts";
import type { Files } from "./files.ts";
import { type LayerPlan, placeOf, readLayers } from "./layers.ts";
import { inherit, type ObjectParts, readObject, writeObject } from "./objects.ts";
import { resolve } from "./paths.ts";
import { PROPERTY_KEYS, readProperties } from "./properties.ts";
import { gidAfter, readTileset, type TilesetPlan } from "./tilesets.ts";

/** An object that has been read and checked. */
export interface ObjectPlan {
  /** Its layer's place in the list. */
  parent: number;
  id: number;
  parts: ObjectParts;
  instance: Value<typeof TiledInstance.fields> | undefined;
}

/** All that an import will write. */
export interface Plan {
  map: Value<typeof TiledMap.fields>;
  label: Value<typeof Label.fields>;
  properties: Source[];
  kept: Source;
  tilesets: TilesetPlan[];
  templates: Map<string, Source | null>;
  layers: LayerPlan[];
  objects: ObjectPlan[];
}

const rest = restAfter(MAP.keys, MAP_LABEL.keys, PROPERTY_KEYS, ["layers", "tilesets", "type", "version"]);

const pathOf = (from: string, key: string, value: unknown = "") => resolve(from, text(key, value));

function firstGidOf({ firstgid }: Source): number {
  const gid = unsigned("firstgid", firstgid);
  if (gid < 1 || gid > GID.tile) throw unexpected("firstgid", `from 1 to ${GID.tile}`, gid);
  return gid;
}

/** The first gid that neither a tileset nor a tile has. The extent of a missing tileset shows only in its use. */
function freeGid(tilesets: TilesetPlan[], layers: LayerPlan[]): number {
  let free = tilesets.reduce((most, tileset) => Math.max(most, gidAfter(tileset)), 1);
  for (const { chunks, objects } of layers) {
    for (const { gids } of chunks) for (const gid of gids) free = Math.max(free, (gid & GID.tile) + 1);
    for (const { gid } of objects) if (typeof gid === "number") free = Math.max(free, (gid & GID.tile) + 1);
  }
  return free;
}

/** Gives a tile object without a size that of its tile, as Tiled does. */
function sized(parts: ObjectParts, tilesets: TilesetPlan[]): ObjectParts {
  const { shape, placement } = parts;
  if (!shape?.gid || !placement || (placement.width && placement.height)) return parts;
  const gid = shape.gid & GID.tile;
  const owner = tilesets.findLast(({ tileset }) => tileset.firstGid <= gid);
  if (!owner) return parts;
  const { firstGid, tileWidth, tileHeight } = owner.tileset;
  const { width, height } = owner.images.get(gid - firstGid) ?? { width: tileWidth, height: tileHeight };
  return { ...parts, placement: { ...placement, width: placement.width || width, height: placement.height || height } };
}

/** The map's tilesets, and each template's object with the map's gids. */
async function readShared(document: Source, layers: LayerPlan[], files: Files) {
  const used = new Set<unknown>();
  for (const { objects } of layers) for (const { template } of objects) if (template) used.add(template);
  const templateFiles = await files.read(
    "template",
    Array.from(used, (path) => pathOf("", "template", path)),
  );

  const listed = sources("tilesets", document.tilesets);
  const paths = listed.map((tileset) => pathOf("", "source", tileset.source));
  const tilesetOf = (path: string, file: Source) => pathOf(path, "source", source("tileset", file.tileset).source);
  const borrowed = [...templateFiles].map(([path, file]) =>
    file?.tileset ? at(path, () => tilesetOf(path, file)) : "",
  );
  const tilesetFiles = await files.read("tileset", [...paths, ...borrowed].filter(Boolean));

  const tilesets = listed.map((tileset, i) => {
    const path = paths[i];
    const data = path ? tilesetFiles.get(path) : tileset;
    return at(path || `tileset ${i + 1}`, () => readTileset(data, firstGidOf(tileset), path));
  });
  tilesets.sort((a, b) => a.tileset.firstGid - b.tileset.firstGid);
  const twin = tilesets.find(({ tileset }, i) => tileset.firstGid === tilesets[i + 1]?.tileset.firstGid);
  if (twin) throw broken(`two tilesets have the firstgid ${twin.tileset.firstGid}`);

  let free = 0;
  /** A template numbers its tileset on its own, and the map need not list that tileset at all. */
  function renumbered(gid: number, path: string, file: Source): number {
    const tilesetPath = tilesetOf(path, file);
    const id = (gid & GID.tile) - firstGidOf(file.tileset as Source);
    if (id < 0 || !tilesetPath) throw broken(`gid ${gid} is in no external tileset`);
    let owner = tilesets.find(({ tileset }) => tileset.source === tilesetPath);
    if (!owner) {
      const firstGid = Math.max(free, freeGid(tilesets, layers));
      owner = at(tilesetPath, () => readTileset(tilesetFiles.get(tilesetPath), firstGid, tilesetPath));
      tilesets.push(owner);
    }
    free = Math.max(free, owner.tileset.firstGid + id + 1);
    return gid - (gid & GID.tile) + owner.tileset.firstGid + id;
  }
  function readTemplate(path: string, file: Source): Source {
    const parts = readObject(source("object", file.object), path);
    if (parts.shape?.gid) parts.shape.gid = renumbered(parts.shape.gid, path, file);
    return { ...writeObject(sized(parts, tilesets)), x: 0, y: 0 };
  }
  const templates = new Map<string, Source | null>();
  for (const [path, file] of templateFiles) templates.set(path, file ? at(path, () => readTemplate(path, file)) : null);
  return { tilesets, templates };
}

function readObjects({ layers, tilesets, templates }: Pick<Plan, "layers" | "tilesets" | "templates">): ObjectPlan[] {
  const plans: ObjectPlan[] = [];
  const templatePath = (given: unknown) =>
    templates.has(given as string) ? String(given) : pathOf("", "template", given);
  for (const [parent, { objects, label }] of layers.entries()) {
    for (const object of objects) {
      try {
        const path = object.template ? templatePath(object.template) : "";
        const template = templates.get(path);
        const parts = readObject(template ? inherit(template, object) : object, "");
        const instance = path && {
          template: path,
          overrides: Object.keys(object)
            .join(" ")
            .replace(/\bclass\b/, "type"),
          properties: readProperties(object, "").map(({ name }) => name as string),
        };
        plans.push({
          parent,
          id: unsigned("id", object.id ?? 0),
          // Where the template is missing, so is the size.
          parts: template === null ? parts : sized(parts, tilesets),
          instance: instance || undefined,
        });
      } catch (error) {
        throw within(`${placeOf(label.name)}: object ${typeof object.id === "number" ? object.id : ""}`, error);
      }
    }
  }
  return plans;
}

/** Checks a parsed map, and reads the files that it names. */
export async function planMap(document: Source, files: Files, progress: (done: number) => unknown): Promise<Plan> {
  text("orientation", document.orientation);
  for (const key of ["tilewidth", "tileheight"]) unsigned(key, document[key]);
  // An oblique map is an orthogonal one with a skew, which is kept.
  const oblique = document.orientation === "oblique";
  const map = MAP.read(oblique ? { ...document, orientation: "orthogonal" } : document);
  if (!map.infinite) for (const key of ["width", "height"]) unsigned(key, document[key]);
  const layers = readLayers(document.layers, map);
  await progress(0.5);
  const shared = { layers, ...(await readShared(document, layers, files)) };
  return {
    ...shared,
    map,
    label: MAP_LABEL.read(document),
    properties: readProperties(document, ""),
    kept: { ...rest(document), ...(oblique && { orientation: "oblique" }) },
    objects: readObjects(shared),
  };
}
