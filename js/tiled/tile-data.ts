// Reads a tile layer's cells, in any encoding, into chunks.
import { broken, type Source, signed, sources, tooMuch, unexpected, unsigned } from "./check.ts";
import { CHUNK_SIZE } from "./components.ts";
import { unpack } from "./unpack.ts";

/** The most cells in all the layers of a map, empty ones included. */
export const MAX_CELLS = 2 ** 26;
const MAX_CHUNKS = MAX_CELLS / CHUNK_SIZE ** 2;

/** Counts a map's cells and chunks against the limits, before they are allocated. */
export class Budget {
  #cells = 0;
  #chunks = 0;

  addCells(count: number): void {
    this.#cells += count;
    if (this.#cells > MAX_CELLS) throw tooMuch(`a map's layers may have ${MAX_CELLS} cells in all`);
  }

  addChunk(): void {
    if (++this.#chunks > MAX_CHUNKS) throw tooMuch(`a map may have ${MAX_CHUNKS} chunks`);
  }
}

/** The text of a TMX layer in the CSV encoding. */
export class Csv {
  constructor(readonly text: string) {}
}

/** A rectangle of cells, row by row. */
export interface Cells {
  x: number;
  y: number;
  gids: Uint32Array;
}

const wrongCount = (found: number, count: number) =>
  broken(`the data has ${found} tiles, but its declared size is ${count}`);

function fromCsv(text: string, count: number): Uint32Array {
  const gids = new Uint32Array(count);
  let found = 0;
  let gid = -1;
  let ended = false;
  for (let i = 0; i <= text.length; i++) {
    const code = i < text.length ? text.charCodeAt(i) : -1;
    if (code >= 48 && code <= 57 && !ended) gid = Math.max(gid, 0) * 10 + code - 48;
    else if ((code === 44 || code < 0) && gid >= 0) {
      gids[found++] = unsigned("a gid", gid);
      gid = -1;
      ended = false;
    } else if (code <= 32) ended = gid >= 0;
    else throw broken(`the CSV data has an unexpected ${JSON.stringify(text[i])} after ${found} tiles`);
  }
  if (found !== count) throw wrongCount(found, count);
  return gids;
}

function fromBase64(text: string): Uint8Array {
  try {
    return Uint8Array.fromBase64(text.trim());
  } catch {
    throw broken("the data is not base64");
  }
}

function decode(data: unknown, { encoding, compression }: Source, count: number): Uint32Array {
  if (data instanceof Csv) return fromCsv(data.text, count);
  if (Array.isArray(data)) {
    if (data.length !== count) throw wrongCount(data.length, count);
    const gids = new Uint32Array(count);
    for (let i = 0; i < count; i++) gids[i] = unsigned("a gid", data[i]);
    return gids;
  }
  if (typeof data !== "string") throw unexpected("data", "an array or a string", data);
  if (encoding !== "base64") throw unexpected("encoding", "base64 where the data is text", encoding);
  const packed = fromBase64(data);
  const bytes = compression ? unpack(packed, compression, count * 4) : packed;
  if (bytes.length !== count * 4) throw wrongCount(bytes.length / 4, count);
  return new Uint32Array(bytes.buffer, 0, count);
}

function isBlank(data: unknown = ""): boolean {
  const content = data instanceof Csv ? data.text : data;
  return typeof content === "string" ? !content.trim() : Array.isArray(content) && content.length === 0;
}

/** The chunks of a layer that have any tile. */
export function readChunks(layer: Source, infinite: boolean, budget: Budget): Cells[] {
  const chunks = new Map<string, Cells>();
  const chunkAt = (x: number, y: number) => {
    const key = `${x} ${y}`;
    let chunk = chunks.get(key);
    if (!chunk) {
      budget.addChunk();
      chunk = { x: signed("a tile's x", x), y: signed("a tile's y", y), gids: new Uint32Array(CHUNK_SIZE ** 2) };
      chunks.set(key, chunk);
    }
    return chunk.gids;
  };
  const add = (area: Source, left: number, top: number) => {
    const [width, height] = [unsigned("width", area.width), unsigned("height", area.height)];
    budget.addCells(width * height);
    const gids = decode(area.data, layer, width * height);
    for (let i = 0; i < gids.length;) {
      const [x, y] = [left + (i % width), top + Math.floor(i / width)];
      const [column, row] = [x & (CHUNK_SIZE - 1), y & (CHUNK_SIZE - 1)];
      const end = i + Math.min(CHUNK_SIZE - column, left + width - x);
      let chunk: Uint32Array | undefined;
      for (let to = row * CHUNK_SIZE + column; i < end; i++, to++) {
        if (gids[i] === 0) continue;
        chunk ??= chunkAt(x - column, y - row);
        chunk[to] = gids[i];
      }
    }
  };
  if (!isBlank(layer.data) || !(infinite || layer.chunks)) add(layer, 0, 0);
  for (const chunk of sources("chunks", layer.chunks)) add(chunk, signed("x", chunk.x), signed("y", chunk.y));
  return [...chunks.values()];
}
