// These tests fill the module's memory, so they have a process to themselves.
import assert from "node:assert/strict";
import { test } from "node:test";
import { component, createWorld, event, loadWorld, memoryUsage, relation, t } from "plinth-ecs";
import { BALLAST_ROWS, ballastWidth, longText, MiB, ROOM, untilRefused } from "./limits-support.js";
import { Hidden, Name, Position, Velocity } from "./support.js";

const Chunk = component("Chunk", { tiles: t.array(t.u8, 60_000) });
const Route = component("Route", { stops: t.list(t.entity) });
const Placed = component("Placed", { x: t.f32, y: t.f32 });
const Wired = relation("Wired", { delay: t.f32 });
const Said = event("Said", { text: t.string });

const ballast = await createWorld();
ballast.despawnMany(ballast.spawnMany(BALLAST_ROWS, component("Ballast")));
ballast.query(component("Ballast", { bytes: t.array(t.u8, ballastWidth(memoryUsage().live)) })).count();

const BATCH = ROOM / 4096;

function paint(world, chunks, tile) {
  const tiles = world.field(Chunk, "tiles");
  const values = new Uint8Array(60_000).fill(tile % 256);
  for (const e of chunks) tiles.write(e, values);
}

/** Each sets a world up, and returns a function that takes more memory. What that returns is disposed of at the end. */
const ways = {
  entities: (world) => () => void world.spawnMany(BATCH, Position, Velocity, Placed, Hidden),
  "wide components": (world) => () => void world.spawn(Chunk),
  "long strings": (world) => (i) => void world.spawn(Name({ text: longText(i) })),
  "lists of entities"(world) {
    const stops = [...world.spawnMany(1000)];
    return () => void world.spawn(Route({ stops }));
  },
  edges(world) {
    const all = world.spawnMany(5000);
    return (i) => void world.relate(all[i % 5000], Wired, all[Math.floor(i / 5000)]);
  },
  "events that are never advanced": (world) => (i) => world.send(Said, { text: longText(i) }),
  types(world) {
    const e = world.spawn();
    return (i) => world.attach(e, component(`Type ${i}`, { tiles: t.array(t.u8, 60_000) }));
  },
  "steps and snapshots"(world) {
    const chunks = world.spawnMany(ROOM / MiB, Chunk);
    return (i) => {
      if (i % 2) return world.snapshot();
      world.transact("paint", () => paint(world, chunks, i + 1));
    };
  },
  forks(world) {
    world.spawnMany(BATCH, Position, Name({ text: "crate" }));
    return () => world.fork();
  },
  duplicates(world) {
    const [root, ...children] = world.spawnMany(1000, Position, Name({ text: "crate".repeat(200) }));
    for (const child of children) world.setParent(child, root);
    return () => void world.duplicate([root]);
  },
  pastes(world) {
    const clip = world.copy(world.spawnMany(5, Chunk, Name({ text: longText(0) })));
    return () => void world.paste(clip);
  },
};

/** Every kind of call, the ones that change most of the world included. */
function* calls(world, [a, b], kept) {
  yield () => world.spawnMany(4 * BATCH, Position);
  yield () => world.attach(a, Name, { text: "x".repeat(8 * MiB) });
  yield () => world.relate(a, Wired, b);
  yield () => world.setParent(a, b);
  yield () => world.propagate(Position, Placed);
  yield () => world.send(Said, { text: longText(0) });
  yield () => world.cursor(Said).read();
  yield () => kept.push(world.fork());
  yield () => world.duplicate(world.entities());
  yield () => world.copy(world.entities());
  yield () => world.subscribe(() => {});
  yield () => world.history.markSaved();
  yield () => kept.push(world.snapshot());
  yield () => kept.at(-1)?.size ?? (kept.length && world.diff(kept.at(-1)));
  yield () => world.query(Position).kernel((p) => Object.assign(p, { x: p.x.add(1) }))();
  yield () => world.query(Chunk).batches((_, chunk) => chunk.tiles.fill(7));
  yield () => world.history.dirty;
  yield () => world.transact("delete", () => world.despawnMany(world.entities()));
  yield () => world.undo();
  yield () => world.despawnMany(world.entities());
  yield () => world.history.dirty;
  yield () => kept.at(-1)?.size ?? (kept.length && world.restore(kept.at(-1)));
}

const summary = (world) => [world.size, world.version(Position), world.version(Name), world.version(Chunk)];

function assertLimit(error) {
  if (error.code !== "limit") throw error;
}

const watchers = {
  "": () => {},
  ", with a subscriber and a snapshot"(world, kept) {
    world.subscribe(() => {});
    kept.push(world.snapshot());
  },
};

for (const [way, prepare] of Object.entries(ways)) {
  for (const [watched, watch] of Object.entries(watchers)) {
    test(`memory filled with ${way}${watched}`, async (context) => {
      const [world, kept] = [await createWorld(), []];
      const free = () => {
        for (const thing of [world, ...kept]) thing.dispose();
      };
      context.after(free);
      // A world that nothing names any more is freed.
      assert.equal(ballast.size, 0);
      const pair = world.spawnMany(2, Position, Name, Chunk);
      const add = prepare(world);
      watch(world, kept);
      const addOne = (i) => {
        const made = add(i);
        if (made) kept.push(made);
      };
      const { count, error } = untilRefused(addOne);
      assertLimit(error);
      assert.ok(count > 2, error.message);

      const [file, entities] = [world.save(), world.entities()];
      for (const call of calls(world, pair, kept)) {
        const before = summary(world);
        try {
          call();
        } catch (refusal) {
          assertLimit(refusal);
          assert.deepEqual(summary(world), before, `${call}`);
        }
        await null;
      }
      world.save();

      free();
      const loaded = await loadWorld(file);
      kept.push(loaded);
      assert.deepEqual(loaded.entities(), entities);
      assert.equal(Buffer.compare(loaded.save(), file), 0);
    });
  }
}
