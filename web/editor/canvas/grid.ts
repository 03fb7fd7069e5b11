// There are three systems of coordinates: cells; places, which objects are stored in; and the plane that is drawn.
// Places and the plane differ only on isometric maps.
import { around, type Box, box, cornersOf, grown, type Point, surrounds } from "./geometry.ts";

/** The fields of a `TiledMap` that lay out its cells. */
export interface Layout {
  orientation: string;
  renderOrder: string;
  width: number;
  height: number;
  tileWidth: number;
  tileHeight: number;
  infinite: boolean;
  hexSideLength: number;
  staggerAxis: string;
  staggerIndex: string;
}

type Visit = (x: number, y: number) => void;

/** The cells of an orthogonal map, and the base of the other orientations. */
export class Grid {
  readonly layout: Layout;
  /** The size of the box around one cell. */
  readonly width: number;
  readonly height: number;
  /** The cells that may hold tiles. */
  readonly cells: Box;
  /** What places snap to. */
  step: Point;
  /** The directions, in the plane, of a place's x and y. */
  across: Point = { x: 1, y: 0 };
  down: Point = { x: 0, y: 1 };

  constructor(layout: Layout, width = layout.tileWidth, height = layout.tileHeight) {
    this.layout = layout;
    this.width = Math.max(width, 1);
    this.height = Math.max(height, 1);
    this.step = { x: this.width, y: this.height };
    const far = 2 ** 24;
    this.cells = layout.infinite ? box(-far, -far, far - 1, far - 1) : box(0, 0, layout.width - 1, layout.height - 1);
  }

  /** The top left of the box around a cell. */
  corner(x: number, y: number): Point {
    return { x: x * this.width, y: y * this.height };
  }

  cellAt({ x, y }: Point): Point {
    return { x: Math.floor(x / this.width), y: Math.floor(y / this.height) };
  }

  outline(x: number, y: number): Point[] {
    return cornersOf(this.boundsOf(box(x, y, x, y)));
  }

  /** Visits the cells that share an edge with one. */
  neighbours(x: number, y: number, visit: Visit): void {
    visit(x - 1, y);
    visit(x + 1, y);
    visit(x, y - 1);
    visit(x, y + 1);
  }

  /** Visits cells in the order that they are drawn. */
  walk({ left, top, right, bottom }: Box, visit: Visit): void {
    const leftward = this.layout.renderOrder.startsWith("left");
    const upward = this.layout.renderOrder.endsWith("up");
    for (let y = top; y <= bottom; y++) {
      for (let x = left; x <= right; x++) visit(leftward ? left + right - x : x, upward ? top + bottom - y : y);
    }
  }

  toPlane(place: Point): Point {
    return place;
  }

  toPlace(point: Point): Point {
    return point;
  }

  /** A range of cells that covers part of the plane. */
  cellsIn(area: Box): Box {
    return grown(around(cornersOf(area).map((corner) => this.cellAt(corner))), 1);
  }

  /** The part of the plane that a range of cells covers. */
  boundsOf(cells: Box): Box {
    // On a staggered map, the cells next to the corners may stick out further.
    const ends = (first: number, last: number) => [first, Math.min(first + 1, last), last];
    const b = around(
      ends(cells.left, cells.right).flatMap((x) => ends(cells.top, cells.bottom).map((y) => this.corner(x, y))),
    );
    return box(b.left, b.top, b.right + this.width, b.bottom + this.height);
  }

  /** The four corners of a range of cells, with staggered edges straightened. */
  frameOf(cells: Box): Point[] {
    return cornersOf(this.boundsOf(cells));
  }
}

class IsometricGrid extends Grid {
  readonly #originX = (this.layout.height * this.width) / 2;
  override step = { x: this.height, y: this.height };
  override across = { x: this.width / this.height / 2, y: 0.5 };
  override down = { x: -this.across.x, y: 0.5 };

  override corner(x: number, y: number): Point {
    return { x: this.#originX + ((x - y - 1) * this.width) / 2, y: ((x + y) * this.height) / 2 };
  }

  override cellAt(point: Point): Point {
    const { x, y } = this.toPlace(point);
    return { x: Math.floor(x / this.height), y: Math.floor(y / this.height) };
  }

  override outline(x: number, y: number): Point[] {
    return this.frameOf(box(x, y, x, y));
  }

  override walk({ left, top, right, bottom }: Box, visit: Visit): void {
    for (let row = left + top; row <= right + bottom; row++) {
      for (let x = Math.max(left, row - bottom); x <= Math.min(right, row - top); x++) visit(x, row - x);
    }
  }

  override toPlane({ x, y }: Point): Point {
    return { x: this.#originX + (x - y) * this.across.x, y: (x + y) / 2 };
  }

  override toPlace({ x, y }: Point): Point {
    const half = (x - this.#originX) / this.across.x / 2;
    return { x: y + half, y: y - half };
  }

  override frameOf({ left, top, right, bottom }: Box): Point[] {
    const corners = cornersOf(box(left, top, right + 1, bottom + 1));
    return corners.map(({ x, y }) => this.toPlane({ x: x * this.height, y: y * this.height }));
  }
}

/** Hexagons, of which the diamonds of a staggered map are those with two sides of no length. */
class StaggeredGrid extends Grid {
  readonly #byColumn: boolean;
  readonly #side: number;
  readonly #even: number;

  constructor(layout: Layout) {
    super(layout, layout.tileWidth & ~1, layout.tileHeight & ~1);
    this.#byColumn = layout.staggerAxis === "x";
    this.#even = +(layout.staggerIndex === "even");
    this.#side = layout.orientation === "hexagonal" ? layout.hexSideLength : 0;
    const pitch = (size: number, side: number) => Math.max((size + side) >> 1, 1);
    this.step = {
      x: pitch(this.width, this.#byColumn ? this.#side : 0),
      y: pitch(this.height, this.#byColumn ? 0 : this.#side),
    };
  }

  /** 1 for a column or a row that is pushed along, and otherwise 0. */
  #shift(line: number): number {
    return (line & 1) ^ this.#even;
  }

  override corner(x: number, y: number): Point {
    return this.#byColumn
      ? { x: x * this.step.x, y: (2 * y + this.#shift(x)) * this.step.y }
      : { x: (2 * x + this.#shift(y)) * this.step.x, y: y * this.step.y };
  }

  override cellAt(point: Point): Point {
    const [x, y] = [Math.floor(point.x / this.step.x), Math.floor(point.y / this.step.y)];
    // The point is in one of two columns, or rows, whose tips interlock.
    const [cell, before] = [0, 1].map((back) =>
      this.#byColumn
        ? { x: x - back, y: (y - this.#shift(x - back)) >> 1 }
        : { x: (x - this.#shift(y - back)) >> 1, y: y - back },
    );
    return surrounds(this.outline(before.x, before.y), point) ? before : cell;
  }

  override outline(column: number, row: number): Point[] {
    const { x, y } = this.corner(column, row);
    const [length, breadth] = this.#byColumn ? [this.width, this.height] : [this.height, this.width];
    const [near, far] = [(length - this.#side) / 2, (length + this.#side) / 2];
    const along = [0, near, far, length, far, near];
    const aside = [breadth / 2, 0, 0, breadth / 2, breadth, breadth];
    const [xs, ys] = this.#byColumn ? [along, aside] : [aside, along];
    return xs.map((dx, i) => ({ x: x + dx, y: y + ys[i] }));
  }

  override neighbours(x: number, y: number, visit: Visit): void {
    const [line, along] = this.#byColumn ? [x, y] : [y, x];
    const reach: Visit = this.#byColumn ? visit : (a, b) => visit(b, a);
    for (const side of [-1, 1]) {
      reach(line + side, along + this.#shift(line));
      reach(line + side, along + this.#shift(line) - 1);
      if (this.#side > 0) reach(line, along + side);
    }
  }

  override walk({ left, top, right, bottom }: Box, visit: Visit): void {
    for (let y = top; y <= bottom; y++) {
      for (let shift = 0; shift <= +this.#byColumn; shift++) {
        for (let x = left; x <= right; x++) if (!this.#byColumn || this.#shift(x) === shift) visit(x, y);
      }
    }
  }
}

export function gridOf(layout: Layout): Grid {
  if (layout.orientation === "isometric") return new IsometricGrid(layout);
  return layout.orientation === "orthogonal" ? new Grid(layout) : new StaggeredGrid(layout);
}
