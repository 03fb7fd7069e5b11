import { createChanged, createQuery } from "koota";
import { bitecsScene } from "../libraries/bitecs.ts";
import { kootaScene } from "../libraries/koota.ts";
import { plinthScene } from "../libraries/plinth.ts";
import { type Case, expectEqual, expectMembers, type Trial } from "../page/case.ts";
import { type Scene, shuffled } from "../page/data.ts";
import { rehearse } from "../page/shapes.ts";

const EDITS = 100;

/** Sets x on a different hundred scattered entities each time, then lists what changed since the last list. */
function editing<E>(scene: Scene<E>, set: (entity: E, x: number) => void, listChanges: () => Iterable<E>): Trial {
  const n = scene.entities.length;
  const order = shuffled(n).map((i) => scene.entities[i]);
  let first = 0;
  let x = 0;
  let changes = listChanges();
  return {
    run() {
      first = (first + EDITS) % n;
      x--;
      for (let i = 0; i < EDITS; i++) set(order[(first + i) % n], x);
      changes = listChanges();
    },
    check(runs) {
      const edited = Array.from({ length: Math.min(EDITS, n) }, (_, i) => order[(first + i) % n]);
      expectMembers("the changes", changes, edited);
      for (const e of edited) expectEqual("an edited x", scene.position(e)?.x, -runs);
    },
  };
}

export default {
  work: "100 set calls, then list what changed",
  target: 3,
  per: "op",
  async plinth(n) {
    const scene = await plinthScene(n);
    const { world, Position } = scene;
    let seen = world.version(Position);
    return editing(
      scene,
      (e, x) => world.set(e, Position, { x }),
      () => {
        const changes = world.changedSince(Position, seen);
        seen = world.version(Position);
        return changes;
      },
    );
  },
  peers: {
    koota(n) {
      const scene = kootaScene(n);
      const { world, Position } = scene;
      // Tracking taxes koota's other calls, so only this case turns it on.
      const Changed = createChanged();
      rehearse(scene.others, ({ world, type, value, residents }) => {
        for (const e of residents) e.set(type, value);
        world.query(Changed(type));
      });
      const changed = createQuery(Changed(Position));
      return editing(
        scene,
        (e, x) => e.set(Position, { x }),
        () => world.query(changed),
      );
    },
  },
  uncounted: {
    // bitecs tracks nothing: its user keeps a set by hand.
    bitecs(n) {
      const scene = bitecsScene(n);
      const dirty = new Set<number>();
      return editing(
        scene,
        (e, x) => {
          scene.Position.x[e] = x;
          dirty.add(e);
        },
        () => {
          const changes = [...dirty];
          dirty.clear();
          return changes;
        },
      );
    },
  },
} satisfies Case;
