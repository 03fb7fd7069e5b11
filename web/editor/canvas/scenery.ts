import { Container, type Shader } from "pixi.js";
import type { Changes, Entity } from "plinth-ecs";
import { Chunk, Picture, Placement, Shape, Visibility } from "plinth-ecs/tiled";
import { boundsOf, type Figure } from "./figure.ts";
import { areaOf, type Box, encloses, grown, heightOf, overlaps, widthOf } from "./geometry.ts";
import { ObjectView } from "./object-view.ts";
import { PictureView } from "./picture-view.ts";
import type { Survey } from "./survey.ts";
import { TileView } from "./tile-view.ts";

/** The share of the view that is drawn beyond each of its sides, so that a small pan draws nothing anew. */
const MARGIN = 0.15;
/** With more objects in view, a change redraws only those that it touches, and their order is put right later. */
const CROWD = 1500;

const VIEWS = { tiles: TileView, objects: ObjectView, image: PictureView };

/** The picture of the layers in and around the view. It redraws what changes have made stale. */
export class Scenery {
  readonly container = new Container();
  /** Whether some objects may be drawn out of order, until `sort`. */
  unsorted = false;
  readonly #survey: Survey;
  readonly #shader: Shader;
  readonly #views = new Map<Entity, TileView | ObjectView | PictureView>();
  /** What has been drawn. Without it, everything is stale. */
  #area: Box | undefined;
  readonly #staleLayers = new Set<Entity>();
  #staleObjects: Set<Entity> | "all" = "all";
  #objectCount = 0;

  constructor(survey: Survey, shader: Shader) {
    this.#survey = survey;
    this.#shader = shader;
  }

  invalidate(): void {
    this.#area = undefined;
  }

  sort(): void {
    if (this.unsorted) this.#staleObjects = "all";
  }

  follow(changes: Changes): void {
    const { world } = this.#survey;
    const moved = changes.reparented.some((e) => world.has(e, Chunk));
    if (moved || changes.detached(Chunk).length > 0 || changes.types.includes(Picture.name)) {
      for (const layer of this.#views.keys()) this.#staleLayers.add(layer);
    }
    for (const e of [...changes.attached(Chunk), ...changes.changed(Chunk)]) {
      this.#staleLayers.add(world.parentOf(e) as Entity);
    }
    const lists = [Placement, Shape, Visibility].flatMap((type) => [
      changes.attached(type),
      changes.changed(type),
      changes.detached(type),
    ]);
    for (const list of [...lists, changes.reparented]) {
      if (this.#staleObjects === "all" || list.length === 0) continue;
      const isFew = this.#objectCount > CROWD && this.#staleObjects.size + list.length < this.#objectCount;
      if (isFew) for (const e of list) this.#staleObjects.add(e);
      else this.#staleObjects = "all";
    }
  }

  /** Brings the picture up to date, for a screen with `scale` pixels to each of the plane's. */
  draw(view: Box, scale: number): void {
    const survey = this.#survey;
    if (!this.#area) this.#arrange();
    const keeps = this.#area && encloses(this.#area, view) && areaOf(this.#area) < 4 * areaOf(view);
    const area = (keeps && this.#area) || grown(view, MARGIN * widthOf(view), MARGIN * heightOf(view));
    this.#area = area;
    const isWanted = (figure: Figure) => figure.shown && overlaps(boundsOf(figure), area);
    const objectViews = [...this.#views.values()].filter((view) => view instanceof ObjectView);
    const viewOf = (figure: Figure) => this.#views.get(figure.layer.entity) as ObjectView;

    if (!keeps || this.#staleObjects === "all") {
      const figures = survey.inOrder(survey.figures(survey.near(area), isWanted));
      for (const objects of objectViews) objects.clear();
      for (const figure of figures) viewOf(figure).put(survey, figure);
      this.#objectCount = figures.length;
      this.unsorted = false;
    } else {
      for (const entity of this.#staleObjects) {
        const figure = survey.figure(entity);
        const home = figure && isWanted(figure) ? viewOf(figure) : undefined;
        for (const objects of objectViews) if (objects !== home) objects.remove(entity);
        home?.put(survey, figure as Figure);
        this.unsorted = true;
      }
    }
    for (const layer of survey.layers.values()) {
      const drawn = this.#views.get(layer.entity);
      if (drawn instanceof ObjectView) {
        drawn.upload();
        drawn.words.draw(survey.world, view, scale);
      } else if (!keeps || this.#staleLayers.has(layer.entity)) drawn?.draw(survey, layer, area);
    }
    this.#staleLayers.clear();
    this.#staleObjects = new Set();
  }

  destroy(): void {
    for (const view of this.#views.values()) view.destroy();
  }

  /** Gives each visible layer a view, in order. */
  #arrange(): void {
    const spare = new Map(this.#views);
    this.#views.clear();
    this.container.removeChildren();
    for (const { entity, kind, visible, opacity, tint } of this.#survey.layers.values()) {
      if (!visible || kind === "group") continue;
      let view = spare.get(entity);
      if (view instanceof VIEWS[kind]) spare.delete(entity);
      else view = new VIEWS[kind](this.#shader);
      view.container.alpha = Math.min(Math.max(opacity, 0), 1);
      view.container.tint = tint;
      this.container.addChild(view.container);
      this.#views.set(entity, view);
    }
    for (const view of spare.values()) view.destroy();
  }
}
