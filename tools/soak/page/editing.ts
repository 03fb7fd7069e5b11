import { type Entity, type OpenStep, read, type Snapshot } from "plinth-ecs";
import { Hit, Label, type Level, Local, Notes, Placed, Selected, Spark, Wired } from "./level.ts";
import type { Stopwatch } from "./stopwatch.ts";

const SPARKS_A_FRAME = 20;
const SPARK_LIFE = 50;
const KEPT_SNAPSHOTS = 8;

/** What a busy editor does to a level in each frame. None of it should cost as much as the whole world. */
export class Editing {
  #frame = 0;
  #drag: { step: OpenStep; entities: Entity[] } | undefined;
  #unsubscribe = () => {};
  readonly #snapshots: Snapshot[] = [];
  readonly #hits;

  constructor(
    readonly level: Level,
    public watch: Stopwatch,
  ) {
    this.#hits = level.world.cursor(Hit);
  }

  /** Whether no step is open. */
  get idle(): boolean {
    return !this.#drag;
  }

  frame(): void {
    this.#frame++;
    if (this.#drag) this.#continueDrag(this.#drag);
    else this.#edit();
    this.level.world.untracked(() => this.#simulate());
    this.#look();
  }

  #edit(): void {
    const { level, watch } = this;
    const { world } = level;
    const step = (label: string, times: number, edit: () => void, merge?: string) => {
      const repeat = () => {
        for (let i = 0; i < times; i++) edit();
      };
      watch.time(`transact: ${label} ${times}`, () => world.transact(label, repeat, { merge }));
    };
    const choice = level.below(100);
    if (choice < 25) step("replace", 20, () => level.replaceOne());
    else if (choice < 40) step("rename", 50, () => world.set(level.anyObject(), Label, { text: level.anyText() }));
    else if (choice < 50) step("rewire", 20, () => level.connect(level.anyObject()));
    else if (choice < 58) step("reparent", 20, () => world.setParent(level.anyObject(), level.anyGroup(), 0));
    else if (choice < 66) step("nudge", 50, () => world.set(level.anyObject(), Local, { y: level.below(1e4) }), "keys");
    else if (choice < 70) step("annotate", 5, () => world.attach(level.anyGroup(), Notes, { data: [level.anyText()] }));
    else if (choice < 74) step("copy and delete", 2, () => this.#copyAndDelete());
    else if (choice < 84) for (let n = level.below(3); n >= 0; n--) watch.time("undo", () => world.undo());
    else if (choice < 92) watch.time("redo", () => world.redo());
    else if (choice < 94) this.#beginDrag();
    else if (choice < 96) this.#resubscribe();
    else if (choice < 99) this.#takeSnapshot();
    else this.#restore();
  }

  #copyAndDelete(): void {
    const { world } = this.level;
    const originals = [this.level.anyObject(), this.level.anyObject()];
    world.despawnMany([...world.duplicate(originals), ...world.paste(world.copy(originals))]);
  }

  #beginDrag(): void {
    const { level } = this;
    const entities = Array.from({ length: 200 }, () => level.anyObject());
    this.watch.time("begin, and select 200", () => {
      for (const e of level.world.query(Selected).entities()) level.world.detach(e, Selected);
      this.#drag = { step: level.world.begin("drag"), entities };
      for (const e of entities) level.world.attach(e, Selected);
    });
  }

  #continueDrag({ step, entities }: { step: OpenStep; entities: Entity[] }): void {
    const { level, watch } = this;
    const x = level.world.field(Local, "x");
    watch.time("drag 200", () => {
      for (const e of entities) x.set(e, level.below(10_000));
    });
    if (level.below(10) > 0) return;
    this.#drag = undefined;
    if (level.below(4) > 0) watch.time("commit", () => step.commit());
    else watch.time("cancel", () => step.cancel());
  }

  #resubscribe(): void {
    this.watch.time("subscribe", () => {
      this.#unsubscribe();
      this.#unsubscribe = this.level.world.subscribe((changes) => [changes.changed(Label), changes.related(Wired)]);
    });
  }

  #takeSnapshot(): void {
    this.#snapshots.push(this.watch.time("snapshot", () => this.level.world.snapshot()));
    if (this.#snapshots.length <= KEPT_SNAPSHOTS) return;
    // One in four is left for JavaScript's collector to find.
    const oldest = this.#snapshots.shift() as Snapshot;
    if (this.level.below(4) > 0) this.watch.time("dispose of a snapshot", () => oldest.dispose());
  }

  #restore(): void {
    const latest = this.#snapshots.at(-1);
    if (latest) this.watch.time("restore", () => this.level.world.restore(latest));
  }

  #simulate(): void {
    const { level, watch } = this;
    const { world } = level;
    const born = this.#frame;
    watch.time("spawnMany", () => world.spawnMany(SPARKS_A_FRAME, Spark({ born, text: level.anyText() })));
    const spent = world.query(Spark).where((spark) => spark.born.lt(born - SPARK_LIFE));
    watch.time("despawnMany", () => world.despawnMany(spent.entities()));
    const rise = world.query(Spark).kernel((spark, dt) => {
      spark.height = spark.height.add(dt);
    });
    watch.time("kernel", () => rise(1 / 60));
    watch.time("events", () => {
      for (let i = 0; i < 20; i++) world.send(Hit, { target: level.anyObject(), text: level.anyText() });
      this.#hits.read();
      world.advance();
    });
    watch.time("propagate", () => world.propagate(Local, Placed));
  }

  #look(): void {
    const { level, watch } = this;
    const { world } = level;
    const left = level.below(10_000);
    const inView = world.query(Placed).where((p) => p.x.between(left, left + 500).and(p.y.between(0, 500)));
    watch.time("where", () => inView.entities());
    watch.time("each", () => world.query(read(Selected), read(Label)).each((_e, _selected, label) => label.text));
    watch.time("for…of", () => [...world.query(Selected, Local)]);
    watch.time("related", () => world.query(Label).related(Wired, level.anyObject()).count());
    watch.time("childrenOf", () => world.childrenOf(level.anyGroup()));
    watch.time("dirty", () => world.history.dirty);
  }
}
