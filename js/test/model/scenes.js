// Actions that involve a second world, or a file.
import assert from "node:assert/strict";
import { createWorld, loadWorld } from "plinth-ecs";
import { refuses } from "../support.js";
import { adoptRowOrder, checkCopy, checkWorld } from "./check.js";
import { addClip, someClip } from "./clips.js";
import { checkLoadBatch } from "./listener.js";
import { Run } from "./run.js";
import { emptyHistory, isIdle } from "./steps.js";
import { Camera } from "./types.js";
import { assertSame } from "./values.js";

const FORMS = [(world) => world.save(), (world) => JSON.stringify(world)];

/** A run on another world, with the same source of choices. */
function runOn(world, { random, profile, grow, perform }, state) {
  const other = new Run(world, { random, profile, grow, act: perform });
  if (state) other.startAfresh(state);
  return other;
}

export function fork(run) {
  const other = runOn(run.world.fork(), run, run.state.clone());
  checkWorld(other.world, other.state);
  other.nest(8, ["rows", "graph"]);
  checkWorld(other.world, other.state);
  other.world.dispose();
  refuses("disposed", () => other.world.size);
}

export async function pasteAbroad(run) {
  const other = runOn(await createWorld(), run);
  const clip = someClip(run);
  other.nest(8, ["rows", "graph"]);
  addClip(other, clip, "abroad", (options) => other.world.paste(run.world.copy(clip.given), options));
  checkWorld(other.world, other.state);
  other.world.dispose();
}

export async function saveAndLoad(run) {
  const form = run.random.pick(FORMS);
  const file = { content: form(run.world), document: run.state.document() };
  const loaded = await loadWorld(file.content);
  assertSame([form(loaded), loaded.history.dirty], [file.content, false], "a loaded world, saved again");
  checkCopy(loaded, file.document.clone());
  loaded.dispose();
  run.file = file;
}

/** Replaces the content with that of an earlier save. */
export async function open(run) {
  const { world, listener, history } = run;
  if (!run.file || !isIdle(run)) return;
  const { content, document } = run.file;
  listener.quiet = true;
  await assert.rejects(world.load(content.slice(0, -1)), { code: "bad-scene" });
  await world.load(content);
  run.startAfresh(document.clone());
  Object.assign(run, { history: { ...emptyHistory(), saved: document }, events: undefined, clip: undefined });
  adoptRowOrder(world, run.state);
  if (listener.unsubscribe) checkLoadBatch(run);
  listener.quiet = false;
  for (const { taken } of history.snapshots) refuses("disposed", () => world.restore(taken));
}

export async function patch(run) {
  const snapshot = run.history.snapshots.findLast(({ bytes }) => bytes);
  if (!snapshot) return;
  const [bytes, expected] = [run.world.diff(snapshot.taken), run.state.document()];
  const replica = await loadWorld(snapshot.bytes);
  replica.transact("patch", () => replica.apply(bytes));
  checkCopy(replica, expected);
  if (expected.alive.size !== snapshot.state.document().alive.size) refuses("bad-scene", () => replica.apply(bytes));
  replica.undo();
  checkCopy(replica, withCamerasOf(replica, snapshot.state.document()));
  replica.dispose();
}

/** An undo leaves the edits of a component outside history. */
function withCamerasOf(world, state) {
  for (const e of [...state.rows.get(Camera)]) state.remove(e, Camera);
  for (const [e, value] of world.query(Camera)) state.write(e, Camera, value, world.isEnabled(e, Camera));
  return state;
}
