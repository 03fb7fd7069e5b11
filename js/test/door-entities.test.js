import assert from "node:assert/strict";
import { test } from "node:test";
import { door, refused, sure, worldWith, xy } from "./door-support.js";

test("entities come and go, and changes are listed", () => {
  const w = worldWith({ Position: xy, Name: { text: "string" } });
  const columns = { Position: { x: Float32Array.of(1, 2, 3) }, Name: { text: ["a", "b", "c"] } };
  const [a, b, c] = sure.spawnMany(w, 3, { Position: { y: 7 } }, columns);
  assert.deepEqual(sure.query(w, ["Position", "Name"])[1], [b, { x: 2, y: 7 }, { text: "b" }]);
  refused("bad-value", door.spawnMany(w, 2, {}, columns), /Position.x: expected an array of 2/);
  refused("limit", door.spawnMany(w, 2 ** 40));

  const version = sure.version(w, "Position");
  sure.set(w, c, "Position", { x: 9 });
  assert.deepEqual([sure.detach(w, a, "Position"), sure.detach(w, a, "Position")], [true, false]);
  assert.deepEqual([sure.despawn(w, b), sure.despawn(w, b)], [true, false]);
  assert.deepEqual(sure.changedSince(w, "Position", version), [c]);
  assert.deepEqual(sure.removedSince(w, "Position", version), [a, b]);
  assert.deepEqual([sure.size(w), sure.entities(w), sure.has(w, a, "Name")], [2, [a, c], true]);
  for (const dead of [b, 0, c + 0.5, `${c}`, BigInt(c), null, Number.NaN]) {
    const reads = [sure.isAlive(w, dead), sure.has(w, dead, "Name"), sure.get(w, dead, "Name")];
    assert.deepEqual(reads, [false, false, undefined]);
    refused("dead-entity", door.attach(w, dead, "Name"));
  }
  assert.equal(sure.despawnMany(w, [a, a, b, "c"]), 1);
});

test("cursors are independent, and count what they missed", () => {
  const [w, other] = [sure.createWorld(), sure.createWorld()];
  for (const world of [w, other]) sure.defineEvent(world, "Hit", { n: "i32" });
  const [quick, slow] = [sure.cursor(w, "Hit"), sure.cursor(w, "Hit")];
  for (const n of [1, 2, 3]) {
    sure.advance(w);
    sure.send(w, "Hit", { n });
    assert.deepEqual([sure.read(w, quick), sure.read(w, quick)], [[{ n }], []]);
  }
  refused("bad-value", door.read(other, slow));
  refused("bad-value", door.read(w, Object.freeze({ ...slow })));
  assert.deepEqual(sure.read(w, slow), [{ n: 2 }, { n: 3 }]);
  assert.deepEqual([quick.missed, slow.missed], [0, 1]);
});

test("edges hold values, filter queries and go with their ends", () => {
  const w = worldWith({ C: { to: "entity" } });
  sure.defineRelation(w, "R", { n: "u8" });
  const [a, b, c] = sure.spawnMany(w, 3, { C: {} });
  assert.deepEqual([sure.relate(w, a, "R", c), sure.relate(w, a, "R", c, { n: 2 })], [false, true]);
  sure.relate(w, a, "R", b);
  sure.relate(w, b, "R", c);
  sure.defineRelation(w, "R", { label: "string" });
  assert.deepEqual([sure.getRelation(w, a, "R", c), sure.getRelation(w, c, "R", a)], [{ n: 2, label: "" }, undefined]);
  assert.deepEqual(sure.targets(w, a, "R"), [c, b]);
  assert.deepEqual(sure.sources(w, c, "R"), [a, b]);

  const matching = (...related) => sure.entities(w, ["C"], { related });
  assert.deepEqual([matching(["R"]), matching(["R", b], ["R", c])], [[a, b], [a]]);
  for (const nobody of [0, null, undefined]) assert.deepEqual(matching(["R", nobody]), []);
  for (const test of ["R", [], ["C"], ["R", a, b]]) refused("bad-value", door.count(w, ["C"], { related: [test] }));
  refused("bad-value", door.relate(w, a, "R", b, { n: 256 }), /entity \d+: R\.n/);

  assert.deepEqual([sure.unrelate(w, a, "R", b), sure.unrelate(w, a, "R", b)], [true, false]);
  assert.deepEqual([sure.related(w, a, "R", b), sure.related(w, a, "R", c)], [false, true]);
  sure.set(w, c, "C", { to: b });
  assert.deepEqual(sure.referrers(w, b), [c]);
  sure.despawn(w, b);
  assert.deepEqual([sure.get(w, c, "C"), sure.sources(w, c, "R")], [{ to: null }, [a]]);
  refused("dead-entity", door.relate(w, a, "R", b));
});

test("the tree keeps its order, and transforms follow it", () => {
  const w = worldWith({ Local: xy, Placed: xy });
  const [root, a, b] = sure.spawnMany(w, 3, { Local: { x: 1 } });
  const version = sure.version(w, "Parent");
  assert.deepEqual([sure.parentOf(w, a), sure.indexOf(w, a), sure.parentOf(w, 1)], [null, undefined, undefined]);
  sure.setParent(w, root, null);
  sure.setParent(w, a, root);
  sure.setParent(w, b, root, 0);
  refused("cycle", door.setParent(w, root, a));
  refused("bad-value", door.setParent(w, a, root, 2));
  refused("bad-value", door.set(w, a, "Parent", { entity: b }), /setParent/);
  for (const nobody of [0, undefined]) refused("dead-entity", door.setParent(w, a, nobody));
  assert.deepEqual(sure.childrenOf(w, root), [b, a]);
  assert.deepEqual([sure.childrenOf(w, null), sure.childrenOf(w, root, 1, 2)], [[root], [a]]);
  assert.deepEqual([sure.parentOf(w, a), sure.indexOf(w, a), sure.childCount(w, root)], [root, 1, 2]);
  assert.deepEqual(sure.changedSince(w, "Parent", version), [root, a, b]);
  assert.deepEqual(sure.depthOrder(w, [b, a]), [root, b, a]);
  sure.propagate(w, "Local", "Placed");
  assert.deepEqual(sure.get(w, a, "Placed"), { x: 2, y: 0 });
  sure.despawn(w, root);
  assert.equal(sure.size(w), 0);
});
