import { immerScene } from "../libraries/immer.ts";
import { plinthScene } from "../libraries/plinth.ts";
import type { Case } from "../page/case.ts";
import { rollbackTrial } from "../page/rollback.ts";

function immer(n: number, chunk: number) {
  const scene = immerScene(n, chunk);
  const before = scene.state;
  return rollbackTrial(scene, {
    edit(entities, x) {
      scene.state = scene.immer.produce(scene.state, (draft) => {
        for (const e of entities) scene.set(draft, e, x);
      });
    },
    takeBack() {
      scene.state = before;
    },
  });
}

export default {
  work: "100 scattered set calls, snapshot, restore the one before",
  target: 2,
  per: "op",
  async plinth(n) {
    const scene = await plinthScene(n);
    const { world, Position } = scene;
    const before = world.snapshot();
    let after = world.snapshot();
    return rollbackTrial(scene, {
      edit(entities, x) {
        for (const e of entities) world.set(e, Position, { x });
        after.dispose();
        after = world.snapshot();
      },
      takeBack: () => world.restore(before),
    });
  },
  peers: {
    immer: (n) => immer(n, n),
    "immer-chunked": (n) => immer(n, Math.ceil(Math.sqrt(n))),
  },
} satisfies Case;
