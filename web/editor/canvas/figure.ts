import { Matrix } from "pixi.js";
import type { Entity } from "plinth-ecs";
import type { Tile } from "./art.ts";
import {
  around,
  type Box,
  box,
  centerOf,
  cornersOf,
  crosses,
  encloses,
  overlaps,
  type Point,
  surrounds,
  within,
} from "./geometry.ts";
import type { Grid } from "./grid.ts";
import type { FlatLayer } from "./layers.ts";

/** A box with axes of its own. */
export interface Frame {
  /** From the box's coordinates to the plane. */
  matrix: Matrix;
  box: Box;
}

/** What an object is, wherever it is. */
export interface Traits {
  entity: Entity;
  layer: FlatLayer;
  kind: string;
  gid: number;
  /** Of a polygon or a polyline: x and y in turn. */
  points: Float64Array | undefined;
  shown: boolean;
  editable: boolean;
}

/** An object as it lies in the plane. Its own origin is its place. */
export interface Figure extends Traits, Frame {
  /** As its `Placement` has it. */
  place: Point;
  rotation: number;
}

export const isEditable = ({ editable }: Traits): boolean => editable;

/** The side of the marker that stands for a rectangle or an ellipse of no size. */
export const MARKER = 20;

const ROUND = Array.from({ length: 24 }, (_, i) => (i * Math.PI) / 12);

/** The axes of an object at a place. Tiles and text stand upright on an isometric map; the rest lie on the ground. */
export function axesOf(grid: Grid, offset: Point, place: Point, rotation: number, upright: boolean): Matrix {
  const { across, down } = grid;
  const { x, y } = grid.toPlane(place);
  const matrix = upright ? new Matrix() : new Matrix(across.x, across.y, down.x, down.y);
  if (rotation) matrix.rotate((rotation * Math.PI) / 180);
  return matrix.translate(x + offset.x, y + offset.y);
}

/** Where a tile object's picture is, from its place. A size of zero stands for the tile's own. */
export function hang(grid: Grid, tile: Tile, givenWidth: number, givenHeight: number): Box {
  const usual = grid.layout.orientation === "isometric" ? "bottom" : "bottomleft";
  const alignment = tile.alignment === "unspecified" ? usual : tile.alignment;
  const width = givenWidth || tile.width || grid.width;
  const height = givenHeight || tile.height || grid.height;
  const across = alignment.endsWith("left") ? 0 : alignment.endsWith("right") ? 1 : 0.5;
  const down = alignment.startsWith("top") ? 0 : alignment.startsWith("bottom") ? 1 : 0.5;
  const left = (tile.offsetX / (tile.width || width) - across) * width;
  const top = (tile.offsetY / (tile.height || height) - down) * height;
  return box(left, top, left + width, top + height);
}

export const pairs = (points: Float64Array): Point[] =>
  Array.from({ length: points.length >> 1 }, (_, i) => ({ x: points[2 * i], y: points[2 * i + 1] }));

/** A frame's corners in the plane. */
export const cornersIn = ({ matrix, box }: Frame): Point[] => cornersOf(box).map((at) => matrix.apply(at, at));

/** The upright box around a frame. */
export function boundsOf({ matrix: { a, b, c, d, tx, ty }, box: { left, top, right, bottom } }: Frame): Box {
  const [x, y] = [(left + right) / 2, (top + bottom) / 2];
  const reachX = Math.abs(a * (right - x)) + Math.abs(c * (bottom - y));
  const reachY = Math.abs(b * (right - x)) + Math.abs(d * (bottom - y));
  const [centerX, centerY] = [a * x + c * y + tx, b * x + d * y + ty];
  return box(centerX - reachX, centerY - reachY, centerX + reachX, centerY + reachY);
}

/** The upright box around many frames. */
export function boundsOfAll(frames: readonly Frame[]): Box {
  const all = around([]);
  for (const frame of frames) {
    const { left, top, right, bottom } = boundsOf(frame);
    all.left = Math.min(all.left, left);
    all.top = Math.min(all.top, top);
    all.right = Math.max(all.right, right);
    all.bottom = Math.max(all.bottom, bottom);
  }
  return all;
}

/** A figure's edge in the plane. */
export function outlineOf(figure: Figure): Point[] {
  const onEllipse = (angle: number) => within(figure.box, (1 + Math.cos(angle)) / 2, (1 + Math.sin(angle)) / 2);
  const own = figure.points ? pairs(figure.points) : figure.kind === "ellipse" ? ROUND.map(onEllipse) : undefined;
  return own?.map((point) => figure.matrix.apply(point, point)) ?? cornersIn(figure);
}

/** Whether any part of a figure is in an area. */
export function touches(figure: Figure, area: Box): boolean {
  const bounds = boundsOf(figure);
  if (!overlaps(bounds, area)) return false;
  if (encloses(area, bounds)) return true;
  const outline = outlineOf(figure);
  const closed = figure.kind !== "polyline";
  const edges = closed ? outline : outline.slice(0, -1);
  if (edges.some((from, i) => crosses(from, outline[(i + 1) % outline.length], area))) return true;
  return closed && surrounds(outline, centerOf(area));
}
