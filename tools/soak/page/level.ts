import { component, type Entity, event, relation, t, type World } from "plinth-ecs";

export const Seat = component("Seat", { index: t.u32 });
export const Local = component("Local", { x: t.f32, y: t.f32 });
export const Placed = component("Placed", { x: t.f32, y: t.f32 });
export const Label = component("Label", { text: t.string, tags: t.list(t.string) });
export const Route = component("Route", { watches: t.entity, stops: t.list(t.entity) });
export const Notes = component("Notes", { data: t.json });
export const Selected = component("Selected", {}, { save: false });
export const Spark = component("Spark", { born: t.u32, height: t.f32, text: t.string });
export const Wired = relation("Wired", { delay: t.f32, signal: t.string });
export const Hit = event("Hit", { target: t.entity, text: t.string });

const GROUPS = 500;

/** A world with a fixed number of seats, each taken by one object with strings, lists, an edge and a parent. */
export class Level {
  readonly #occupants: Float64Array;
  readonly #groups: Entity[];
  #state = 1;

  constructor(
    readonly world: World,
    seats: number,
  ) {
    this.#groups = world.spawnMany(GROUPS, Local);
    for (const group of this.#groups) world.setParent(group, null);
    this.#occupants = new Float64Array(seats);
    for (let seat = 0; seat < seats; seat++) this.#spawn(seat);
    for (const e of this.#occupants) this.connect(e);
    // Undo and restore bring earlier occupants back, and only a subscriber hears which.
    const seatOf = world.field(Seat, "index");
    world.subscribe((changes) => {
      for (const e of changes.attached(Seat)) this.#occupants[seatOf.get(e) as number] = e;
    });
  }

  /** A seeded random integer. */
  below(n: number): number {
    this.#state ^= this.#state << 13;
    this.#state ^= this.#state >>> 17;
    this.#state ^= this.#state << 5;
    return (this.#state >>> 0) % n;
  }

  anyObject(): Entity {
    return this.#occupants[this.below(this.#occupants.length)];
  }

  anyGroup(): Entity {
    return this.#groups[this.below(GROUPS)];
  }

  anyText(): string {
    return `object ${this.below(1e9)}${"·".repeat(this.below(12))}`;
  }

  #spawn(index: number): Entity {
    const e = this.world.spawn(
      Seat({ index }),
      Local({ x: this.below(10_000), y: this.below(10_000) }),
      Label({ text: this.anyText(), tags: [this.anyText(), "solid"] }),
    );
    this.world.setParent(e, this.anyGroup());
    this.#occupants[index] = e;
    return e;
  }

  /** Gives an object new references, and a new edge in place of its old one. */
  connect(e: Entity): void {
    const { world } = this;
    world.attach(e, Route, { watches: this.anyObject(), stops: [this.anyObject(), this.anyObject()] });
    for (const target of world.targets(e, Wired)) world.unrelate(e, Wired, target);
    world.relate(e, Wired, this.anyObject(), { delay: this.below(9), signal: this.anyText() });
  }

  /** Despawns any object, and spawns another in its seat. */
  replaceOne(): void {
    const seat = this.below(this.#occupants.length);
    this.world.despawn(this.#occupants[seat]);
    this.connect(this.#spawn(seat));
  }

  /** Throws unless a world, which is this level's or a copy, has exactly the occupants that the subscriber heard of. */
  check(world: World): void {
    const seatOf = world.field(Seat, "index");
    const wrong = this.#occupants.findIndex((e, seat) => seatOf.get(e) !== seat);
    if (wrong >= 0) throw new Error(`seat ${wrong} has lost its occupant`);
    const count = world.query(Seat).count();
    if (count !== this.#occupants.length) throw new Error(`${count} objects share ${this.#occupants.length} seats`);
  }
}
