// How tiles and objects become quads.
import { earcut } from "pixi.js";
import { GID } from "plinth-ecs/tiled";
import type { Art, Tile } from "./art.ts";
import { cornersIn, type Figure, type Frame, outlineOf } from "./figure.ts";
import { areaOf, type Point } from "./geometry.ts";
import type { Grid } from "./grid.ts";
import type { Quads } from "./quads.ts";
import { Ink } from "./shader.ts";

export const WHITE = 0xffffffff;
export const ACCENT = 0xff5eb1ff;
export const MISSING = 0xffd36bb8;
const SHAPE = 0xffffd479;

/** A colour with another alpha, from 0 to 1. */
export const faded = (color: number, alpha: number): number => (color & 0xffffff) | (Math.round(alpha * 255) << 24);

const sign = (gid: number, flag: number) => (gid & flag ? -1 : 1);

function dip(quads: Quads, { frame }: Tile, color: number): Quads {
  return frame ? quads.image(frame, color) : quads.ink(Ink.missing, MISSING & color);
}

/** A tile of a layer. It stands on the bottom left of the box around its cell, whose top left is `corner`. */
export function drawTile(quads: Quads, grid: Grid, art: Art, gid: number, corner: Point, color = WHITE): void {
  const tile = art.tile(gid);
  const width = (tile.width || grid.width) / 2;
  const height = (tile.height || grid.height) / 2;
  const left = corner.x + tile.offsetX;
  const bottom = corner.y + grid.height + tile.offsetY;
  const across = sign(gid, GID.flipX);
  const down = sign(gid, GID.flipY);
  dip(quads, tile, color);
  if (gid & (GID.flipDiagonal | GID.rotateHex) && grid.layout.orientation === "hexagonal") {
    const angle = (((gid & GID.flipDiagonal ? 1 : 0) + (gid & GID.rotateHex ? 2 : 0)) * Math.PI) / 3;
    const [cos, sin, x, y] = [Math.cos(angle), Math.sin(angle), width * across, height * down];
    quads.quad(left + width, bottom - height, x * cos, x * sin, -y * sin, y * cos);
  } else if (gid & GID.flipDiagonal) quads.quad(left + height, bottom - width, 0, width * down, height * across, 0);
  else quads.quad(left + width, bottom - height, width * across, 0, 0, height * down);
}

/** A tile that is stretched over a frame. */
export function drawTileIn(quads: Quads, art: Art, gid: number, frame: Frame, color = WHITE): void {
  dip(quads, art.tile(gid), color).frame(frame, sign(gid, GID.flipX), sign(gid, GID.flipY));
}

/** An object, apart from the words of a text. */
export function drawFigure(quads: Quads, art: Art, figure: Figure): void {
  const { kind, points, matrix } = figure;
  if (kind === "tile") drawTileIn(quads, art, figure.gid, figure);
  else if (kind === "point") quads.ink(Ink.dot, SHAPE, 5).mark({ x: matrix.tx, y: matrix.ty });
  else if (points || areaOf(figure.box) === 0) {
    const outline = outlineOf(figure);
    if (points && kind === "polygon") {
      const corners = earcut(points.subarray(0, 2 * outline.length)).map((i) => outline[i]);
      quads.ink(Ink.solid, faded(SHAPE, 0.16));
      for (let i = 0; i < corners.length; i += 3) quads.patch(corners[i], corners[i + 1], corners[i + 2]);
    }
    quads.path(outline, kind !== "polyline", 0x59000000, 3.5);
    quads.path(outline, kind !== "polyline", SHAPE, 1.5);
  } else if (kind !== "text") quads.ink(kind === "ellipse" ? Ink.ellipse : Ink.rectangle, SHAPE).frame(figure);
}

/** The line that marks an object as selected, or as under the pointer. */
export function drawHalo(quads: Quads, figure: Figure, color: number): void {
  if (figure.kind === "point") quads.ink(Ink.dot, color, 7).mark(cornersIn(figure)[0]);
  else if (figure.points || figure.kind === "ellipse" || areaOf(figure.box) === 0) {
    quads.path(outlineOf(figure), figure.kind !== "polyline", color, 2);
  } else quads.ink(Ink.outline, color).frame(figure);
}
