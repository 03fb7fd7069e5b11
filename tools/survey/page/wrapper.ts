import {
  type Component,
  component,
  createWorld,
  type Event,
  event,
  type FieldType,
  loadWorld,
  read,
  relation,
  type Snapshot,
  t,
  type World,
} from "plinth-ecs";
import { plinthScene } from "../../bench/libraries/plinth.ts";
import { type Kind, MOODS } from "./shapes.ts";
import { type Library, SHARED, type Verbs } from "./verbs.ts";

type Counter = Component<{ n: typeof t.f64 }>;

function fieldType(kind: Kind): FieldType {
  return kind === "enum" ? t.enum(...MOODS) : kind === "list" ? t.list(t.i32) : t[kind];
}

function sizeOf(made: World): number {
  const { size } = made;
  made.dispose();
  return size;
}

/** Plinth through its wrapper. */
export async function wrapper(): Promise<Library<Counter>> {
  await plinthScene(1);
  const world = await createWorld();
  return {
    define(name, kinds, kind) {
      const fields = Object.fromEntries(Object.entries(kinds).map(([field, kind]) => [field, fieldType(kind)]));
      return (kind ? { relation, event }[kind] : component)(name, fields) as unknown as Counter;
    },
    verbs({ A, B, also, excluded }, fields, Happened) {
      const query = world.query(A, read(B), ...(also.map((type) => read(type)) as [])).exclude(...excluded);
      const field = world.field(A, Object.keys(fields).at(-1) as "n");
      return {
        ...(Object.fromEntries(SHARED.map((name) => [name, world[name].bind(world)])) as unknown as Verbs<Counter>),
        spawn: (a, b) => world.spawn(A(a), B(b)),
        spawnMany: (count, a, b) => world.spawnMany(count, A(a), B(b)),
        getField: field.get,
        setField: field.set,
        read: world.cursor(Happened as unknown as Event).read,
        count: () => query.count(),
        matches: () => query.entities(),
        where: (bound) => query.where((a) => a.n.lt(bound)).entities(),
        sum: () => query.sum((a) => a.n),
        copies() {
          let sum = 0;
          for (const [, a] of query) sum += a.n;
          return sum;
        },
        each: () =>
          query.each((_, a, b) => {
            a.n = b.n - a.n;
          }),
        batches: () =>
          query.batches((count, { n: a }, { n: b }) => {
            for (let i = 0; i < count; i++) a[i] = b[i] - a[i];
          }),
        kernel: query.kernel((a, b) => {
          a.n = b.n.sub(a.n);
        }),
        pack: () => query.pack(),
        clearHistory: () => world.history.clear(),
        disposeSnapshot: (snapshot: Snapshot) => snapshot.dispose(),
        duplicate: (entities) => world.duplicate(entities),
        paste: (clip) => world.paste(clip),
        saveJson: () => JSON.stringify(world),
        fork: () => sizeOf(world.fork()),
        load: async (scene) => sizeOf(await loadWorld(scene)),
        loadJson: async (text) => sizeOf(await loadWorld(text)),
      };
    },
  };
}
