// Versions and events.
import assert from "node:assert/strict";
import { tick } from "./state.js";
import { components, Hit } from "./types.js";
import { assertMembers, assertSame, defaultsOf } from "./values.js";

/** After an undo and the like, a world may also list rows that it wrote without altering them. */
export function loosenMarks(run) {
  for (const mark of run.marks) mark.loose = true;
}

export function noteVersion(run) {
  const type = run.random.pick(components);
  run.marks = [...run.marks.slice(-7), { type, version: run.world.version(type), stamp: tick() }];
}

export function listChanges(run) {
  const { world, state } = run;
  if (run.marks.length === 0) return;
  const { type, version, stamp, loose } = run.random.pick(run.marks);
  const [changed, removed] = [[...world.changedSince(type, version)], [...world.removedSince(type, version)]];
  const [alsoChanged, alsoRemoved] = loose ? [new Set(changed), removed] : [new Set(), []];
  const written = state.rows.get(type).filter((e) => state.cell(e, type).stamp > stamp || alsoChanged.has(e));
  assertSame(changed, written, "changedSince", type.name);
  const lost = [...state.removed.get(type)].filter(([, removal]) => removal.stamp > stamp).map(([e]) => e);
  const expected = new Set([...lost, ...alsoRemoved].filter((e) => !state.has(e, type)));
  assertMembers(removed, expected, "removedSince", type.name);
  assert.ok(world.version(type) >= version + Math.sign(changed.length + removed.length), "the version did not grow");
}

/** All events so far, where the last two frames start among them, and some cursors with their places. */
function eventsOf(run) {
  run.events ??= { sent: [], oldest: 0, latestFrame: 0, cursors: [] };
  return run.events;
}

export function send(run) {
  const fields = { ...run.fields(Hit), target: run.random.pick([...run.given]) ?? null };
  run.world.send(Hit, run.input(fields));
  eventsOf(run).sent.push({ ...defaultsOf(Hit), ...fields });
}

export function advance(run) {
  const events = eventsOf(run);
  run.world.advance();
  [events.oldest, events.latestFrame] = [events.latestFrame, events.sent.length];
}

export function readEvents(run) {
  const { sent, oldest, cursors } = eventsOf(run);
  const at = run.random.below(3);
  if (!cursors[at] || run.random.chance(10)) cursors[at] = { cursor: run.world.cursor(Hit), seen: oldest, missed: 0 };
  const { cursor, seen } = cursors[at];
  const missed = cursors[at].missed + Math.max(oldest - seen, 0);
  assertSame([cursor.read(), cursor.missed], [sent.slice(Math.max(seen, oldest)), missed], "events");
  cursors[at] = { cursor, seen: sent.length, missed };
}
