// The table of operations. Each leaves the world with the entities and components that it found.
import { expectEqual } from "../../bench/page/case.ts";
import { CALLS, MIRROR, type Scene } from "./scene.ts";
import { RANGE, type Value } from "./shapes.ts";
import type { Verbs } from "./verbs.ts";

/** One run of an operation, made ready. Only `run` is timed. */
export interface Run<Answer = unknown> {
  run(): Answer | Promise<Answer>;
  /** Checks the answer, and tidies up. */
  after(answer: Answer): void;
}

/** A row of the table. */
export interface Operation {
  /** What a run's time is divided by: `CALLS` single calls, the world's entities, or nothing. */
  per: "call" | "entity" | "run";
  prepare(scene: Scene): Run;
  /** The verb that a library needs, if it is not the operation's name. */
  verb?: keyof Verbs;
  /** Whether it changes the world, and so is also timed inside a step with a subscriber. */
  writes?: boolean;
  /** Whether A's fields have no bearing on it, so that the shapes that differ only in those pass it over. */
  structural?: boolean;
}

type Traits = Omit<Operation, "per" | "prepare">;
const row =
  (per: Operation["per"]) =>
  <Answer>(prepare: (scene: Scene) => Run<Answer>, traits?: Traits): Operation => ({ per, prepare, ...traits });
const [perCall, perEntity, perRun] = [row("call"), row("entity"), row("run")];
const [writes, structural] = [true, true];

const spell = (value: unknown) =>
  JSON.stringify(value, (_, part) => (part instanceof Int32Array ? Array.from(part) : part));
const nOf = (s: Scene, e: number) => (s.do.get(e, s.A) as Value).n;
const expectValues = (s: Scene, picked: number[], expected: (i: number) => unknown) => {
  for (const i of [0, CALLS - 1]) expectEqual("a value", spell(s.do.get(picked[i], s.A)), spell(expected(i)));
};

let turn = 0;

/** Values for a run of calls, other than those of the run before. */
function fresh(s: Scene): Value[] {
  turn++;
  return Array.from({ length: CALLS }, (_, i) => s.values[(turn + i) % RANGE]);
}

/** The usual small edit: a new value of A for some scattered entities. */
function edit(s: Scene, picked = s.pick()): number[] {
  for (const e of picked) s.do.set(e, s.A, s.values[(nOf(s, e) + 1) % RANGE]);
  return picked;
}

/** A run of calls that read, each of which must say yes. */
function asking(picked: number[], ask: (e: number, i: number) => unknown, tidy?: () => void): Run<number> {
  return {
    run() {
      let count = 0;
      for (let i = 0; i < CALLS; i++) if (ask(picked[i], i)) count++;
      return count;
    },
    after(count) {
      expectEqual("the number of right answers", count, CALLS);
      tidy?.();
    },
  };
}

/** A run of calls that write. */
function calling(picked: number[], call: (e: number, i: number) => unknown, after: () => void): Run<void> {
  return {
    run() {
      for (let i = 0; i < CALLS; i++) call(picked[i], i);
    },
    after,
  };
}

function answering<Answer>(run: () => Answer | Promise<Answer>, expected: Answer, tidy?: () => void): Run<Answer> {
  return {
    run,
    after(answer) {
      expectEqual("the answer", answer, expected);
      tidy?.();
    },
  };
}

const expectCount = (s: Scene) => expectEqual("the number of matches", s.do.count(), s.matching.length);

function removing(s: Scene, make: () => ArrayLike<number> & Iterable<number>, count: number) {
  return {
    run: make,
    after(made: ReturnType<typeof make>) {
      expectEqual("the number made", made.length, count);
      expectEqual("the last one's B", spell(s.do.get(made[count - 1], s.B)), spell(MIRROR));
      if (s.do.despawnMany) s.do.despawnMany(made);
      else for (const e of made) s.do.despawn(e);
      expectCount(s);
    },
  };
}

function looping(verb: "each" | "batches" | "kernel"): Operation {
  return perEntity(
    (s) => {
      const e = s.matching[turn++ % s.matching.length];
      const before = nOf(s, e);
      return { run: s.do[verb], after: () => expectEqual("n", nOf(s, e), MIRROR.n - before) };
    },
    { writes },
  );
}

// Making these takes long, so one serves all runs: the `n` of every match, and the scene as text.
let counters: number[] | undefined;
let json: string | undefined;
const countersOf = (s: Scene) => {
  counters ??= s.matching.map((e) => nOf(s, e));
  return counters;
};
const sumOf = (s: Scene) => countersOf(s).reduce((sum, n) => sum + n, 0);

/** Relates each picked entity to one of a few others. */
function linked(s: Scene, relateNow = true) {
  const [picked, values] = [s.pick(), fresh(s)];
  const to = (i: number) => s.entities[i >> 3];
  const relate = (e: number, i: number) => s.do.relate(e, s.Link, to(i), values[i]);
  const unrelate = (e: number, i: number) => s.do.unrelate(e, s.Link, to(i));
  const expect = (related: boolean) => expectEqual("an edge", s.do.related(picked[0], s.Link, to(0)), related);
  if (relateNow) picked.forEach(relate);
  const tidy = () => {
    expect(true);
    picked.forEach(unrelate);
  };
  return { picked, to, relate, unrelate, expect, tidy };
}

function askingEdges(ask: (s: Scene, from: number, to: number) => unknown, traits: Traits = { structural }) {
  return perCall((s) => {
    const { picked, to, tidy } = linked(s);
    return asking(picked, (e, i) => ask(s, e, to(i)), tidy);
  }, traits);
}

/** Makes the entities an 8-way tree, once, and gives some of its leaves with their parents. */
function leaves(s: Scene) {
  const { entities } = s;
  const parentAt = (i: number) => entities[(i - 1) >> 3];
  if (s.do.parentOf(entities[1]) === null)
    for (let i = 1; i < entities.length; i++) s.do.setParent(entities[i], parentAt(i));
  const half = entities.length >> 1;
  const places = Array.from({ length: CALLS }, () => half + ((turn++ * 7919) % half));
  return { picked: places.map((i) => entities[i]), parents: places.map(parentAt) };
}

function askingTree(ask: (s: Scene, leaf: number, parent: number) => unknown) {
  return perCall(
    (s) => {
      const { picked, parents } = leaves(s);
      return asking(picked, (e, i) => ask(s, e, parents[i]));
    },
    { structural },
  );
}

/** Takes a snapshot, edits, and gives a run that ends by freeing the snapshot. */
function sinceSnapshot<Answer>(make: (s: Scene, snapshot: unknown, undone: () => boolean) => Run<Answer>) {
  return perRun((s) => {
    const [snapshot, picked] = [s.do.snapshot(), s.pick()];
    const before = nOf(s, picked[0]);
    edit(s, picked);
    const { run, after } = make(s, snapshot, () => nOf(s, picked[0]) === before);
    return {
      run,
      after(answer: Answer) {
        after(answer);
        s.do.disposeSnapshot(snapshot);
      },
    };
  });
}

/** The operations, in the order that they run. Those that reorder rows or add a tree come last. */
export const operations: Record<string, Operation> = {
  count: perRun((s) => answering(s.do.count, s.matching.length), { structural }),
  matches: perEntity((s) => answering(() => s.do.matches().length, s.matching.length), { structural }),
  entities: perEntity((s) => answering(() => s.do.entities().length, s.entities.length), { structural }),
  where: perEntity((s) => answering(() => s.do.where(10).length, countersOf(s).filter((n) => n < 10).length)),
  sum: perEntity((s) => answering(s.do.sum, sumOf(s))),
  copies: perEntity((s) => answering(s.do.copies, sumOf(s))),
  each: looping("each"),
  batches: looping("batches"),
  kernel: looping("kernel"),

  isAlive: perCall((s) => asking(s.pick(), (e) => s.do.isAlive(e)), { structural }),
  has: perCall((s) => asking(s.pick(), (e) => s.do.has(e, s.A)), { structural }),
  get: perCall((s) => asking(s.pick(), (e) => nOf(s, e) < RANGE)),
  getField: perCall((s) => asking(s.pick(), (e) => s.do.getField(e) !== undefined)),
  isEnabled: perCall((s) => asking(s.pick(), (e) => s.do.isEnabled(e, s.A)), { structural }),
  version: perCall((s) => asking(s.pick(), () => s.do.version(s.A) > 0), { structural }),
  componentsOf: perCall((s) => asking(s.pick(), (e) => s.do.componentsOf(e).length >= 2)),
  types: perRun((s) => answering(() => s.do.types().length >= 2, true)),
  set: perCall(
    (s) => {
      const [picked, values] = [s.pick(), fresh(s)];
      const check = () => expectValues(s, picked, (i) => values[i]);
      return calling(picked, (e, i) => s.do.set(e, s.A, values[i]), check);
    },
    { writes },
  ),
  setField: perCall(
    (s) => {
      const [picked, values] = [s.pick(), fresh(s).map((value) => Object.values(value).at(-1))];
      const check = () => expectEqual("the field", spell(s.do.getField(picked[0])), spell(values[0]));
      return calling(picked, (e, i) => s.do.setField(e, values[i]), check);
    },
    { writes },
  ),
  changedSince: perRun((s) => {
    const version = s.do.version(s.A);
    edit(s);
    return answering(() => s.do.changedSince(s.A, version).length, CALLS);
  }),
  send: perCall((s) => {
    const values = fresh(s);
    const check = () => {
      expectEqual("the number of events", s.do.read().length, CALLS);
      s.do.advance();
    };
    return calling(s.entities, (_, i) => s.do.send(s.Happened, values[i]), check);
  }),
  read: perCall((s) => {
    for (const value of fresh(s)) s.do.send(s.Happened, value);
    return answering(() => s.do.read().length, CALLS, s.do.advance);
  }),

  undo: perRun((s) => {
    s.do.transact("Edit", () => edit(s));
    return answering(s.do.undo, true, s.do.clearHistory);
  }),
  redo: perRun((s) => {
    s.do.transact("Edit", () => edit(s));
    s.do.undo();
    return answering(s.do.redo, true, s.do.clearHistory);
  }),
  undoKernel: perEntity(
    (s) => {
      s.do.transact("Mirror", s.do.kernel);
      return answering(s.do.undo, true, s.do.clearHistory);
    },
    { verb: "undo" },
  ),
  snapshot: sinceSnapshot((s) => ({ run: s.do.snapshot, after: s.do.disposeSnapshot })),
  restore: sinceSnapshot((s, snapshot, undone) => ({
    run: () => s.do.restore(snapshot),
    after: () => expectEqual("whether it was restored", undone(), true),
  })),
  diff: sinceSnapshot((s, snapshot) => answering(() => s.do.diff(snapshot).length > CALLS, true)),
  apply: sinceSnapshot((s, snapshot, undone) => {
    const patch = s.do.diff(snapshot);
    s.do.restore(snapshot);
    return { run: () => s.do.apply(patch), after: () => expectEqual("whether it was applied", undone(), false) };
  }),
  fork: perEntity((s) => answering(s.do.fork, s.entities.length)),
  save: perEntity((s) => answering(() => s.do.save().length > s.entities.length, true)),
  load: perEntity((s) => answering(s.do.load.bind(null, s.do.save()), s.entities.length)),
  saveJson: perEntity((s) => answering(() => s.do.saveJson().length > s.entities.length, true)),
  loadJson: perEntity((s) => {
    json ??= s.do.saveJson();
    return answering(s.do.loadJson.bind(null, json), s.entities.length);
  }),

  spawn: perCall(
    (s) => {
      const values = fresh(s);
      return removing(s, () => values.map((value) => s.do.spawn(value, MIRROR)), CALLS);
    },
    { writes },
  ),
  despawn: perCall(
    (s) => {
      const made = fresh(s).map((value) => s.do.spawn(value, MIRROR));
      return calling(made, (e) => s.do.despawn(e), expectCount.bind(null, s));
    },
    { writes },
  ),
  spawnMany: perEntity(
    (s) => removing(s, () => s.do.spawnMany(s.entities.length, s.values[1], MIRROR), s.entities.length),
    { writes },
  ),
  despawnMany: perEntity(
    (s) => {
      const made = s.do.spawnMany(s.entities.length, s.values[1], MIRROR);
      return { run: () => s.do.despawnMany(made), after: () => expectCount(s) };
    },
    { writes },
  ),
  duplicate: perCall((s) => removing(s, s.do.duplicate.bind(null, s.pick()), CALLS), { writes }),
  copy: perCall((s) => {
    const picked = s.pick();
    return answering(() => s.do.copy(picked).length > CALLS, true);
  }),
  paste: perCall((s) => removing(s, s.do.paste.bind(null, s.do.copy(s.pick())), CALLS), { writes }),
  attach: perCall(
    (s) => {
      const [picked, values] = [s.pick(), fresh(s)];
      for (const e of picked) s.do.detach(e, s.A);
      const check = () => {
        expectValues(s, picked, (i) => values[i]);
        expectCount(s);
      };
      return calling(picked, (e, i) => s.do.attach(e, s.A, values[i]), check);
    },
    { writes },
  ),
  detach: perCall(
    (s) => {
      const picked = s.pick();
      const check = () => {
        expectValues(s, picked, () => undefined);
        for (const e of picked) s.do.attach(e, s.A, s.values[1]);
        expectCount(s);
      };
      return calling(picked, (e) => s.do.detach(e, s.A), check);
    },
    { writes },
  ),
  recount: perRun(
    (s) => {
      const [e] = s.pick();
      s.do.detach(e, s.A);
      s.do.attach(e, s.A, s.values[1]);
      return answering(s.do.count, s.matching.length);
    },
    { verb: "count", structural },
  ),
  removedSince: perRun(
    (s) => {
      const [picked, version] = [s.pick(), s.do.version(s.B)];
      for (const e of picked) s.do.detach(e, s.B);
      const tidy = () => picked.map((e) => s.do.attach(e, s.B, MIRROR));
      return answering(() => s.do.removedSince(s.B, version).length, CALLS, tidy);
    },
    { structural },
  ),
  setEnabled: perCall(
    (s) => {
      const picked = s.pick();
      const check = () => {
        expectEqual("whether it is enabled", s.do.isEnabled(picked[0], s.A), false);
        for (const e of picked) s.do.setEnabled(e, s.A, true);
      };
      return calling(picked, (e) => s.do.setEnabled(e, s.A, false), check);
    },
    { writes, structural },
  ),
  pack: perEntity(
    (s) => {
      for (const e of s.pick()) {
        s.do.detach(e, s.B);
        s.do.attach(e, s.B, MIRROR);
      }
      return { run: s.do.pack, after: () => expectCount(s) };
    },
    { writes },
  ),

  relate: perCall(
    (s) => {
      const { picked, relate, tidy } = linked(s, false);
      return calling(picked, relate, tidy);
    },
    { writes },
  ),
  unrelate: perCall(
    (s) => {
      const { picked, unrelate, expect } = linked(s);
      return calling(picked, unrelate, () => expect(false));
    },
    { writes },
  ),
  related: askingEdges((s, from, to) => s.do.related(from, s.Link, to)),
  getRelation: askingEdges((s, from, to) => s.do.getRelation(from, s.Link, to), {}),
  targets: askingEdges((s, from, to) => s.do.targets(from, s.Link)[0] === to),
  sources: askingEdges((s, _, to) => s.do.sources(to, s.Link).length >= 2),
  referrers: askingEdges((s, _, to) => s.do.referrers(to).length >= 2),

  parentOf: askingTree((s, leaf, parent) => s.do.parentOf(leaf) === parent),
  childrenOf: askingTree((s, leaf, parent) => s.do.childrenOf(parent).includes(leaf)),
  childCount: askingTree((s, _, parent) => s.do.childCount(parent) >= 7),
  indexOf: askingTree((s, leaf) => (s.do.indexOf(leaf) as number) < 8),
  setParent: perCall(
    (s) => {
      const { picked, parents } = leaves(s);
      const check = () => {
        expectEqual("the parent", s.do.parentOf(picked[0]), s.entities[0]);
        for (const [i, e] of picked.entries()) s.do.setParent(e, parents[i]);
      };
      return calling(picked, (e) => s.do.setParent(e, s.entities[0]), check);
    },
    { writes, structural },
  ),
  depthOrder: perEntity(
    (s) => {
      leaves(s);
      return answering(() => s.do.depthOrder(s.entities)[0], s.entities[0]);
    },
    { structural },
  ),
  propagate: perEntity(
    (s) => {
      const [{ picked }, [root], x] = [leaves(s), s.entities, turn % 1000];
      if (!s.do.has(root, s.Local)) {
        for (const e of s.entities) s.do.attach(e, s.Local);
        s.do.propagate(s.Local, s.Placed);
      }
      s.do.set(root, s.Local, { x, y: turn % 999 });
      return {
        run: () => s.do.propagate(s.Local, s.Placed),
        after: () => expectEqual("a leaf's x", (s.do.get(picked[0], s.Placed) as { x: number }).x, x),
      };
    },
    { writes, structural },
  ),
};
