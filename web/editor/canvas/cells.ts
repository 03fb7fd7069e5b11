import type { Entity, World } from "plinth-ecs";
import { CHUNK_SIZE, Chunk } from "plinth-ecs/tiled";
import { around, type Box, holds, type Point } from "./geometry.ts";
import type { Grid } from "./grid.ts";

/** The most cells that one fill may change. */
const LARGEST_FILL = 4096 * 4096;

function checkFill(count: number): void {
  if (count > LARGEST_FILL) throw new Error(`A fill can change ${LARGEST_FILL.toLocaleString("en")} tiles at most.`);
}

/** The column or the row of chunks that a cell is in. */
export const chunkOf = (cell: number): number => Math.floor(cell / CHUNK_SIZE);

const keyOf = (x: number, y: number) => chunkOf(y) * 2 ** 21 + chunkOf(x);
const indexOf = (x: number, y: number) => (y & (CHUNK_SIZE - 1)) * CHUNK_SIZE + (x & (CHUNK_SIZE - 1));

/** The chunks of all layers that hold any of a range of cells. */
export function chunksIn(world: World, { left, top, right, bottom }: Box): Entity[] {
  const reaching = world
    .query(Chunk)
    .where(({ x, y }) => x.between(left - CHUNK_SIZE + 1, right).and(y.between(top - CHUNK_SIZE + 1, bottom)));
  return reaching.entities();
}

/** The range of a chunk's cells that hold tiles. */
export function cellsOfChunk(world: World, entity: Entity): Box {
  const { x, y, gids } = world.get(entity, Chunk) as Point & { gids: Uint32Array };
  const used: Point[] = [];
  gids.forEach((gid, i) => {
    if (gid) used.push({ x: x + (i % CHUNK_SIZE), y: y + chunkOf(i) });
  });
  return around(used);
}

interface Page extends Point {
  gids: Uint32Array;
}

/** Reads and writes a range of a tile layer by cell, for the length of one edit or one drawing. */
export class Cells {
  readonly #world: World;
  readonly #layer: Entity;
  readonly #range: Box;
  readonly #chunks = new Map<number, Entity>();
  readonly #pages = new Map<number, Page>();
  readonly #written = new Set<Page>();
  #last: Page | undefined;

  constructor(world: World, layer: Entity, range: Box) {
    this.#world = world;
    this.#layer = layer;
    this.#range = range;
    const [x, y] = [world.field(Chunk, "x"), world.field(Chunk, "y")];
    for (const e of chunksIn(world, range)) {
      if (world.parentOf(e) === layer) this.#chunks.set(keyOf(x.get(e) as number, y.get(e) as number), e);
    }
  }

  #page(x: number, y: number): Page {
    const last = this.#last;
    if (last && (x & -CHUNK_SIZE) === last.x && (y & -CHUNK_SIZE) === last.y) return last;
    const key = keyOf(x, y);
    let page = this.#pages.get(key);
    if (!page) {
      const gids = new Uint32Array(CHUNK_SIZE ** 2);
      this.#world.field(Chunk, "gids").read(this.#chunks.get(key) as Entity, gids);
      page = { x: x & -CHUNK_SIZE, y: y & -CHUNK_SIZE, gids };
      this.#pages.set(key, page);
    }
    this.#last = page;
    return page;
  }

  get(x: number, y: number): number {
    return this.#page(x, y).gids[indexOf(x, y)];
  }

  /** Changes a cell, unless it is out of range. The world hears of it in `flush`. */
  set(x: number, y: number, gid: number): void {
    if (!holds(this.#range, x, y) || this.get(x, y) === gid) return;
    const page = this.#page(x, y);
    page.gids[indexOf(x, y)] = gid;
    this.#written.add(page);
  }

  /** Writes the changed chunks, and makes those that are new. */
  flush(): void {
    const world = this.#world;
    const gids = world.field(Chunk, "gids");
    for (const page of this.#written) {
      const key = keyOf(page.x, page.y);
      const chunk = this.#chunks.get(key) ?? world.spawn(Chunk({ x: page.x, y: page.y }));
      if (!this.#chunks.has(key)) world.setParent(chunk, this.#layer);
      this.#chunks.set(key, chunk);
      gids.write(chunk, page.gids);
    }
    this.#written.clear();
  }

  /** Sets a block of cells. */
  cover({ left, top, right, bottom }: Box, gidAt: (x: number, y: number) => number): void {
    checkFill((right - left + 1) * (bottom - top + 1));
    for (let y = top; y <= bottom; y++) for (let x = left; x <= right; x++) this.set(x, y, gidAt(x, y));
  }

  /** Sets a cell, and those in range that are joined to it by cells with the same tile. */
  flood(grid: Grid, start: Point, gid: number): void {
    const old = this.get(start.x, start.y);
    if (old === gid) return;
    let next: number[] = [];
    let count = 0;
    const visit = (x: number, y: number) => {
      if (!holds(this.#range, x, y) || this.get(x, y) !== old) return;
      checkFill(++count);
      this.set(x, y, gid);
      next.push(x, y);
    };
    visit(start.x, start.y);
    while (next.length > 0) {
      const front = next;
      next = [];
      for (let i = 0; i < front.length; i += 2) grid.neighbours(front[i], front[i + 1], visit);
    }
  }
}
