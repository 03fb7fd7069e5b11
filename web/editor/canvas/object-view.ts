import { Container, type Shader } from "pixi.js";
import type { Entity } from "plinth-ecs";
import type { Figure } from "./figure.ts";
import { drawFigure } from "./pens.ts";
import { Quads } from "./quads.ts";
import type { Survey } from "./survey.ts";
import { Words } from "./words.ts";

/** Draws an object layer. It remembers each object's quads, so that a few of very many can change cheaply. */
export class ObjectView {
  readonly container = new Container();
  readonly words = new Words();
  readonly #quads: Quads;
  /** Each object's position in `#starts`, which has one more entry for the end of the last. */
  readonly #slots = new Map<Entity, number>();
  #starts = [0];

  constructor(shader: Shader) {
    this.#quads = new Quads(shader);
    this.container.addChild(this.#quads.mesh, this.words.container);
  }

  clear(): void {
    this.#quads.clear();
    this.#slots.clear();
    this.#starts = [0];
    this.words.clear();
  }

  /** Draws an object: where it was in the order if it takes as many quads as before, and otherwise on top. */
  put({ art }: Survey, figure: Figure): void {
    const quads = this.#quads;
    const starts = this.#starts;
    const tail = quads.count;
    const slot = this.#slots.get(figure.entity);
    drawFigure(quads, art, figure);
    if (slot !== undefined && starts[slot + 1] - starts[slot] === quads.count - tail) {
      quads.moveTail(tail, starts[slot]);
    } else {
      if (slot !== undefined) this.remove(figure.entity);
      this.#slots.set(figure.entity, starts.length - 1);
      starts.push(quads.count);
    }
    this.words.put(figure);
  }

  remove(entity: Entity): void {
    const slot = this.#slots.get(entity);
    if (slot === undefined) return;
    this.#quads.blank(this.#starts[slot], this.#starts[slot + 1] - this.#starts[slot]);
    this.#slots.delete(entity);
    this.words.remove(entity);
  }

  upload(): void {
    this.#quads.upload();
  }

  destroy(): void {
    this.#quads.destroy();
    this.container.destroy({ children: true });
  }
}
