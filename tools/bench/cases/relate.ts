import { addComponent, createRelation, query, removeComponent } from "bitecs";
import { relation as kootaRelation } from "koota";
import { relation } from "plinth-ecs";
import { bitecsScene } from "../libraries/bitecs.ts";
import { kootaScene } from "../libraries/koota.ts";
import { plinthScene } from "../libraries/plinth.ts";
import { type Case, expectEqual, expectMembers, type Trial } from "../page/case.ts";
import type { Scene } from "../page/data.ts";
import { branchCount, childrenOf, parentOf } from "../page/tree.ts";

interface Relating<E> {
  relate(source: E, target: E): void;
  sources(target: E): ArrayLike<E>;
  unrelate(source: E, target: E): void;
}

/** Relates every entity to its parent in the tree, lists the sources of every parent, and removes the edges. */
function relating<E>({ entities }: Scene<E>, { relate, sources, unrelate }: Relating<E>): Trial {
  const n = entities.length;
  const branches = branchCount(n);
  const relateAll = () => {
    for (let i = 1; i < n; i++) relate(entities[i], entities[parentOf(i)]);
  };
  return {
    run() {
      relateAll();
      let listed = 0;
      for (let i = 0; i < branches; i++) listed += sources(entities[i]).length;
      expectEqual("the number of sources", listed, n - 1);
      for (let i = 1; i < n; i++) unrelate(entities[i], entities[parentOf(i)]);
    },
    check() {
      for (let i = 0; i < branches; i++) expectEqual("the sources left", sources(entities[i]).length, 0);
      relateAll();
      for (let i = 0; i < branches; i++) {
        const children = childrenOf(i, n).map((child) => entities[child]);
        expectMembers("the sources", Array.from(sources(entities[i])), children);
      }
    },
  };
}

// Each relation is exclusive, which is how the peers store one target for an entity.
export default {
  work: "relate in an 8-way tree, list sources, unrelate",
  target: 2,
  size: 10_000,
  per: "entity",
  async plinth(n) {
    const scene = await plinthScene(n);
    const { world } = scene;
    const ChildOf = relation("ChildOf", {}, { exclusive: true });
    return relating(scene, {
      relate: (source, target) => world.relate(source, ChildOf, target),
      sources: (target) => world.sources(target, ChildOf),
      unrelate: (source, target) => world.unrelate(source, ChildOf, target),
    });
  },
  peers: {
    koota(n) {
      const scene = kootaScene(n);
      const ChildOf = kootaRelation({ exclusive: true });
      return relating(scene, {
        relate: (source, target) => source.add(ChildOf(target)),
        sources: (target) => scene.world.query(ChildOf(target)),
        unrelate: (source, target) => source.remove(ChildOf(target)),
      });
    },
    bitecs(n) {
      const scene = bitecsScene(n);
      const { world } = scene;
      const ChildOf = createRelation({ exclusive: true });
      return relating(scene, {
        relate: (source, target) => addComponent(world, source, ChildOf(target)),
        sources: (target) => query(world, [ChildOf(target)]),
        unrelate: (source, target) => removeComponent(world, source, ChildOf(target)),
      });
    },
  },
} satisfies Case;
