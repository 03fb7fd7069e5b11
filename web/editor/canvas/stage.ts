import { CanvasSource, Container, type Shader, WebGLRenderer } from "pixi.js";
import type { Changes, Entity, World } from "plinth-ecs";
import { Picture, TiledMap, Tileset } from "plinth-ecs/tiled";
import { Asset, selection } from "../level.ts";
import { attempt, ui } from "../ui.ts";
import { Art } from "./art.ts";
import { Camera } from "./camera.ts";
import { boundsOf, type Figure, type Frame, isEditable } from "./figure.ts";
import { encloses } from "./geometry.ts";
import { drawGrid, drawGround } from "./guides.ts";
import { frameAround } from "./handles.ts";
import { ACCENT, drawHalo } from "./pens.ts";
import { Quads } from "./quads.ts";
import { Scenery } from "./scenery.ts";
import { quadShader } from "./shader.ts";
import { Signal } from "./signal.ts";
import { Survey } from "./survey.ts";

/** How long a crowd of objects must be left alone before it is sorted again. */
const SETTLE_MS = 400;

/** The selected objects that can be edited, and the frame that their handles are on. */
export interface Selection {
  figures: Figure[];
  frame: Frame | undefined;
}

/** Draws a world on a canvas, in the frame after something has changed. */
export class Stage {
  readonly world: World;
  readonly survey: Survey;
  readonly camera = new Camera();
  /** Emits when `survey.art` has been replaced. */
  readonly artLoaded = new Signal();
  /** Settles when the images that the level names have been decoded. */
  ready: Promise<void> = Promise.resolve();
  /** Draws what the tool shows over the level. */
  decorate: (quads: Quads) => void = () => {};

  readonly #renderer: WebGLRenderer;
  readonly #root = new Container();
  readonly #shader: Shader = quadShader();
  readonly #scenery: Scenery;
  readonly #ground = new Quads(this.#shader);
  readonly #grid = new Quads(this.#shader);
  readonly #halos = new Quads(this.#shader);
  readonly #overlay = new Quads(this.#shader);
  readonly #subscriptions: (() => void)[];
  #atlas: CanvasSource | undefined;
  #loading: Promise<Art> | undefined;
  #selection: Selection | undefined;
  #halosOf: Selection | undefined;
  #frame = 0;
  #settling: ReturnType<typeof setTimeout> | undefined;

  private constructor(world: World, renderer: WebGLRenderer, width: number, height: number) {
    this.world = world;
    this.survey = new Survey(world);
    this.#renderer = renderer;
    this.#scenery = new Scenery(this.survey, this.#shader);
    const above = [this.#grid, this.#halos, this.#overlay].map(({ mesh }) => mesh);
    this.#root.addChild(this.#ground.mesh, this.#scenery.container, ...above);
    this.#subscriptions = [
      world.subscribe((changes) => this.#follow(changes)),
      ui.subscribe(this.request),
      this.camera.subscribe(this.request),
    ];
    this.canvas.addEventListener("webglcontextrestored", this.request);
    this.camera.resize(width, height);
    this.fit();
    this.#loadArt();
  }

  /** Makes a stage with a canvas of its own, of this size in CSS pixels. */
  static async create(world: World, width: number, height: number): Promise<Stage> {
    const renderer = new WebGLRenderer();
    await renderer.init({ background: 0x14161c, skipExtensionImports: true });
    return new Stage(world, renderer, width, height);
  }

  get canvas(): HTMLCanvasElement {
    return this.#renderer.canvas;
  }

  get selection(): Selection {
    if (!this.#selection) {
      const figures = this.survey.figures(selection(this.world), isEditable);
      this.#selection = { figures, frame: frameAround(figures) };
    }
    return this.#selection;
  }

  /** Asks for a drawing in the next frame. */
  readonly request = (): void => {
    this.#frame ||= requestAnimationFrame(() => this.draw());
  };

  /** Shows the whole map. */
  fit(): void {
    this.camera.fit(this.survey.extent());
  }

  /** Brings an object into view, if it is not there. */
  reveal(entity: Entity): void {
    const figure = this.survey.figure(entity);
    if (figure && !encloses(this.camera.view, boundsOf(figure))) this.camera.fit(boundsOf(figure), this.camera.zoom);
  }

  /** Draws now. While images are being decoded, the last picture stays. */
  draw(): void {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    if (this.#loading) return;
    const { camera, survey } = this;
    const { view, zoom, width, height } = camera;
    const renderer = this.#renderer;
    if (
      width !== renderer.screen.width ||
      height !== renderer.screen.height ||
      devicePixelRatio !== renderer.resolution
    ) {
      renderer.resize(width, height, devicePixelRatio);
    }
    this.#root.position.copyFrom(camera.origin);
    this.#root.scale.set(zoom);
    this.#scenery.draw(view, zoom * devicePixelRatio);

    const { grid, layer, playing } = ui.get();
    const offset = survey.layers.get(layer as Entity)?.offset ?? { x: 0, y: 0 };
    redraw(this.#ground, (quads) => drawGround(quads, survey.grid, survey.background, view));
    redraw(this.#grid, (quads) => grid && !playing && drawGrid(quads, survey.grid, offset, view, zoom));
    redraw(this.#overlay, this.decorate);
    if (this.#halosOf !== this.selection) {
      this.#halosOf = this.selection;
      redraw(this.#halos, (quads) => {
        for (const figure of this.selection.figures) drawHalo(quads, figure, ACCENT);
      });
    }
    renderer.render(this.#root);

    clearTimeout(this.#settling);
    if (this.#scenery.unsorted && !this.world.history.isOpen)
      this.#settling = setTimeout(() => this.#settle(), SETTLE_MS);
  }

  destroy(): void {
    for (const unsubscribe of this.#subscriptions) unsubscribe();
    cancelAnimationFrame(this.#frame);
    clearTimeout(this.#settling);
    this.#loading = undefined;
    this.#scenery.destroy();
    this.#renderer.destroy({ removeView: true });
  }

  #settle(): void {
    this.#scenery.sort();
    this.request();
  }

  #follow(changes: Changes): void {
    const loaded = changes.cause === "load";
    if (!loaded && changes.types.length === 0 && changes.reparented.length === 0) return;
    if (this.survey.follow(changes)) this.#scenery.invalidate();
    else this.#scenery.follow(changes);
    if (loaded || [Asset, Tileset, Picture].some(({ name }) => changes.types.includes(name))) this.#loadArt();
    if (loaded || changes.attached(TiledMap).length > 0) this.fit();
    this.#selection = undefined;
    this.request();
  }

  #loadArt(): void {
    const loading = Art.load(this.world);
    this.#loading = loading;
    this.ready = attempt(async () => {
      // Art that cannot be made leaves placeholders, and a notice.
      const art = await loading.catch(() => new Art());
      if (this.#loading !== loading) return;
      const old = this.#atlas;
      this.#atlas = new CanvasSource({ resource: art.atlas.context.canvas });
      this.#shader.resources.uAtlas = this.#atlas;
      old?.destroy();
      this.survey.art = art;
      this.#loading = this.#selection = undefined;
      this.#scenery.invalidate();
      this.artLoaded.emit();
      this.request();
      await loading;
    });
  }
}

function redraw(quads: Quads, draw: (quads: Quads) => unknown): void {
  quads.clear();
  draw(quads);
  quads.upload();
}
