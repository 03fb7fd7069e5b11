import { createQuery, createWorld, type Entity, Not, relation, type Trait, trait } from "koota";
import { kootaScene } from "../../bench/libraries/koota.ts";
import type { Kind } from "./shapes.ts";
import type { Library } from "./verbs.ts";

type Counter = Trait<{ n: number }>;

const DEFAULTS: Partial<Record<Kind, boolean | string | null | (() => number[])>> = {
  bool: false,
  enum: "",
  string: "",
  entity: null,
  list: () => [],
};

/** koota, with an array for each field. */
export function koota(): Library<Counter> {
  kootaScene(1);
  const world = createWorld();
  const Link = relation();
  return {
    define: (_, fields) =>
      trait(
        Object.fromEntries(Object.entries(fields).map(([name, kind]) => [name, kind in DEFAULTS ? DEFAULTS[kind] : 0])),
      ) as unknown as Counter,
    verbs({ A, B, also, excluded }) {
      const query = createQuery(A, B, ...([...also, ...excluded.map((type) => Not(type))] as []));
      const loop = () =>
        world.query(query).useStores(([{ n: a }, { n: b }], all) => {
          for (let i = 0; i < all.length; i++) {
            const e = all[i].id();
            a[e] = b[e] - a[e];
          }
        });
      return {
        spawn: (a, b) => world.spawn(A(a), B(b)),
        despawn: (e: Entity) => e.destroy(),
        isAlive: (e: Entity) => e.isAlive(),
        attach: (e: Entity, type, value) => e.add(value ? type(value) : type),
        detach: (e: Entity, type) => e.remove(type),
        has: (e: Entity, type) => e.has(type),
        get: (e: Entity, type) => e.get(type),
        set: (e: Entity, type, value) => e.set(type, value),
        matches: () => world.query(query),
        count: () => world.query(query).length,
        copies() {
          let sum = 0;
          world.query(query).readEach(([a]) => {
            sum += a.n;
          });
          return sum;
        },
        each: () =>
          world.query(query).updateEach(([a, b]) => {
            a.n = b.n - a.n;
          }),
        batches: loop,
        kernel: loop,
        relate: (from: Entity, _, to: Entity) => from.add(Link(to)),
        unrelate: (from: Entity, _, to: Entity) => from.remove(Link(to)),
        related: (from: Entity, _, to: Entity) => from.has(Link(to)),
        targets: (from: Entity) => from.targetsFor(Link),
        sources: (to: Entity) => world.query(Link(to)),
      };
    },
  };
}
