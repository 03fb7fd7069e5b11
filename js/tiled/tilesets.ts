// A tileset, from Tiled's JSON to components and back.
import type { Value } from "plinth-ecs";
import { isSource, type Source, source, sources, text, unsigned } from "./check.ts";
import type { Label, TileImage, Tileset } from "./components.ts";
import { LABEL, restAfter, TILE_OFFSET, TILESET } from "./fields.ts";
import { resolve, stem } from "./paths.ts";
import { PROPERTY_KEYS, readProperties } from "./properties.ts";

type TilesetValue = Value<typeof Tileset.fields>;

/** A tileset that has been read and checked. */
export interface TilesetPlan {
  tileset: TilesetValue;
  label: Value<typeof Label.fields>;
  images: Map<number, TileImage>;
  properties: Source[];
  kept: Source;
}

const rest = restAfter(TILESET.keys, LABEL.keys, PROPERTY_KEYS, ["firstgid", "source", "tileoffset", "tiles", "type"]);
const tileRest = restAfter(PROPERTY_KEYS, ["class", "image", "x", "y", "width", "height"]);

/** Before Tiled 1.2 the tiles were an object, by id. */
const tilesOf = ({ tiles }: Source): Source[] =>
  isSource(tiles)
    ? Object.entries(tiles).map(([id, tile]) => ({ ...source("a tile", tile), id: Number(id) }))
    : sources("tiles", tiles);

/** Reads a tileset that is embedded, if `path` is empty, or else in that file. A missing file has no `data`. */
export function readTileset(data: Source | undefined, firstGid: number, path: string): TilesetPlan {
  const from = data ?? { name: stem(path) };
  const fields = TILESET.read(from);
  const { offsetX, offsetY } = TILE_OFFSET.read(source("tileoffset", from.tileoffset ?? {}));
  if (data) for (const key of ["tilewidth", "tileheight"]) unsigned(key, data[key]);

  const images = new Map<number, TileImage>();
  const tiles = tilesOf(from).map((tile) => {
    const id = unsigned("a tile's id", tile.id);
    const size = (key: string) => unsigned(`the ${key} of tile ${id}`, tile[key] ?? 0);
    if (tile.image) {
      const image = resolve(path, text("image", tile.image));
      const [width, height] = [size("width") || size("imagewidth"), size("height") || size("imageheight")];
      images.set(id, { id, image, x: size("x"), y: size("y"), width, height });
    }
    const properties = tile.properties && readProperties(tile, path);
    return { ...tileRest(tile), type: tile.type || tile.class || undefined, properties };
  });

  // Old files leave the counts to be worked out from the image.
  const fitting = (key: string, tile: number) => {
    const room = unsigned(key, from[key] ?? 0) - fields.margin + fields.spacing;
    return tile && Math.max(0, Math.floor(room / (tile + fields.spacing)));
  };
  const columns = fields.columns || fitting("imagewidth", fields.tileWidth);
  const tileCount = fields.tileCount || images.size || columns * fitting("imageheight", fields.tileHeight);
  const image = resolve(path, fields.image);
  return {
    tileset: {
      ...fields,
      firstGid,
      source: path,
      columns,
      tileCount,
      image,
      offsetX,
      offsetY,
      tiles: [...images.values()],
    },
    label: LABEL.read(from),
    images,
    properties: readProperties(from, path),
    kept: { ...rest(from), tiles },
  };
}

/** The first gid after those of a tileset. A collection's ids may have gaps. */
export function gidAfter({ tileset, images }: TilesetPlan): number {
  let count = Math.max(tileset.tileCount, 1);
  for (const id of images.keys()) count = Math.max(count, id + 1);
  return tileset.firstGid + count;
}

/** The kept data of each tile, joined with the images that a collection has now. */
function writeTiles(tileset: TilesetValue, kept: Source[]): Source[] {
  const known = new Map(kept.map((tile) => [tile.id, tile]));
  if (tileset.image || tileset.tiles.length === 0) return kept.filter((tile) => !tile.imagewidth);
  return (tileset.tiles as TileImage[]).map(({ id, image, x, y, width, height }) => {
    const tile = known.get(id) ?? (width > 0 ? { imagewidth: x + width, imageheight: y + height } : {});
    const whole = x === 0 && y === 0 && width === (tile.imagewidth ?? 0) && height === (tile.imageheight ?? 0);
    return { ...tile, id, image, ...(!whole && { x, y, width, height }) };
  });
}

/** An embedded tileset, without its name and properties. */
export function writeTileset(tileset: TilesetValue, { tiles: keptTiles, ...kept }: Source): Source {
  const { columns, margin, spacing } = tileset;
  const result = TILESET.write(tileset, { ...kept, firstgid: tileset.firstGid });
  if (tileset.image && columns > 0) {
    const across = (count: number, tile: number) => 2 * margin + count * (tile + spacing) - spacing;
    result.imagewidth ??= across(columns, tileset.tileWidth);
    result.imageheight ??= across(Math.ceil(tileset.tileCount / columns), tileset.tileHeight);
  }
  if (tileset.offsetX || tileset.offsetY) result.tileoffset = TILE_OFFSET.write(tileset, {});
  const tiles = writeTiles(tileset, sources("tiles", keptTiles));
  if (tiles.length > 0) result.tiles = tiles;
  return result;
}
