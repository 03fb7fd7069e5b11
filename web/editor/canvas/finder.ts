import type { Changes, Entity, World } from "plinth-ecs";
import { Placement, Shape } from "plinth-ecs/tiled";
import type { ObjectFields } from "./fields.ts";
import { pairs } from "./figure.ts";
import { type Box, holds } from "./geometry.ts";

/** The most objects that count as large. */
const MOST_LARGE = 100;
const LEAST_REACH = 16;

/** Finds objects by their places alone, which is one quick query. The few large ones are found wherever they are. */
export class Finder {
  /** No object but a large one has a corner or a point further than this from its place. */
  reach = LEAST_REACH;
  /** How far each large object reaches. */
  readonly #large = new Map<Entity, number>();
  readonly #world: World;
  readonly #fields: ObjectFields;

  constructor(world: World, fields: ObjectFields) {
    this.#fields = fields;
    this.#world = world;
    this.#measure(world.query(Placement).entities());
  }

  follow(changes: Changes): void {
    for (const e of changes.detached(Placement)) this.#large.delete(e);
    for (const list of [changes.attached(Placement), changes.attached(Shape), changes.changed(Shape)])
      this.#measure(list);
    // Most changes are moves, which need no look at the shape.
    const { width, height } = this.#fields;
    const isLarge = (e: Entity) => (width.get(e) ?? 0) ** 2 + (height.get(e) ?? 0) ** 2 > this.reach ** 2;
    this.#measure(changes.changed(Placement).filter(isLarge));
  }

  /** The objects whose places are in a box, and the large ones. */
  find(places: Box): Entity[] {
    const { left, top, right, bottom } = places;
    const inside = this.#world.query(Placement).where(({ x, y }) => x.between(left, right).and(y.between(top, bottom)));
    const others = [...this.#large.keys()].filter((e) => {
      const place = this.#world.get(e, Placement);
      return place && !holds(places, place.x, place.y);
    });
    return others.concat(inside.entities());
  }

  #measure(entities: Iterable<Entity>): void {
    const { width, height, kind, points } = this.#fields;
    for (const e of entities) {
      let reach = Math.hypot(width.get(e) ?? 0, height.get(e) ?? 0);
      if (kind.get(e)?.startsWith("poly")) {
        for (const { x, y } of pairs(points.get(e) as Float64Array)) reach = Math.max(reach, Math.hypot(x, y));
      }
      if (reach > this.reach) this.#large.set(e, reach);
      else this.#large.delete(e);
      while (this.#large.size > MOST_LARGE) this.#widen();
    }
  }

  #widen(): void {
    this.reach *= 1.5;
    for (const [e, reach] of this.#large) if (reach <= this.reach) this.#large.delete(e);
  }
}
