import * as ecs from "bitecs";
import { bitecsScene } from "../../bench/libraries/bitecs.ts";
import type { Kind, Value } from "./shapes.ts";
import type { Library } from "./verbs.ts";

type Columns = Record<string, number[]>;
type Type = { columns: Columns; load(e: number): Value; store(e: number, value: object): void };

const ARRAYS: Partial<Record<Kind, new (length: number) => unknown>> = {
  f32: Float32Array,
  f64: Float64Array,
  i32: Int32Array,
  u32: Uint32Array,
  i16: Int16Array,
  u8: Uint8Array,
};

/** A bitECS user names each field in the source, so the survey generates such source. */
function accessors(columns: Columns): Pick<Type, "load" | "store"> {
  const each = (spell: (name: string) => string) => Object.keys(columns).map(spell).join();
  const load = `(e) => ({ ${each((name) => `${name}: $.${name}[e]`)} })`;
  const store = `(e, value) => { ${each((name) => `$.${name}[e] = value.${name}`)} }`;
  return new Function("$", `return { load: ${load}, store: ${store} }`)(columns);
}

/** bitECS, with a typed array for each number field. */
export function bitecs(capacity: number): Library<Type> {
  bitecsScene(1);
  const world = ecs.createWorld();
  const Link = ecs.createRelation();
  return {
    define(_, fields) {
      const column = (kind: Kind) => new (ARRAYS[kind] ?? Array)(capacity) as number[];
      const columns = Object.fromEntries(Object.entries(fields).map(([name, kind]) => [name, column(kind)]));
      return { columns, ...accessors(columns) };
    },
    verbs({ A, B, also, excluded }) {
      const terms = [A, B, ...also, ...excluded.map((type) => ecs.Not(type))];
      const matches = () => ecs.query(world, terms);
      const [a, b, last] = [A.columns.n, B.columns.n, Object.values(A.columns).at(-1) as unknown[]];
      const attach = (e: number, type: Type, value?: object) => {
        ecs.addComponent(world, e, type);
        if (value) type.store(e, value);
      };
      const spawn = (first: Value, second: Value) => {
        const e = ecs.addEntity(world);
        attach(e, A, first);
        attach(e, B, second);
        return e;
      };
      const loop = () => {
        const all = matches();
        for (let i = 0; i < all.length; i++) a[all[i]] = b[all[i]] - a[all[i]];
      };
      return {
        spawn,
        spawnMany: (count, first, second) => Array.from({ length: count }, () => spawn(first, second)),
        despawn: (e) => ecs.removeEntity(world, e),
        despawnMany(entities) {
          for (const e of entities) ecs.removeEntity(world, e);
        },
        isAlive: (e) => ecs.entityExists(world, e),
        entities: () => ecs.getAllEntities(world),
        attach,
        detach: (e, type) => ecs.removeComponent(world, e, type),
        has: (e, type) => ecs.hasComponent(world, e, type),
        get: (e, type) => (ecs.hasComponent(world, e, type) ? type.load(e) : undefined),
        set: (e, type, value) => ecs.hasComponent(world, e, type) && type.store(e, value),
        getField: (e) => (ecs.hasComponent(world, e, A) ? last[e] : undefined),
        setField(e, value) {
          if (ecs.hasComponent(world, e, A)) last[e] = value;
        },
        componentsOf: (e) => ecs.getEntityComponents(world, e),
        count: () => matches().length,
        matches: () => matches().slice(),
        where(bound) {
          const [all, found] = [matches(), [] as number[]];
          for (let i = 0; i < all.length; i++) if (a[all[i]] < bound) found.push(all[i]);
          return found;
        },
        sum() {
          const all = matches();
          let sum = 0;
          for (let i = 0; i < all.length; i++) sum += a[all[i]];
          return sum;
        },
        batches: loop,
        kernel: loop,
        relate: (from, _, to) => ecs.addComponent(world, from, Link(to)),
        unrelate: (from, _, to) => ecs.removeComponent(world, from, Link(to)),
        related: (from, _, to) => ecs.hasComponent(world, from, Link(to)),
        targets: (from) => ecs.getRelationTargets(world, from, Link),
      };
    },
  };
}
