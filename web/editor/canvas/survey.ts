import type { Changes, Entity, World } from "plinth-ecs";
import { Chunk, Layer, Placement, TiledMap, Visibility } from "plinth-ecs/tiled";
import { layerOf, mapOf, Selected } from "../level.ts";
import { Art } from "./art.ts";
import { cellsOfChunk } from "./cells.ts";
import { fieldsOf, type ObjectFields } from "./fields.ts";
import { axesOf, boundsOfAll, type Figure, hang, MARKER, pairs, type Traits, touches } from "./figure.ts";
import { Finder } from "./finder.ts";
import { areaOf, around, type Box, box, cornersOf, grown, type Point, shifted } from "./geometry.ts";
import { type Grid, gridOf } from "./grid.ts";
import { type FlatLayer, flatten } from "./layers.ts";

const NO_MAP = {
  orientation: "orthogonal",
  renderOrder: "right-down",
  width: 0,
  height: 0,
  tileWidth: 16,
  tileHeight: 16,
  infinite: true,
  hexSideLength: 0,
  staggerAxis: "y",
  staggerIndex: "odd",
  background: "",
};

const NOTHING = box(0, 0, 0, 0);

/** How many figures are remembered. A frame asks for the same ones several times, and a drag in every frame. */
const REMEMBERED = 4096;

/** Says what lies where in a level. */
export class Survey {
  readonly world: World;
  readonly fields: ObjectFields;
  grid: Grid = gridOf(NO_MAP);
  background = "";
  layers = new Map<Entity, FlatLayer>();
  #summary = "";
  #art = new Art();
  #finder: Finder;
  readonly #recent = new Map<Entity, Figure>();
  /** Those of the remembered figures whose `Placement` has changed. */
  readonly #moved = new Set<Entity>();

  constructor(world: World) {
    this.world = world;
    this.fields = fieldsOf(world);
    this.#finder = new Finder(world, this.fields);
    this.#readLayers();
  }

  get art(): Art {
    return this.#art;
  }

  set art(art: Art) {
    this.#art = art;
    this.#forget();
  }

  /** Takes in a batch of changes, and says whether the map or its layers now differ. */
  follow(changes: Changes): boolean {
    const { cause, types, reparented } = changes;
    const keepsTraits = types.every((name) => name === Selected.name || name === Placement.name);
    if (cause === "load" || reparented.length > 0 || !keepsTraits || changes.detached(Placement).length > 0)
      this.#forget();
    for (const e of changes.changed(Placement)) if (this.#recent.has(e)) this.#moved.add(e);
    if (cause === "load") {
      this.#finder = new Finder(this.world, this.fields);
      this.#readLayers();
      return true;
    }
    this.#finder.follow(changes);
    const names = [TiledMap.name, Layer.name, Visibility.name];
    return (reparented.length > 0 || types.some((name) => names.includes(name))) && this.#readLayers();
  }

  #readLayers(): boolean {
    const entity = mapOf(this.world);
    const map = this.world.get(entity, TiledMap);
    const layers = map ? flatten(this.world, entity) : new Map();
    const summary = JSON.stringify([map, ...layers.values()]);
    if (summary === this.#summary) return false;
    this.#summary = summary;
    this.layers = layers;
    this.grid = gridOf(map ?? NO_MAP);
    this.background = map?.background ?? "";
    return true;
  }

  /** An object's figure, whether or not it is shown; `undefined` for anything but an object in a layer. */
  figure(entity: Entity): Figure | undefined {
    const known = this.#recent.get(entity);
    if (known && !this.#moved.delete(entity)) return known;
    const traits = known ?? this.#traitsOf(entity);
    const figure = traits && this.#lay(traits);
    if (this.#recent.size === REMEMBERED) this.#forget();
    if (figure) this.#recent.set(entity, figure);
    return figure;
  }

  #forget(): void {
    this.#recent.clear();
    this.#moved.clear();
  }

  #traitsOf(entity: Entity): Traits | undefined {
    const { fields, world } = this;
    const kind = fields.kind.get(entity);
    if (!kind) return undefined;
    const parent = world.parentOf(entity) as Entity;
    const layer = this.layers.get(parent) ?? this.layers.get(layerOf(world, parent) as Entity);
    if (layer?.kind !== "objects") return undefined;
    const points = kind === "polygon" || kind === "polyline" ? (fields.points.get(entity) as Float64Array) : undefined;
    const shown = layer.visible && fields.visible.get(entity) !== false;
    const editable = shown && !layer.locked && !fields.locked.get(entity);
    return { entity, layer, kind, gid: fields.gid.get(entity) as number, points, shown, editable };
  }

  #lay({ entity, layer, kind, gid, points, shown, editable }: Traits): Figure | undefined {
    const { fields, grid } = this;
    const x = fields.x.get(entity);
    if (x === undefined) return undefined;
    const width = fields.width.get(entity) as number;
    const height = fields.height.get(entity) as number;
    const rotation = fields.rotation.get(entity) as number;
    const place = { x, y: fields.y.get(entity) as number };
    const matrix = axesOf(grid, layer.offset, place, rotation, kind === "tile" || kind === "text");
    let own = NOTHING;
    if (kind === "tile") own = hang(grid, this.art.tile(gid), width, height);
    else if (points) own = points.length > 1 ? around(pairs(points)) : own;
    else if (kind !== "point") own = width || height ? box(0, 0, width, height) : grown(own, MARKER / 2);
    return { entity, layer, kind, gid, points, shown, editable, place, rotation, matrix, box: own };
  }

  /** The figures of those entities that have one, and that `keep` accepts. */
  figures(entities: Iterable<Entity>, keep: (figure: Figure) => boolean = () => true): Figure[] {
    const figures: Figure[] = [];
    for (const e of entities) {
      const figure = this.figure(e);
      if (figure && keep(figure)) figures.push(figure);
    }
    return figures;
  }

  /** The objects that may reach into an area, and some that are only close to it. */
  near(area: Box): Entity[] {
    const { grid, art } = this;
    const layers = [...this.layers.values()].filter(({ kind, visible }) => kind === "objects" && visible);
    if (layers.length === 0) return [];
    const corners = layers.flatMap(({ offset }) => cornersOf(shifted(area, -offset.x, -offset.y)));
    const places = around(corners.map((corner) => grid.toPlace(corner)));
    // Between places and the plane, a length grows by no more than this.
    const ratio = grid.width / grid.height;
    const stretch = grid.layout.orientation === "isometric" ? Math.hypot(1, 1 / ratio) * Math.max(ratio, 1) : 1;
    // A tile's offset grows with its object.
    const overhang = art.sheets.reduce((most, sheet) => Math.max(most, overhangOf(sheet.tile(0))), 0);
    // An object of no size takes that of its tile, a cell or a marker.
    const sizeless = Math.max(art.reach, MARKER, Math.hypot(grid.width, grid.height));
    const reach = Math.hypot(this.#finder.reach, sizeless) * (1 + overhang);
    return this.#finder.find(grown(places, reach * stretch));
  }

  /** The objects that can be edited, and that are at least partly in an area. */
  editableIn(area: Box): Figure[] {
    return this.figures(this.near(area), (figure) => figure.editable && touches(figure, area));
  }

  /** Sorts figures, first drawn first. */
  inOrder(figures: Figure[]): Figure[] {
    const keyed = figures.map((figure) => ({
      figure,
      rank: figure.layer.rank,
      depth: figure.layer.topDown ? figure.matrix.ty : 0,
      index: this.world.indexOf(figure.entity) as number,
    }));
    keyed.sort((a, b) => a.rank - b.rank || a.depth - b.depth || a.index - b.index);
    return keyed.map(({ figure }) => figure);
  }

  /** The object that a click means. Shapes are see-through, so the smallest wins, down to the first tile. */
  pick(point: Point, tolerance: number): Figure | undefined {
    const exact = around([point]);
    const close = this.editableIn(grown(exact, tolerance));
    const hits = this.inOrder(close.filter((figure) => figure.kind !== "tile" || touches(figure, exact)));
    const size = (figure: Figure) => (figure.kind === "polyline" ? 0 : Math.abs(areaOf(figure.box)));
    let best: Figure | undefined;
    for (const figure of hits.reverse()) {
      if (!best || size(figure) < size(best)) best = figure;
      if (figure.kind === "tile") break;
    }
    return best ?? close[0];
  }

  /** The map's part of the plane. For an infinite map, that is where its tiles and objects are. */
  extent(): Box {
    const { grid, world } = this;
    if (!grid.layout.infinite && grid.layout.width * grid.layout.height > 0) return grid.boundsOf(grid.cells);
    const parts = Array.from(world.query(Chunk).entities(), (chunk) => cellsOfChunk(world, chunk))
      .filter((cells) => cells.left <= cells.right)
      .map((cells) => grid.boundsOf(cells));
    const figures = this.figures(world.query(Placement).entities());
    if (figures.length > 0) parts.push(boundsOfAll(figures));
    return parts.length > 0 ? around(parts.flatMap(cornersOf)) : grid.boundsOf(box(0, 0, 29, 19));
  }
}

const overhangOf = ({ offsetX, offsetY, width, height }: ReturnType<Art["tile"]>) =>
  Math.max(Math.abs(offsetX) / (width || 1), Math.abs(offsetY) / (height || 1));
