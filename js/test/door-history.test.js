import assert from "node:assert/strict";
import { test } from "node:test";
import { door, editor, refused, sure, worldWith } from "./door-support.js";

test("steps commit, merge, fail and are undone", () => {
  const { w, setX, x } = editor();
  sure.markSaved(w);
  for (const to of [1, 2]) sure.transact(w, "nudge", () => setX(to), { merge: "arrow" });
  const mine = new Error("mine");
  const failed = door.transact(w, "throws", () => [setX(3), assert.fail(mine)]);
  assert.equal(failed.cause, mine);
  refused(
    "bad-value",
    door.transact(w, "returns an error", () => setX(3) ?? setX("far")),
    /expected f32/,
  );
  refused(
    "bad-value",
    door.transact(w, "waits", async () => setX(3)),
    /begin/,
  );
  refused("bad-value", door.transact(w, "no function", 3));
  const deeper = () => door.transact(w, "deeper", () => setX(3) ?? deeper());
  refused("limit", deeper());
  assert.equal(x(), 2);

  sure.begin(w, "drag");
  setX(4);
  const other = sure.untracked(w, () => sure.spawn(w, { Transient: {} }));
  refused("busy", door.undo(w));
  refused(
    "busy",
    door.transact(w, "inner", () => door.commit(w)),
  );
  assert.deepEqual([sure.cancel(w), sure.commit(w), x(), sure.isAlive(w, other)], [true, false, 2, true]);
  assert.deepEqual([sure.undo(w), sure.undo(w), x()], [true, false, 0]);
  const { labels, position, canUndo, canRedo, dirty, isOpen } = sure.history(w);
  assert.deepEqual([labels, position, canUndo, canRedo, dirty, isOpen], [["nudge"], 0, false, true, false, false]);
  assert.deepEqual([sure.redo(w), x(), sure.history(w).dirty], [true, 2, true]);
  sure.setBudget(w, 1000);
  sure.clearHistory(w);
  assert.deepEqual([sure.history(w).labels, sure.history(w).budget], [[], 1000]);
  assert.equal(
    sure.transact(w, "last", () => sure.dispose(w) ?? "gone"),
    "gone",
  );
});

test("snapshots restore, and forks are independent", () => {
  const { w, e, setX, x } = editor();
  const snapshot = sure.snapshot(w);
  setX(1);
  const fork = sure.fork(w);
  sure.restore(w, snapshot, { keep: ["Position"] });
  assert.equal(x(), 1);
  sure.restore(w, snapshot);
  assert.deepEqual([x(), sure.get(fork, e, "Position").x], [0, 1]);
  refused("disposed", door.restore(fork, snapshot), /another world/);
  sure.disposeSnapshot(w, snapshot);
  refused("disposed", door.restore(w, snapshot));
});

test("listeners may throw, edit, unsubscribe and dispose the world", async (t) => {
  const { w, e, setX, x, move } = editor();
  const heard = [];
  const throwing = sure.subscribe(w, () => {
    throw null;
  });
  const undoing = sure.subscribe(w, ({ cause }) => cause === "edit" && [sure.undo(w), sure.unsubscribe(w, undoing)]);
  sure.subscribe(w, ({ cause, types }) => heard.push([cause, types.Position.changed]));
  assert.equal(move(1).cause, null);
  assert.deepEqual([heard.splice(0).flat(2), x()], [["edit", e, "undo", e], 0]);

  const [reports, { error }] = [[], console];
  console.error = (report) => reports.push(report);
  t.after(() => Object.assign(console, { error }));
  setX(2);
  setX(3);
  await null;
  assert.deepEqual([heard.splice(0), reports.length], [[["edit", [e]]], 1]);
  sure.unsubscribe(w, throwing);

  const endless = sure.subscribe(w, () => move(x() + 1));
  refused("limit", move(4));
  sure.unsubscribe(w, endless);
  sure.subscribe(w, () => sure.dispose(w));
  sure.subscribe(w, () => assert.fail("the world is gone"));
  assert.equal(move(-1), undefined);
  refused("disposed", door.size(w));
});

test("clips, scenes and patches carry entities and their types", () => {
  const { w, e, setX } = editor();
  sure.define(w, "Door", { opens: "entity" });
  sure.defineRelation(w, "Near");
  const child = sure.spawn(w, { Door: { opens: e } });
  sure.setParent(w, child, e);
  sure.relate(w, e, "Near", child);
  const { roots, originals, copies } = sure.duplicate(w, [e], { parent: child });
  assert.deepEqual([originals, sure.parentOf(w, roots[0])], [[e, child], child]);
  assert.deepEqual(sure.get(w, copies[1], "Door"), { opens: roots[0] });

  const other = worldWith({ Position: { x: "f32" } });
  sure.count(other, ["Position"]);
  const [pasted] = sure.paste(other, sure.copy(w, roots)).roots;
  assert.deepEqual(
    [sure.get(other, pasted, "Position"), sure.targets(other, pasted, "Near").length],
    [{ x: 0, y: 0 }, 1],
  );
  refused("bad-scene", door.paste(other, "a shopping list"));

  const [bytes, snapshot] = [sure.save(w), sure.snapshot(w)];
  const seen = [];
  sure.subscribe(other, ({ cause }) => seen.push(cause, sure.size(other)));
  sure.load(other, bytes);
  assert.deepEqual([seen, sure.history(other).dirty], [["load", 4], false]);
  setX(7);
  sure.apply(other, sure.diff(w, snapshot));
  assert.deepEqual(sure.save(other), sure.save(w));
  refused("bad-scene", door.loadWorld(bytes.subarray(1)));
  refused("bad-value", door.load(other, [...bytes]), /Uint8Array/);
  sure.dispose(other);
});
