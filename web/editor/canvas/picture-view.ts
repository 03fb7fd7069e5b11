import { CanvasSource, Container, Matrix, type Shader, Texture, TilingSprite } from "pixi.js";
import { Picture } from "plinth-ecs/tiled";
import { type Box, box, shifted } from "./geometry.ts";
import type { FlatLayer } from "./layers.ts";
import { MISSING } from "./pens.ts";
import { Quads } from "./quads.ts";
import { Ink } from "./shader.ts";
import type { Survey } from "./survey.ts";

/** Draws an image layer. */
export class PictureView {
  readonly container = new Container();
  readonly #placeholder: Quads;
  #image: OffscreenCanvas | undefined;
  #sprite: TilingSprite | undefined;

  constructor(shader: Shader) {
    this.#placeholder = new Quads(shader);
    this.container.addChild(this.#placeholder.mesh);
  }

  draw({ world, art, grid }: Survey, { entity, offset }: FlatLayer, area: Box): void {
    const picture = world.get(entity, Picture);
    const image = picture && art.image(picture.image, picture.transparent);
    if (image !== this.#image) this.#show(image);
    this.container.position.copyFrom(offset);
    this.#placeholder.clear();
    if (image && this.#sprite) {
      const { left, top, right, bottom } = shifted(area, -offset.x, -offset.y);
      const span = (repeats: boolean, low: number, high: number, size: number) =>
        repeats ? [Math.floor(low / size) * size, high] : [0, size];
      const [x, farX] = span(picture.repeatX, left, right, image.width);
      const [y, farY] = span(picture.repeatY, top, bottom, image.height);
      this.#sprite.position.set(x, y);
      this.#sprite.setSize(farX - x, farY - y);
    } else if (picture?.image) {
      const frame = { matrix: new Matrix(), box: box(0, 0, 2 * grid.width, 2 * grid.width) };
      this.#placeholder.ink(Ink.missing, MISSING).frame(frame);
    }
    this.#placeholder.upload();
  }

  destroy(): void {
    this.#show(undefined);
    this.#placeholder.destroy();
    this.container.destroy();
  }

  #show(image: OffscreenCanvas | undefined): void {
    this.#sprite?.destroy({ texture: true, textureSource: true });
    this.#sprite = undefined;
    this.#image = image;
    if (!image) return;
    const source = new CanvasSource({ resource: image, magFilter: "nearest", minFilter: "linear" });
    this.#sprite = this.container.addChild(new TilingSprite({ texture: new Texture({ source }) }));
  }
}
