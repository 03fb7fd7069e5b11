import { query } from "bitecs";
import { createQuery, type Entity } from "koota";
import { bitecsScene } from "../libraries/bitecs.ts";
import { kootaScene } from "../libraries/koota.ts";
import { plinthScene } from "../libraries/plinth.ts";
import { type Case, expectMembers, type Trial } from "../page/case.ts";
import { startingValues } from "../page/data.ts";

type Select<E> = (left: number, top: number, right: number, bottom: number) => Iterable<E>;

/** Selects with a box that covers a hundredth of the scene, and is somewhere else each time. */
function selecting<E>(entities: ArrayLike<E>, select: Select<E>): Trial {
  let left = 0;
  let top = 0;
  let selected: Iterable<E> = [];
  return {
    run() {
      left = (left + 37) % 900;
      top = (top + 91) % 900;
      selected = select(left, top, left + 99, top + 99);
    },
    check() {
      const { x, y } = startingValues(entities.length);
      const inside = (_: E, i: number) => x[i] >= left && x[i] <= left + 99 && y[i] >= top && y[i] <= top + 99;
      expectMembers("the selection", selected, Array.from(entities).filter(inside));
    },
  };
}

export default {
  work: "build a query for a box, and list the entities inside",
  target: 4,
  per: "entity",
  async plinth(n) {
    const { world, entities, Position } = await plinthScene(n);
    return selecting(entities, (left, top, right, bottom) =>
      world
        .query(Position)
        .where((p) => p.x.between(left, right).and(p.y.between(top, bottom)))
        .entities(),
    );
  },
  peers: {
    bitecs(n) {
      const { world, entities, Position } = bitecsScene(n);
      const { x, y } = Position;
      return selecting(entities, (left, top, right, bottom) => {
        const all = query(world, [Position]);
        const inside: number[] = [];
        for (let i = 0, count = all.length; i < count; i++) {
          const e = all[i];
          if (x[e] >= left && x[e] <= right && y[e] >= top && y[e] <= bottom) inside.push(e);
        }
        return inside;
      });
    },
    koota(n) {
      const { world, entities, Position } = kootaScene(n);
      const placed = createQuery(Position);
      return selecting(entities, (left, top, right, bottom) => {
        const inside: Entity[] = [];
        world.query(placed).useStores(([{ x, y }], all) => {
          for (let i = 0, count = all.length; i < count; i++) {
            const e = all[i].id();
            if (x[e] >= left && x[e] <= right && y[e] >= top && y[e] <= bottom) inside.push(all[i]);
          }
        });
        return inside;
      });
    },
  },
} satisfies Case;
