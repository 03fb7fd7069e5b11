// The level that the editor starts with, and the empty one that New makes.
import { component, type Entity, type Part, t, type World } from "plinth-ecs";
import { CHUNK_SIZE, Chunk, Label, Layer, Placement, Shape, TiledMap, Tileset, Visibility } from "plinth-ecs/tiled";
import { Asset } from "../level.ts";
import { Spin, Sway } from "../play.ts";
import { COLUMNS, drawTileset, ROWS, TILE, TILE_NAMES, type TileName } from "./art.ts";

const Switch = component("Switch", { opens: t.entity, on: t.bool });

const SCENERY = `
  ..................................
  ...{}.................{}..........
  ............{}.................{}.
  ..................................
  .......{}.........................
  ..................{}......#.#.#.#.
  ..........................#######.
  ...........................#####..
  .12..............12........#####..
  .34..............34........#####..
  .56..............56b.......#####..
  .56.f.......m..............#####..
  ..................................
  ..................................
  ........b.............f.m.........`;

const GROUND = `
  ..................................
  ..................................
  ..................................
  ..................................
  ..................................
  ..................................
  ..................................
  ......................--..........
  .........---......................
  ..................................
  ..................................
  ................[===].............
  ======]....[=]...ddd......[=======
  ddddddd....ddd............dddddddd
  ddddddd....ddd............dddddddd
  ddddddd====ddd~~~~~~~[====dddddddd
  ddddddddddddddwwwwwwwddddddddddddd
  ddddddddddddddwwwwwwwddddddddddddd
  dddddddddddddddddddddddddddddddddd
  dddddddddddddddddddddddddddddddddd`;

const LETTERS: Record<string, TileName> = {
  "[": "grassLeft",
  "=": "grass",
  "]": "grassRight",
  d: "dirt",
  "#": "brick",
  "-": "plank",
  "~": "surface",
  w: "water",
  1: "crownTopLeft",
  2: "crownTopRight",
  3: "crownLeft",
  4: "crownRight",
  5: "trunkLeft",
  6: "trunkRight",
  "{": "cloudLeft",
  "}": "cloudRight",
  b: "bush",
  f: "flowers",
  m: "mushroom",
};

const [WIDTH, HEIGHT] = [34, 20];
const IMAGE = "meadow.png";

const gidOf = (name: TileName | undefined) => (name ? TILE_NAMES.indexOf(name) + 1 : 0);

function add(world: World, parent: Entity, name: string, ...parts: Part[]): Entity {
  const e = world.spawn(Label({ name }), Visibility, ...parts);
  world.setParent(e, parent);
  return e;
}

async function addMap(world: World, name: string): Promise<Entity> {
  const size = { tileWidth: TILE, tileHeight: TILE };
  world.spawn(Asset({ path: IMAGE, bytes: await drawTileset() }));
  world.spawn(
    Label({ name: "Meadow" }),
    Tileset({ ...size, firstGid: 1, columns: COLUMNS, tileCount: COLUMNS * ROWS, image: IMAGE }),
  );
  const map = world.spawn(Label({ name }), TiledMap({ ...size, width: WIDTH, height: HEIGHT, background: "#9fd4f2" }));
  world.setParent(map, null);
  return map;
}

function addTiles(world: World, map: Entity, name: string, picture: string): void {
  const layer = add(world, map, name, Layer({ kind: "tiles" }));
  const rows = picture.trim().split(/\s+/);
  for (let x = 0; x < WIDTH; x += CHUNK_SIZE) {
    const gids = Uint32Array.from({ length: CHUNK_SIZE ** 2 }, (_, i) =>
      gidOf(LETTERS[rows[Math.floor(i / CHUNK_SIZE)]?.[x + (i % CHUNK_SIZE)]]),
    );
    world.setParent(world.spawn(Chunk({ x, gids })), layer);
  }
}

export async function buildEmptyLevel(world: World): Promise<void> {
  const map = await addMap(world, "Untitled");
  add(world, map, "Ground", Layer({ kind: "tiles" }));
  add(world, map, "Objects", Layer({ kind: "objects" }));
}

export async function buildSampleLevel(world: World): Promise<void> {
  const map = await addMap(world, "Meadow");
  addTiles(world, map, "Scenery", SCENERY);
  addTiles(world, map, "Ground", GROUND);
  const [coins, actors] = ["Coins", "Actors"].map((name) => add(world, map, name, Layer({ kind: "objects" })));
  // A tile object stands on its `y`, so `floor` is the row under it.
  const put = (layer: Entity, name: string, tile: TileName, column: number, floor: number, ...parts: Part[]) => {
    const place = Placement({ x: column * TILE, y: floor * TILE, width: TILE, height: TILE });
    return add(world, layer, name, place, Shape({ kind: "tile", gid: gidOf(tile) }), ...parts);
  };
  const spots = [
    [9, 7],
    [10, 7],
    [11, 7],
    [14, 10],
    [15, 9],
    [22, 6],
    [23, 6],
  ];
  for (const [column, floor] of spots) put(coins, "Coin", "coin", column, floor, Sway({ y: 2 }));
  put(actors, "Hero", "hero", 3, 12);
  put(actors, "Crate", "crate", 6, 12);
  put(actors, "Slime", "slime", 9, 15, Sway({ x: 14 }));
  put(actors, "Saw", "saw", 15, 14, Spin({ degreesPerSecond: 240 }));
  put(actors, "Lever", "lever", 20, 11, Switch({ opens: put(actors, "Door", "door", 29, 12) }));
  const exit = Placement({ x: 28 * TILE, y: 10 * TILE, width: 3 * TILE, height: 2 * TILE });
  add(world, actors, "Exit", exit, Shape({ kind: "rectangle" }));
}
