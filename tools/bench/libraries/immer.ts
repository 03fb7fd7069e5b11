import { Immer } from "immer";
import { type Point, type Scene, startingValues } from "../page/data.ts";
import { filled, rehearse, several, shapes } from "../page/shapes.ts";

/** Positions in chunks. An edit copies its chunk: small ones copy less, and large ones need fewer drafts. */
type State = Point[][];

/**
 * An immutable state of `n` entities, which are indices, in chunks of `size`.
 * As immer's advice on performance has it, nothing is frozen, and an edit drafts as little as it can:
 * it reads the plain state, and assigns a whole point.
 */
export function immerScene(n: number, size: number) {
  const immer = new Immer({ autoFreeze: false, useStrictIteration: false });
  rehearse(
    shapes.map((shape) => ({ shape, state: [several(() => filled(shape, 1))] })),
    ({ shape, state }) =>
      immer.produce(state, ([chunk]) => {
        for (let i = 0; i < chunk.length; i++) chunk[i] = filled(shape, 2);
      }),
  );
  const { x, y, vx, vy } = startingValues(n);
  const state: State = Array.from({ length: Math.ceil(n / size) }, (_, chunk) =>
    Array.from(x.subarray(chunk * size, (chunk + 1) * size), (x, i) => ({ x, y: y[chunk * size + i] })),
  );
  const scene = {
    immer,
    state,
    entities: Array.from(x, (_, i) => i),
    position: (e: number): Point => scene.state[(e / size) | 0][e % size],
    velocity: (e: number) => ({ x: vx[e], y: vy[e] }),
    /** Sets x in a draft of `state`. */
    set(draft: State, e: number, x: number) {
      draft[(e / size) | 0][e % size] = { x, y: scene.position(e).y };
    },
  };
  return scene satisfies Scene<number>;
}
