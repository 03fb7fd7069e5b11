import { expectEqual } from "./case.ts";

/** A Position or a Velocity. */
export interface Point {
  x: number;
  y: number;
}

/** The time step. It is a power of two and the data are small integers, so f32 and f64 give the same exact answers. */
export const DT = 1 / 64;

/** No trial runs more often than this, which keeps positions exact in an f32. */
export const MAX_RUNS = 2 ** 21;

/** A seeded generator of integers below a bound, so that every entrant gets the same data. */
function random(seed: number): (bound: number) => number {
  let state = seed;
  return (bound) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * bound);
  };
}

/** The starting values of `n` entities, on a grid over a square of side 1,000. */
export function startingValues(n: number): Record<"x" | "y" | "vx" | "vy", Float32Array> {
  const below = random(1);
  const side = Math.ceil(Math.sqrt(n));
  const place = (cell: number) => Math.floor((cell * 1000) / side);
  const speed = () => (below(2) ? 1 : -1) * (1 + below(3));
  const column = (value: (index: number) => number) => new Float32Array(n).map((_, i) => value(i));
  return {
    x: column((i) => place(i % side)),
    y: column((i) => place(Math.floor(i / side))),
    vx: column(speed),
    vy: column(speed),
  };
}

/** The integers below `n`, shuffled. */
export function shuffled(n: number): number[] {
  const below = random(2);
  const order = Array.from({ length: n }, (_, i) => i);
  for (let i = n - 1; i > 0; i--) {
    const j = below(i + 1);
    [order[i], order[j]] = [order[j], order[i]];
  }
  return order;
}

/** Which entities have a Velocity: every one, none, or a shuffled half, attached in that order. */
export type Movers = "all" | "none" | "half";

/** The entities, by index, that get their Velocity after all have been spawned. */
export function lateMovers(n: number, movers: Movers): number[] {
  return movers === "half" ? shuffled(n).slice(0, n >> 1) : [];
}

/** A library's world, filled with `startingValues`. */
export interface Scene<Entity = unknown> {
  /** In the order of the starting values. */
  entities: ArrayLike<Entity>;
  position(entity: Entity): Point | undefined;
  velocity(entity: Entity): Point | undefined;
}

/** Throws unless every entity has the point that `expected` gives for its index. */
export function expectPoints<Entity>(
  scene: Scene<Entity>,
  component: "position" | "velocity",
  expected: (index: number) => Point | undefined,
): void {
  for (let i = 0; i < scene.entities.length; i++) {
    const actual = scene[component](scene.entities[i]);
    const point = expected(i);
    expectEqual(`an entity's ${component}.x`, actual?.x, point?.x);
    expectEqual(`an entity's ${component}.y`, actual?.y, point?.y);
  }
}

/** Throws unless the movers have each taken `steps` steps of `DT`, and the others none. */
export function expectMoved<Entity>(scene: Scene<Entity>, steps: number, movers: Movers = "all"): void {
  const n = scene.entities.length;
  const { x, y, vx, vy } = startingValues(n);
  const late = new Set(lateMovers(n, movers));
  expectPoints(scene, "position", (i) => {
    const time = movers === "all" || late.has(i) ? steps * DT : 0;
    return { x: x[i] + vx[i] * time, y: y[i] + vy[i] * time };
  });
}

/** Throws unless every entity has its starting Position and Velocity. */
export function expectStartingValues<Entity>(scene: Scene<Entity>): void {
  const { vx, vy } = startingValues(scene.entities.length);
  expectMoved(scene, 0);
  expectPoints(scene, "velocity", (i) => ({ x: vx[i], y: vy[i] }));
}
