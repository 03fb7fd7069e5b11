// A Tiled map as entities. The map is a root of the tree; layers lie under it or under groups, first drawn first;
// objects and chunks lie under their layers. Tilesets have no place in the tree. Paths are relative to the map.
import { component, type Json, relation, t } from "plinth-ecs";

/** The width and height of a chunk, in tiles. */
export const CHUNK_SIZE = 32;

/** The flags in a gid's top bits. The rest of it numbers a tile, and zero is no tile. */
export const GID = {
  /** Mirrored left to right. */
  flipX: 0x8000_0000,
  /** Mirrored top to bottom. */
  flipY: 0x4000_0000,
  /** With its axes swapped; on a hexagonal map, turned by 60°. */
  flipDiagonal: 0x2000_0000,
  /** On a hexagonal map, turned by 120°. */
  rotateHex: 0x1000_0000,
  /** The bits of the tile's number. */
  tile: 0x0fff_ffff,
} as const;

/** The map itself. Colours here and elsewhere are as Tiled spells them, `#RRGGBB` or `#AARRGGBB`, or empty. */
export const TiledMap = component("TiledMap", {
  orientation: t.enum("orthogonal", "isometric", "staggered", "hexagonal"),
  renderOrder: t.enum("right-down", "right-up", "left-down", "left-up"),
  width: t.u32,
  height: t.u32,
  tileWidth: t.u32,
  tileHeight: t.u32,
  infinite: t.bool,
  hexSideLength: t.u32,
  staggerAxis: t.enum("y", "x"),
  staggerIndex: t.enum("odd", "even"),
  background: t.string,
});

/** A tileset, embedded or from the file `source`. Its tiles have the gids from `firstGid` on. */
export const Tileset = component("Tileset", {
  firstGid: t.u32,
  source: t.string,
  tileWidth: t.u32,
  tileHeight: t.u32,
  spacing: t.u32,
  margin: t.u32,
  columns: t.u32,
  tileCount: t.u32,
  /** Empty for a collection of images, and for a tileset whose file is missing. */
  image: t.string,
  transparent: t.string,
  offsetX: t.i32,
  offsetY: t.i32,
  objectAlignment: t.enum(
    "unspecified",
    "topleft",
    "top",
    "topright",
    "left",
    "center",
    "right",
    "bottomleft",
    "bottom",
    "bottomright",
  ),
  /** Of a collection: a `TileImage` for each tile. */
  tiles: t.list(t.json),
});

/** One tile of a collection: the part of an image that it shows. */
export type TileImage = {
  /** The tile's number in its tileset. */
  id: number;
  /** The image's path. */
  image: string;
  /** The left edge of the part, in pixels. */
  x: number;
  /** Its top edge. */
  y: number;
  /** Its width. */
  width: number;
  /** Its height. */
  height: number;
};

/** The name and the class of a map, a tileset, a layer or an object. */
export const Label = component("Label", { name: t.string, class: t.string });

/** Of a layer or an object. Groups pass both down. */
export const Visibility = component("Visibility", { visible: t.bool.default(true), locked: t.bool });

/** A layer of any kind. Groups pass down their offset, opacity, tint and parallax. */
export const Layer = component("Layer", {
  kind: t.enum("tiles", "objects", "image", "group"),
  opacity: t.f64.default(1).meta({ min: 0, max: 1 }),
  offsetX: t.f64,
  offsetY: t.f64,
  parallaxX: t.f64.default(1),
  parallaxY: t.f64.default(1),
  tint: t.string,
  /** Of an object layer: by their y, or in the tree's order. */
  drawOrder: t.enum("topdown", "index"),
});

/** The picture of an image layer. */
export const Picture = component("Picture", {
  image: t.string,
  transparent: t.string,
  repeatX: t.bool,
  repeatY: t.bool,
});

/** A square of a tile layer, row by row. `x` and `y` are in tiles, multiples of `CHUNK_SIZE`, and may be negative. */
export const Chunk = component("Chunk", { x: t.i32, y: t.i32, gids: t.array(t.u32, CHUNK_SIZE * CHUNK_SIZE) });

/** An object's place in its layer, as Tiled has it: in pixels, and turned clockwise by degrees about `x` and `y`. */
export const Placement = component("Placement", { x: t.f64, y: t.f64, width: t.f64, height: t.f64, rotation: t.f64 });

/** What an object is, with its template's values filled in. */
export const Shape = component("Shape", {
  kind: t.enum("rectangle", "ellipse", "point", "polygon", "polyline", "text", "tile"),
  gid: t.u32,
  /** Of a polygon or a polyline: x and y in turn, from the object's place. */
  points: t.list(t.f64),
});

/** The words of a text object. */
export const Text = component("Text", {
  text: t.string,
  font: t.string.default("sans-serif"),
  size: t.u32.default(16),
  color: t.string.default("#000000"),
  wrap: t.bool,
  bold: t.bool,
  italic: t.bool,
  align: t.enum("left", "center", "right", "justify"),
  verticalAlign: t.enum("top", "center", "bottom"),
});

/** Custom properties. */
export const Properties = component("Properties", {
  /** A `Property` for each. */
  values: t.list(t.json),
  /** The entities that `object` properties name. Each is in an array of one, so that a despawn leaves its place. */
  targets: t.list(t.array(t.entity, 1)),
});

/** One custom property, as Tiled's JSON has it. An `object` has `target`, an index in `targets`, in place of a value. */
export type Property = {
  /** Its name. */
  name: string;
  /** Tiled's name for its type, such as `int` or `object`. */
  type: string;
  /** Its value. */
  value?: Json;
  /** The name of its custom class or enum. */
  propertytype?: string;
  /** Where in `targets` its entity is. */
  target?: number;
};

/** The id that a layer or an object had in its file. `owner` is its handle then, which tells it from its copies. */
export const TiledId = component("TiledId", { id: t.u32, owner: t.f64 });

/** What no other component holds of a map, a tileset, a layer or an object, as Tiled's JSON has it. */
export const TiledKept = component("TiledKept", { fields: t.json });

/** Links an object to its template. `overrides` names, with spaces between, the fields that its file gave it. */
export const TiledInstance = component("TiledInstance", {
  template: t.string,
  overrides: t.string,
  /** The names of the properties that its file gave it. */
  properties: t.list(t.string),
});

/** Of a map: each template's object by path, with the map's gids; or `null` where the file is missing. */
export const TiledTemplates = component("TiledTemplates", { objects: t.json });

/** From a tileset to its map, with which it is despawned. A tileset without this edge belongs to every map. */
export const TiledOwner = relation("TiledOwner", {}, { exclusive: true, cascade: true });
