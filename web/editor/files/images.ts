import type { World } from "plinth-ecs";
import { GID, Label, Picture, TiledMap, type TileImage, Tileset } from "plinth-ecs/tiled";
import { Asset, mapOf } from "../level.ts";
import { baseName, type Given } from "./transfer.ts";

export const isImage = ({ path }: Given): boolean => /\.(png|jpe?g|gif|webp|bmp)$/i.test(path);

function namedImages(world: World): string[] {
  const inTilesets = [...world.query(Tileset)].flatMap(([, set]) => [set, ...(set.tiles as TileImage[])]);
  return [...inTilesets, ...[...world.query(Picture)].map(([, picture]) => picture)].map(({ image }) => image);
}

function addTileset(world: World, image: string, { width, height }: ImageBitmap): void {
  const { tileWidth = 1, tileHeight = 1 } = world.get(mapOf(world), TiledMap) ?? {};
  const columns = Math.floor(width / tileWidth);
  const tileCount = columns * Math.floor(height / tileHeight);
  if (tileCount === 0) throw new Error(`${image} is smaller than one tile of this map.`);
  let firstGid = 1;
  for (const [, set] of world.query(Tileset)) {
    const span = (set.tiles as TileImage[]).reduce((most, { id }) => Math.max(most, id + 1), set.tileCount);
    // The size of a tileset whose file is missing is unknown, so it is left plenty of room.
    firstGid = Math.max(firstGid, set.firstGid + (span || 1 << 20));
  }
  if (firstGid + tileCount > GID.tile) throw new Error("The map has no tile numbers left.");
  const name = image.replace(/\.\w+$/, "");
  world.spawn(Label({ name }), Tileset({ firstGid, tileWidth, tileHeight, columns, tileCount, image }));
}

/** An image that the map names supplies or replaces that one. Any other becomes a new tileset. */
export async function addImages(world: World, images: readonly Given[]): Promise<void> {
  const decoded = await Promise.all(
    images.map(async ({ file }) => ({
      name: file.name,
      bytes: new Uint8Array(await file.arrayBuffer()),
      bitmap: await createImageBitmap(file).catch(() =>
        Promise.reject(new Error(`${file.name} is not an image that this browser reads.`)),
      ),
    })),
  );
  const pathOf = world.field(Asset, "path");
  world.transact("Add images", () => {
    for (const { name, bytes, bitmap } of decoded) {
      const paths = new Set(namedImages(world).filter((path) => baseName(path) === name));
      if (paths.size > 1) throw new Error(`The map has several images called ${name}. Open its folder instead.`);
      if (paths.size === 0) addTileset(world, name, bitmap);
      const [path = name] = paths;
      const existing = world
        .query(Asset)
        .entities()
        .find((e) => pathOf.get(e) === path);
      world.attach(existing ?? world.spawn(), Asset, { path, bytes });
    }
  });
}
