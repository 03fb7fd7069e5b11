import { BufferImageSource, Container, Matrix, type Shader, Sprite, Texture } from "pixi.js";
import type { Entity } from "plinth-ecs";
import { CHUNK_SIZE, Chunk } from "plinth-ecs/tiled";
import { Cells, chunksIn } from "./cells.ts";
import { around, type Box, box, clipped, cornersOf, grown, minus, type Point, shifted } from "./geometry.ts";
import type { FlatLayer } from "./layers.ts";
import { drawTile } from "./pens.ts";
import { Quads } from "./quads.ts";
import type { Survey } from "./survey.ts";

/** With more chunks than this to draw, tiles are a few pixels wide, and each is drawn as its mean colour. */
const MOST_CHUNKS = 160;
/** The cells along a side of one texture of mean colours. */
const BLOCK = 8 * CHUNK_SIZE;

/** Draws a tile layer. */
export class TileView {
  readonly container = new Container();
  readonly #quads: Quads;
  readonly #overview = new Container();

  constructor(shader: Shader) {
    this.#quads = new Quads(shader);
    this.container.addChild(this.#quads.mesh, this.#overview);
  }

  draw(survey: Survey, { entity, offset }: FlatLayer, area: Box): void {
    const { world, grid, art } = survey;
    const range = clipped(grid.cellsIn(grown(shifted(area, -offset.x, -offset.y), art.reach)), grid.cells);
    const [x, y] = [world.field(Chunk, "x"), world.field(Chunk, "y")];
    const chunks = chunksIn(world, range)
      .filter((e) => world.parentOf(e) === entity)
      .map((e) => ({ entity: e, x: x.get(e) as number, y: y.get(e) as number }));
    const spanned = around(chunks);
    const used = clipped(range, { ...spanned, right: spanned.right + CHUNK_SIZE, bottom: spanned.bottom + CHUNK_SIZE });
    const cells = new Cells(world, entity, range);
    const draw = (x: number, y: number) => {
      const gid = cells.get(x, y);
      if (gid) drawTile(this.#quads, grid, art, gid, grid.corner(x, y));
    };
    this.#clear();
    this.container.position.copyFrom(offset);
    const isWide = (used.right - used.left) * (used.bottom - used.top) > 4 * MOST_CHUNKS * CHUNK_SIZE ** 2;
    if (chunks.length > MOST_CHUNKS || (chunks.length > 0 && isWide)) this.#drawOverview(survey, chunks);
    else if (chunks.length > 0) grid.walk(used, draw);
    this.#quads.upload();
  }

  destroy(): void {
    this.#clear();
    this.#quads.destroy();
    this.container.destroy({ children: true });
  }

  #clear(): void {
    this.#quads.clear();
    for (const sprite of this.#overview.removeChildren()) sprite.destroy({ texture: true, textureSource: true });
  }

  #drawOverview({ world, grid, art }: Survey, chunks: (Point & { entity: Entity })[]): void {
    const field = world.field(Chunk, "gids");
    const gids = new Uint32Array(CHUNK_SIZE ** 2);
    const blocks = new Map<string, Point & { pixels: Uint32Array }>();
    for (const chunk of chunks) {
      const [x, y] = [chunk.x & -BLOCK, chunk.y & -BLOCK];
      const block = blocks.get(`${x} ${y}`) ?? { x, y, pixels: new Uint32Array(BLOCK ** 2) };
      blocks.set(`${x} ${y}`, block);
      field.read(chunk.entity, gids);
      for (let row = 0, i = 0; row < CHUNK_SIZE; row++) {
        const start = (chunk.y - y + row) * BLOCK + chunk.x - x;
        for (let at = start; at < start + CHUNK_SIZE; at++, i++) if (gids[i]) block.pixels[at] = art.average(gids[i]);
      }
    }
    for (const { x, y, pixels } of blocks.values()) {
      const source = new BufferImageSource({
        resource: new Uint8Array(pixels.buffer),
        width: BLOCK,
        height: BLOCK,
        format: "rgba8unorm",
        alphaMode: "premultiplied-alpha",
        magFilter: "nearest",
        minFilter: "linear",
      });
      const [origin, right, , below] = cornersOf(box(x, y, x + BLOCK, y + BLOCK)).map((at) => grid.corner(at.x, at.y));
      const [across, down] = [minus(right, origin), minus(below, origin)];
      const [start] = grid.frameOf(box(x, y, x, y));
      const sprite = this.#overview.addChild(new Sprite(new Texture({ source })));
      sprite.setFromMatrix(
        new Matrix(across.x / BLOCK, across.y / BLOCK, down.x / BLOCK, down.y / BLOCK, start.x, start.y),
      );
    }
  }
}
