// These tests fill the module's memory through the plain door, so they have a process to themselves.
import assert from "node:assert/strict";
import { test } from "node:test";
import { door, sure } from "./door-support.js";
import { BALLAST_ROWS, ballastWidth, longText, MiB, untilRefused } from "./limits-support.js";

const bytes = (length) => ({ kind: "array", element: "u8", length });

const ballast = sure.createWorld();
sure.define(ballast, "Ballast");
sure.despawnMany(ballast, sure.spawnMany(ballast, BALLAST_ROWS, { Ballast: {} }));
sure.define(ballast, "Ballast", { bytes: bytes(ballastWidth(MiB)) });

/** Each takes more memory. One that makes a world returns it. */
const ways = {
  entities: (w) => void sure.spawnMany(w, 5000, { Position: {} }),
  "wide components": (w) => void sure.spawn(w, { Chunk: {} }),
  "long strings": (w, _, i) => void sure.spawn(w, { Name: { text: longText(i) } }),
  "events that are never advanced": (w, _, i) => void sure.send(w, "Said", { text: longText(i) }),
  "steps and snapshots"(w, e, i) {
    sure.transact(w, "rename", () => door.set(w, e, "Name", { text: longText(i) }));
    sure.snapshot(w);
  },
  duplicates: (w, e) => void sure.duplicate(w, [e]),
  pastes: (w, e) => void sure.paste(w, sure.copy(w, [e])),
  forks: (w) => sure.fork(w),
  "loaded worlds": (w) => sure.loadWorld(sure.save(w)),
};

for (const [way, add] of Object.entries(ways)) {
  test(`memory filled with ${way}`, (context) => {
    const worlds = [sure.createWorld()];
    const [w] = worlds;
    const free = () => {
      for (const world of worlds) sure.dispose(world);
    };
    context.after(free);
    sure.define(w, "Position", { x: "f32", y: "f32" });
    sure.define(w, "Chunk", { tiles: bytes(60_000) });
    sure.define(w, "Name", { text: "string" });
    sure.defineEvent(w, "Said", { text: "string" });
    const e = sure.spawn(w, { Chunk: {}, Name: { text: longText(0) } });
    let entities;
    const { count, error } = untilRefused((i) => {
      entities = sure.size(w);
      const made = add(w, e, i + 1);
      if (made) worlds.push(made);
    });
    assert.equal(error.code, "limit", error.stack);
    assert.ok(count > 2, error.message);
    assert.equal(sure.size(w), entities);

    const file = sure.save(w);
    assert.equal(sure.despawnMany(w, sure.entities(w).slice(0, MiB)), Math.min(entities, MiB));
    free();
    const loaded = sure.loadWorld(file);
    worlds.push(loaded);
    assert.equal(sure.size(loaded), entities);
  });
}
