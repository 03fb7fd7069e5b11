import type { Entity, World } from "plinth-ecs";
import { GID, Picture, type TileImage, Tileset } from "plinth-ecs/tiled";
import { Asset } from "../level.ts";
import { type Atlas, decode, pack } from "./images.ts";

/** What is needed to draw one tile. */
export interface Tile {
  /** Zero if nothing says how large it is. */
  width: number;
  height: number;
  offsetX: number;
  offsetY: number;
  alignment: string;
  /** Its x, y, width and height in the atlas, unless its image is missing. */
  frame?: [number, number, number, number];
}

/** A tileset as it is drawn. */
export interface Sheet {
  entity: Entity;
  firstGid: number;
  /** Zero for a collection. */
  columns: number;
  /** The number of tiles, or for a collection their ids. */
  ids: number | number[];
  tile(id: number): Tile;
}

const UNKNOWN: Tile = { width: 0, height: 0, offsetX: 0, offsetY: 0, alignment: "unspecified" };
const MISSING_COLOR = 0xc0_90_50_b0;

type Images = Map<string, OffscreenCanvas | undefined>;

const keyOf = (path: string, transparent: string) => `${transparent} ${path}`;
const tilesetsOf = (world: World) => Array.from(world.query(Tileset), ([entity, set]) => ({ entity, ...set }));
type TilesetValue = ReturnType<typeof tilesetsOf>[number];

const membersOf = (set: TilesetValue) => (set.tiles as TileImage[]).filter((tile) => typeof tile?.image === "string");

/** A level's decoded images, and its tiles by gid. It does not change: the stage loads another. */
export class Art {
  readonly atlas: Atlas;
  /** In the order of their gids. */
  readonly sheets: Sheet[];
  /** How far from its cell or its object a tile may be drawn. */
  reach = 0;
  readonly #images: Images;
  readonly #tiles = new Map<number, Tile>();
  readonly #averages = new Map<number, number>();

  constructor(tilesets: TilesetValue[] = [], images: Images = new Map()) {
    this.#images = images;
    const used = tilesets.flatMap((set) => [set, ...membersOf(set)].map((it) => this.image(it.image, set.transparent)));
    this.atlas = pack([...new Set(used)].filter((image) => image !== undefined));
    this.sheets = tilesets.map((set) => this.#sheetOf(set)).sort((a, b) => a.firstGid - b.firstGid);
  }

  /** Decodes the assets that a level's tilesets and image layers name. */
  static async load(world: World): Promise<Art> {
    const path = world.field(Asset, "path");
    const assets = new Map(Array.from(world.query(Asset).entities(), (e) => [path.get(e), e]));
    const tilesets = tilesetsOf(world);
    const wanted = [
      ...tilesets.flatMap((set) => [set, ...membersOf(set).map(({ image }) => ({ ...set, image }))]),
      ...Array.from(world.query(Picture), ([, picture]) => picture),
    ];
    const distinct = new Map(wanted.map((it) => [keyOf(it.image, it.transparent), it]));
    const decoded = Array.from(distinct, async ([key, { image, transparent }]) => {
      const asset = assets.get(image);
      return [key, asset ? await decode(world, asset, transparent) : undefined] as const;
    });
    return new Art(tilesets, new Map(await Promise.all(decoded)));
  }

  image(path: string, transparent: string): OffscreenCanvas | undefined {
    return this.#images.get(keyOf(path, transparent));
  }

  tile(gid: number): Tile {
    const number = gid & GID.tile;
    let tile = this.#tiles.get(number);
    if (!tile) {
      const sheet = this.sheets.findLast(({ firstGid }) => firstGid <= number);
      tile = sheet?.tile(number - sheet.firstGid) ?? UNKNOWN;
      this.#tiles.set(number, tile);
    }
    return tile;
  }

  /** A tile's mean colour, premultiplied, as the bytes R, G, B and A in one word. */
  average(gid: number): number {
    const number = gid & GID.tile;
    let color = this.#averages.get(number);
    if (color === undefined) {
      const { frame } = this.tile(number);
      color = frame ? averageOf(this.atlas.context.getImageData(...frame).data) : MISSING_COLOR;
      this.#averages.set(number, color);
    }
    return color;
  }

  #sheetOf(set: TilesetValue): Sheet {
    const { entity, firstGid, tileWidth, tileHeight, offsetX, offsetY, margin, spacing } = set;
    const blank: Tile = { width: tileWidth, height: tileHeight, offsetX, offsetY, alignment: set.objectAlignment };
    const cut = (image: OffscreenCanvas | undefined, x: number, y: number, width: number, height: number): Tile => {
      const { corners, scale } = this.atlas;
      const corner = image && corners.get(image);
      const fits = corner && width > 0 && height > 0 && x + width <= image.width && y + height <= image.height;
      if (!fits) return { ...blank, width, height };
      const [left, top] = [corner.x + Math.floor(x * scale), corner.y + Math.floor(y * scale)];
      return { ...blank, width, height, frame: [left, top, Math.ceil(width * scale), Math.ceil(height * scale)] };
    };
    const note = ({ width, height }: Tile) => {
      this.reach = Math.max(this.reach, Math.hypot(width, height) + Math.hypot(offsetX, offsetY));
    };
    note(blank);

    if (!set.image) {
      const tiles = new Map<number, Tile>();
      for (const { id, image: path, x, y, width, height } of membersOf(set)) {
        const image = this.image(path, set.transparent);
        tiles.set(id, cut(image, x || 0, y || 0, width || image?.width || 0, height || image?.height || 0));
      }
      tiles.forEach(note);
      return { entity, firstGid, columns: 0, ids: [...tiles.keys()], tile: (id) => tiles.get(id) ?? blank };
    }
    // As in Tiled, the image's real size counts for more than what the tileset says of it.
    const image = this.image(set.image, set.transparent);
    const fitting = (room: number, size: number) => Math.floor((room - margin + spacing) / (size + spacing || 1));
    const columns = Math.max(image ? fitting(image.width, tileWidth) : set.columns, 1);
    const ids = image ? columns * Math.max(fitting(image.height, tileHeight), 0) : set.tileCount;
    const tile = (id: number) => {
      const [x, y] = [(id % columns) * (tileWidth + spacing), Math.floor(id / columns) * (tileHeight + spacing)];
      return cut(image, margin + x, margin + y, tileWidth, tileHeight);
    };
    return { entity, firstGid, columns, ids, tile };
  }
}

function averageOf(pixels: Uint8ClampedArray): number {
  const sums = [0, 0, 0, 0];
  for (let i = 0; i < pixels.length; i += 4) {
    for (let channel = 0; channel < 3; channel++) sums[channel] += (pixels[i + channel] * pixels[i + 3]) / 255;
    sums[3] += pixels[i + 3];
  }
  return sums.reduce((word, sum, channel) => word | (Math.round((4 * sum) / pixels.length) << (8 * channel)), 0);
}
