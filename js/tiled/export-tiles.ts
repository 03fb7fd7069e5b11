// A tile layer's chunks, as the fields of Tiled's JSON.
import type { Value } from "plinth-ecs";
import { broken, type Source } from "./check.ts";
import { CHUNK_SIZE, type Chunk } from "./components.ts";
import type { Budget } from "./tile-data.ts";

type ChunkValue = Value<typeof Chunk.fields>;

/** The cells of a rectangle. Tiles outside it are left out, and of two in one cell the later stays. */
function paint(chunks: ChunkValue[], left: number, top: number, width: number, height: number): number[] {
  const data = new Array<number>(width * height).fill(0);
  for (const { x, y, gids } of chunks) {
    for (let i = 0; i < gids.length; i++) {
      const column = x - left + (i % CHUNK_SIZE);
      const row = y - top + Math.floor(i / CHUNK_SIZE);
      if (gids[i] && column >= 0 && column < width && row >= 0 && row < height) data[row * width + column] = gids[i];
    }
  }
  return data;
}

/** The cells of a finite map's layer. */
export function writeFinite(chunks: ChunkValue[], width: number, height: number, budget: Budget): Source {
  budget.addCells(width * height);
  return { width, height, data: paint(chunks, 0, 0, width, height) };
}

/** The cells of an infinite map's layer, without the empty chunks. */
export function writeInfinite(chunks: ChunkValue[]): Source {
  const places = new Map<string, ChunkValue[]>();
  for (const chunk of chunks.filter(({ gids }) => gids.some(Boolean)).sort((a, b) => a.y - b.y || a.x - b.x)) {
    const key = `${chunk.x}, ${chunk.y}`;
    if (chunk.x % CHUNK_SIZE || chunk.y % CHUNK_SIZE) throw broken(`the chunk at ${key} is not on the grid of chunks`);
    places.set(key, [...(places.get(key) ?? []), chunk]);
  }
  const written = Array.from(places.values(), (stack) => {
    const { x, y } = stack[0];
    return { x, y, width: CHUNK_SIZE, height: CHUNK_SIZE, data: paint(stack, x, y, CHUNK_SIZE, CHUNK_SIZE) };
  });
  const extent = (axis: "x" | "y") => {
    const sorted = Int32Array.from(written, (chunk) => chunk[axis]).sort();
    return sorted.length > 0 ? [sorted[0], sorted[sorted.length - 1] + CHUNK_SIZE - sorted[0]] : [0, 0];
  };
  const [[startx, width], [starty, height]] = [extent("x"), extent("y")];
  return { startx, starty, width, height, chunks: written };
}
