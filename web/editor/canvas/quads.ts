import { Buffer, BufferUsage, Geometry, Mesh, type Shader } from "pixi.js";
import type { Frame } from "./figure.ts";
import type { Point } from "./geometry.ts";
import { Ink } from "./shader.ts";

/** The words of a vertex: position, uv, a frame of four halves, and colour. */
const VERTEX = 7;
const QUAD = 4 * VERTEX;
/** Changes this many quads apart are sent as one, since each call costs as much as copying them. */
const GAP = 32;

/** Tiles, shapes and lines, drawn in order by one call. Colours are `0xAARRGGBB`. */
export class Quads {
  readonly mesh: Mesh<Geometry, Shader>;
  count = 0;
  #floats = new Float32Array(QUAD);
  #words = new Uint32Array(this.#floats.buffer);
  readonly #vertices = new Buffer({ data: this.#floats, usage: BufferUsage.VERTEX | BufferUsage.COPY_DST });
  readonly #indices = new Buffer({ data: indicesFor(1), usage: BufferUsage.INDEX | BufferUsage.COPY_DST });
  /** Whether each run of `GAP` quads has been written since the last upload. */
  #dirty = new Uint8Array(1);
  #frameCorner = 0;
  #frameSize = 0;
  #color = 0;

  constructor(shader: Shader) {
    const at = (word: number) => ({ buffer: this.#vertices, stride: 4 * VERTEX, offset: 4 * word });
    const geometry = new Geometry({
      attributes: {
        aPosition: { ...at(0), format: "float32x2" },
        aUV: { ...at(2), format: "float32x2" },
        aFrame: { ...at(4), format: "uint16x4" },
        aColor: { ...at(6), format: "unorm8x4" },
      },
      indexBuffer: this.#indices,
    });
    this.mesh = new Mesh({ geometry, shader, visible: false });
  }

  clear(): void {
    this.count = 0;
  }

  /** Makes the next quads show a rectangle of the atlas. */
  image(frame: readonly number[], color: number): this {
    this.#frameCorner = frame[0] | (frame[1] << 16);
    this.#frameSize = frame[2] | (frame[3] << 16);
    this.#color = color;
    return this;
  }

  /** Makes the next quads show an ink. `radius`, in screen pixels, is for lines, dots and handles. */
  ink(ink: number, color: number, radius = 0): this {
    this.#frameCorner = ink | ((radius * 4) << 16);
    this.#frameSize = 0;
    this.#color = color;
    return this;
  }

  /** A parallelogram, by its centre and the ways from there to its right and its bottom side. */
  quad(x: number, y: number, rightX: number, rightY: number, downX: number, downY: number): void {
    const at = this.#next();
    this.#vertex(at, x - rightX - downX, y - rightY - downY, -1, -1);
    this.#vertex(at + VERTEX, x + rightX - downX, y + rightY - downY, 1, -1);
    this.#vertex(at + 2 * VERTEX, x + rightX + downX, y + rightY + downY, 1, 1);
    this.#vertex(at + 3 * VERTEX, x - rightX + downX, y - rightY + downY, -1, 1);
  }

  /** Fills a frame. -1 for `across` or `down` mirrors the picture. */
  frame({ matrix: { a, b, c, d, tx, ty }, box }: Frame, across = 1, down = 1): void {
    const x = (box.left + box.right) / 2;
    const y = (box.top + box.bottom) / 2;
    const width = (box.right - x) * across;
    const height = (box.bottom - y) * down;
    this.quad(a * x + c * y + tx, b * x + d * y + ty, a * width, b * width, c * height, d * height);
  }

  /** A dot or a handle. */
  mark({ x, y }: Point): void {
    this.quad(x, y, 0, 0, 0, 0);
  }

  /** Fills a triangle, or a convex figure of four corners. */
  patch(a: Point, b: Point, c: Point, d = c): void {
    const at = this.#next();
    for (const [i, { x, y }] of [a, b, c, d].entries()) this.#vertex(at + i * VERTEX, x, y, 0, 0);
  }

  /** Lines through points, `width` screen pixels wide. */
  path(points: readonly Point[], closed: boolean, color: number, width = 1): void {
    this.ink(Ink.line, color, (width + 1) / 2);
    for (let i = closed ? 0 : 1; i < points.length; i++) {
      const from = points.at(i - 1) as Point;
      const to = points[i];
      const length = Math.hypot(to.x - from.x, to.y - from.y);
      if (length === 0) continue;
      const [u, v] = [(from.y - to.y) / length, (to.x - from.x) / length];
      const at = this.#next();
      this.#vertex(at, from.x, from.y, u, v);
      this.#vertex(at + VERTEX, to.x, to.y, u, v);
      this.#vertex(at + 2 * VERTEX, to.x, to.y, -u, -v);
      this.#vertex(at + 3 * VERTEX, from.x, from.y, -u, -v);
    }
  }

  /** Makes some quads show nothing. */
  blank(start: number, count: number): void {
    this.#words.fill(0, start * QUAD, (start + count) * QUAD);
    this.#dirty.fill(1, Math.floor(start / GAP), Math.ceil((start + count) / GAP));
  }

  /** Moves the quads from `start` to the end over earlier ones, at `to`. */
  moveTail(start: number, to: number): void {
    this.blank(to, this.count - start);
    this.#words.copyWithin(to * QUAD, start * QUAD, this.count * QUAD);
    this.count = start;
  }

  /** Sends what has been written to the GPU. */
  upload(): void {
    const dirty = this.#dirty;
    const capacity = this.#floats.length / QUAD;
    if (this.#vertices.data !== this.#floats) {
      this.#vertices.data = this.#floats;
      this.#indices.data = indicesFor(capacity);
      dirty.fill(1);
    }
    for (let start = dirty.indexOf(1), end = start; start >= 0; start = end = dirty.indexOf(1, end)) {
      while (dirty[end]) dirty[end++] = 0;
      this.#vertices.update((Math.min(end * GAP, capacity) - start * GAP) * QUAD * 4, start * GAP * QUAD * 4);
    }
    this.mesh.geometry.indexCount = 6 * this.count;
    this.mesh.visible = this.count > 0;
  }

  destroy(): void {
    const { geometry } = this.mesh;
    this.mesh.destroy();
    geometry.destroy(true);
  }

  #next(): number {
    const index = this.count++;
    if (this.count * QUAD > this.#words.length) {
      const words = new Uint32Array(2 * this.count * QUAD);
      words.set(this.#words);
      this.#words = words;
      this.#floats = new Float32Array(words.buffer);
      this.#dirty = new Uint8Array(Math.ceil((2 * this.count) / GAP));
    }
    this.#dirty[Math.floor(index / GAP)] = 1;
    return index * QUAD;
  }

  #vertex(at: number, x: number, y: number, u: number, v: number): void {
    const floats = this.#floats;
    const words = this.#words;
    floats[at] = x;
    floats[at + 1] = y;
    floats[at + 2] = u;
    floats[at + 3] = v;
    words[at + 4] = this.#frameCorner;
    words[at + 5] = this.#frameSize;
    words[at + 6] = this.#color;
  }
}

const CORNERS = [0, 1, 2, 0, 2, 3];

function indicesFor(quads: number): Uint32Array {
  const indices = new Uint32Array(6 * quads);
  for (let quad = 0; quad < quads; quad++) for (let i = 0; i < 6; i++) indices[6 * quad + i] = 4 * quad + CORNERS[i];
  return indices;
}
