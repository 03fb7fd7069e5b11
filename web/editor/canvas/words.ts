import { Container, Text as Lettering, Matrix } from "pixi.js";
import type { Entity, World } from "plinth-ecs";
import { Text } from "plinth-ecs/tiled";
import { boundsOf, type Figure } from "./figure.ts";
import { type Box, overlaps } from "./geometry.ts";
import { colorOf } from "./images.ts";

/** Each text is a texture, so there are limits to how many are shown, how small, and in how much detail. */
const MOST_TEXTS = 500;
const SMALLEST_PIXELS = 2;
const LONGEST_TEXT = 10_000;
const LARGEST_TEXTURE = 2048;

const SHARE = { left: 0, top: 0, justify: 0, center: 0.5, right: 1, bottom: 1 };

/** The text objects of one layer, which are drawn over its other objects. */
export class Words {
  readonly container = new Container();
  readonly #figures = new Map<Entity, Figure>();
  #drawn = new Map<Entity, { lettering: Lettering; look: string }>();

  clear(): void {
    this.#figures.clear();
  }

  put(figure: Figure): void {
    if (figure.kind === "text") this.#figures.set(figure.entity, figure);
    else if (this.#figures.size > 0) this.remove(figure.entity);
  }

  remove(entity: Entity): void {
    this.#figures.delete(entity);
  }

  /** Letters the texts in view, for a screen with `scale` pixels to each of the plane's. */
  draw(world: World, view: Box, scale: number): void {
    const before = this.#drawn;
    this.#drawn = new Map();
    for (const [entity, figure] of this.#figures) {
      if (this.#drawn.size === MOST_TEXTS) break;
      const value = overlaps(boundsOf(figure), view) && world.get(entity, Text);
      if (!value || value.size * scale < SMALLEST_PIXELS) continue;
      const { right: width, bottom: height } = figure.box;
      const look = JSON.stringify([value, width]);
      let lettering = before.get(entity)?.lettering;
      if (lettering && before.get(entity)?.look === look) before.delete(entity);
      else {
        const { rgb, alpha } = colorOf(value.color) ?? { rgb: 0, alpha: 1 };
        lettering = new Lettering({
          text: value.text.slice(0, LONGEST_TEXT),
          alpha,
          anchor: { x: SHARE[value.align], y: SHARE[value.verticalAlign] },
          style: {
            fontFamily: [value.font.replace(/["',]/g, ""), "sans-serif"],
            fontSize: value.size,
            fontWeight: value.bold ? "bold" : "normal",
            fontStyle: value.italic ? "italic" : "normal",
            fill: rgb,
            align: value.align,
            wordWrap: value.wrap,
            wordWrapWidth: width,
            breakWords: true,
          },
        });
        this.container.addChild(lettering);
      }
      const { anchor, bounds } = lettering;
      const finest = LARGEST_TEXTURE / Math.max(bounds.width, bounds.height, 1);
      const resolution = Math.min(2 ** Math.ceil(Math.log2(scale)), finest);
      if (lettering.resolution !== resolution) lettering.resolution = resolution;
      lettering.setFromMatrix(new Matrix().translate(width * anchor.x, height * anchor.y).prepend(figure.matrix));
      this.#drawn.set(entity, { lettering, look });
    }
    for (const { lettering } of before.values()) lettering.destroy();
  }
}
