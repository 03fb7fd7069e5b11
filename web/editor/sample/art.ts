// The sample level's tiles, drawn when it is made.

export const TILE = 16;
export const COLUMNS = 8;

const COLOURS: Record<string, string> = {
  k: "#2b2236",
  w: "#ffffff",
  c: "#dcecfa",
  G: "#8fd152",
  g: "#58a63f",
  e: "#35753c",
  D: "#a8703f",
  d: "#8a5633",
  n: "#65402c",
  S: "#b3b9c9",
  s: "#8a90a6",
  z: "#62667e",
  B: "#8fd8f5",
  b: "#3f9be0",
  u: "#2f76c4",
  Y: "#fff0a3",
  y: "#ffc93c",
  o: "#d98a1f",
  r: "#e8524a",
  p: "#ffc9a3",
  V: "#d39bf5",
  v: "#9a5fd6",
};

/** Gives the letter of a pixel's colour, or nothing for a clear pixel. */
type Painter = (x: number, y: number) => string | false | undefined;

const grain = (x: number, y: number) => (Math.imul(x * 73 + y * 151 + x * y * 7, 0x9e3779b1) >>> 20) % 100;
const inDisc = (x: number, y: number, cx: number, cy: number, radius: number) => Math.hypot(x - cx, y - cy) < radius;

/** Rows of letters, centred and standing on the tile's floor. */
function sprite(picture: string): Painter {
  const rows = picture.trim().split(/\s+/);
  return (x, y) => rows[y - TILE + rows.length]?.[x - (TILE - rows[0].length) / 2];
}

const dirt: Painter = (x, y) => (grain(x >> 1, y >> 1) < 9 ? "D" : grain(x, y) < 6 ? "n" : "d");
const grass: Painter = (x, y) => {
  const depth = 4 + ((x >> 1) % 3 === 1 ? 1 : 0) + (x % 8 === 5 ? 1 : 0);
  return y < 2 ? "G" : y < depth ? "g" : y === depth ? "e" : dirt(x, y);
};
const mirrored =
  (paint: Painter): Painter =>
  (x, y) =>
    paint(TILE - 1 - x, y);
const grassLeft: Painter = (x, y) => x + y > 1 && (x === 0 ? (y < 6 ? "e" : "n") : grass(x, y));
const cloudLeft: Painter = (x, y) =>
  y < 14 && (inDisc(x, y, 6, 11, 5) || inDisc(x, y, 15, 9, 7)) && (y > 11 ? "c" : "w");
const foliage = (x: number, y: number) => (grain(x >> 1, y >> 1) < 16 ? "G" : grain(y >> 1, x >> 1) < 22 ? "e" : "g");
const crown =
  (cx: number, cy: number): Painter =>
  (x, y) =>
    inDisc(x, y, cx, cy, 15.5) && (inDisc(x, y, cx - 1, cy - 2, 13.5) ? foliage(x, y) : "e");

const PAINTERS = {
  grassLeft,
  grass,
  grassRight: mirrored(grassLeft),
  dirt,
  brick: (x, y) => (y % 8 === 7 || (x + (y & 8)) % 16 === 15 ? "z" : y % 8 === 0 ? "S" : grain(x, y) < 7 ? "z" : "s"),
  plank: (x, y) => y < 5 && (y === 4 || x % 8 === 7 ? "n" : y === 0 ? "p" : "D"),
  surface: (x, y) => y > 3 + ((x >> 2) & 1) && (y < 6 + ((x >> 2) & 1) ? "B" : "b"),
  water: (x, y) => (y % 8 === 3 && (x + y) % 16 < 4 ? "u" : "b"),
  crownTopLeft: crown(15.5, 15.5),
  crownTopRight: crown(-0.5, 15.5),
  crownLeft: crown(15.5, -0.5),
  crownRight: crown(-0.5, -0.5),
  trunkLeft: (x, y) => x > (y > 13 ? 10 : 12) && (x === 13 && y % 5 < 3 ? "D" : "d"),
  trunkRight: (x, y) => x < (y > 13 ? 5 : 3) && (x === 0 && y % 4 ? "d" : "n"),
  cloudLeft,
  cloudRight: mirrored(cloudLeft),
  bush: (x, y) => (inDisc(x, y, 4, 13, 4.5) || inDisc(x, y, 10, 12, 5.8)) && foliage(x, y),
  flowers: sprite(
    ".r.......... ryr......w.. .r......wyw. .g...V...w.. .gG.VyV..g.. Gg...V..Gg.. .g...g...gG. .g...g...g..",
  ),
  mushroom: sprite("..rrrr.. .rwrrrr. rrrrrwrr rwrrrrrr ...pp... ...pp... ...pp..."),
  crate: (x, y) =>
    x % 15 === 0 || y % 15 === 0 ? "n" : x < 3 || x > 12 || y < 3 || y > 12 || Math.abs(x - y) < 2 ? "D" : "d",
  coin: (x, y) => inDisc(x, y, 7.5, 7.5, 5) && (!inDisc(x, y, 7.5, 7.5, 3.9) ? "o" : x === 6 && y < 9 ? "Y" : "y"),
  door: (x, y) =>
    x > 0 &&
    x < 15 &&
    (y > 6 || inDisc(x, y, 7.5, 7, 7.2)) &&
    (x === 11 && y === 10 ? "y" : x % 4 === 1 || x === 14 ? "k" : "n"),
  lever: sprite("rr........ rr........ ..S....... ...S...... ....S..... ..zzzzzz.. .zssssssz."),
  slime: sprite(
    "....vvvv.... ..vvVVvvvv.. .vvVVvvvvvv. .vvvwkvwkvv. vvvvwkvwkvvv vvvvvvvvvvvv vvvvvvkkvvvv .vvvvvvvvvv.",
  ),
  hero: sprite(`...rrrr... ..rrrrrr.. ..rrrrrrrr ..nppkpk.. ..nppppp.. ...pppp... ..uuuuuu..
    .puuuuuup. .puuuuuup. ..kkyykk.. ..uuuuuu.. ..uu..uu.. ..nnn.nnn.`),
  saw: (x, y) =>
    inDisc(x, y, 7.5, 7.5, Math.sin(8 * Math.atan2(y - 7.5, x - 7.5)) > 0 ? 8 : 6) &&
    (inDisc(x, y, 7.5, 7.5, 1.6) ? "k" : inDisc(x, y, 7.5, 7.5, 4.2) ? "s" : "S"),
} satisfies Record<string, Painter>;

export type TileName = keyof typeof PAINTERS;

export const TILE_NAMES = Object.keys(PAINTERS) as TileName[];
export const ROWS = Math.ceil(TILE_NAMES.length / COLUMNS);

/** The tileset as a PNG file. */
export async function drawTileset(): Promise<Uint8Array> {
  const canvas = new OffscreenCanvas(COLUMNS * TILE, ROWS * TILE);
  const context = canvas.getContext("2d") as OffscreenCanvasRenderingContext2D;
  TILE_NAMES.forEach((name, tile) => {
    for (let pixel = 0; pixel < TILE * TILE; pixel++) {
      const [x, y] = [pixel % TILE, Math.floor(pixel / TILE)];
      const colour = COLOURS[PAINTERS[name](x, y) || "."];
      if (!colour) continue;
      context.fillStyle = colour;
      context.fillRect((tile % COLUMNS) * TILE + x, Math.floor(tile / COLUMNS) * TILE + y, 1, 1);
    }
  });
  return new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer());
}
