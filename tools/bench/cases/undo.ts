import { type RecordsDiff, reverseRecordsDiff } from "@tldraw/store";
import { enablePatches, type Patch } from "immer";
import { immerScene } from "../libraries/immer.ts";
import { plinthScene } from "../libraries/plinth.ts";
import { type Placed, tldrawScene } from "../libraries/tldraw.ts";
import type { Case } from "../page/case.ts";
import { rollbackTrial } from "../page/rollback.ts";

// Going back to the earlier state would also lose whatever was written outside the step, so undo needs patches.
function immer(n: number, chunk: number) {
  enablePatches();
  const scene = immerScene(n, chunk);
  let inverse: Patch[];
  return rollbackTrial(scene, {
    edit(entities, x) {
      [scene.state, , inverse] = scene.immer.produceWithPatches(scene.state, (draft) => {
        for (const e of entities) scene.set(draft, e, x);
      });
    },
    takeBack() {
      scene.state = scene.immer.applyPatches(scene.state, inverse);
    },
  });
}

export default {
  work: "100 scattered set calls as one step, then undo",
  target: 10,
  per: "op",
  async plinth(n) {
    const scene = await plinthScene(n);
    const { world, Position } = scene;
    return rollbackTrial(scene, {
      edit: (entities, x) =>
        world.transact("move", () => {
          for (const e of entities) world.set(e, Position, { x });
        }),
      takeBack: () => world.undo(),
    });
  },
  peers: {
    // One put of all the records is quicker than an update of each.
    tldraw(n) {
      const scene = tldrawScene(n);
      const { store } = scene;
      let step: RecordsDiff<Placed>;
      return rollbackTrial(scene, {
        edit(entities, x) {
          step = store.extractingChanges(() => store.put(entities.map((e) => ({ ...scene.position(e), x }))));
        },
        takeBack: () => store.applyDiff(reverseRecordsDiff(step), { runCallbacks: false }),
      });
    },
    immer: (n) => immer(n, n),
    "immer-chunked": (n) => immer(n, Math.ceil(Math.sqrt(n))),
  },
} satisfies Case;
