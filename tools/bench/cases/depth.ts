import { addComponent, createRelation, Hierarchy, query } from "bitecs";
import { bitecsScene } from "../libraries/bitecs.ts";
import { plinthScene } from "../libraries/plinth.ts";
import { type Case, expectEqual, expectMembers, type Trial } from "../page/case.ts";
import type { Scene } from "../page/data.ts";
import { branchCount, parentOf } from "../page/tree.ts";

/** Moves the last leaf between the root and the deepest branch, and lists every entity in order. */
function ordering<E>(scene: Scene<E>, setParent: (child: E, parent: E) => void, list: () => ArrayLike<E>): Trial {
  const entities = Array.from(scene.entities);
  const n = entities.length;
  const parents = entities.map((_, i) => parentOf(i));
  for (let i = 1; i < n; i++) setParent(entities[i], entities[parents[i]]);
  let order = list();
  return {
    run() {
      parents[n - 1] = parents[n - 1] === 0 ? branchCount(n) - 1 : 0;
      setParent(entities[n - 1], entities[parents[n - 1]]);
      order = list();
    },
    check() {
      const listed = Array.from(order);
      expectMembers("the order", listed, entities);
      const places = new Map(listed.map((e, place) => [e, place]));
      const placeOf = (node: number) => places.get(entities[node]) as number;
      const early = parents.filter((parent, i) => i > 0 && placeOf(i) < placeOf(parent));
      expectEqual("the number listed before their parents", early.length, 0);
    },
  };
}

export default {
  work: "move one node, list all with parents first",
  target: 2,
  size: 10_000,
  per: "entity",
  async plinth(n) {
    const scene = await plinthScene(n);
    const { world, entities } = scene;
    return ordering(
      scene,
      (child, parent) => world.setParent(child, parent),
      () => world.depthOrder(entities),
    );
  },
  peers: {
    bitecs(n) {
      const scene = bitecsScene(n);
      const { world, Position } = scene;
      const ChildOf = createRelation({ exclusive: true });
      return ordering(
        scene,
        (child, parent) => addComponent(world, child, ChildOf(parent)),
        () => query(world, [Position, Hierarchy(ChildOf)]),
      );
    },
  },
} satisfies Case;
