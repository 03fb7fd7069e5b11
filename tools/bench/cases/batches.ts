import { plinthScene } from "../libraries/plinth.ts";
import type { Case } from "../page/case.ts";
import { DT, expectMoved } from "../page/data.ts";
import move from "./move.ts";

type Points = Record<"x" | "y", { [row: number]: number }>;

export default {
  work: "Position += Velocity × dt, by the user's loop over typed arrays",
  target: 1,
  per: "entity",
  async plinth(n) {
    const scene = await plinthScene(n);
    const move = (count: number, { x, y }: Points, { x: vx, y: vy }: Points) => {
      for (let i = 0; i < count; i++) {
        x[i] += vx[i] * DT;
        y[i] += vy[i] * DT;
      }
    };
    return { run: () => scene.moving.batches(move), check: (runs) => expectMoved(scene, runs) };
  },
  peers: move.peers,
} satisfies Case;
