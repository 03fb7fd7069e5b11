// Steps, undo, snapshots and the saved mark.
import assert from "node:assert/strict";
import { refuses } from "../support.js";
import { adoptRowOrder } from "./check.js";
import { changesDocument, joined, journalOf, revert } from "./journal.js";
import { announced } from "./listener.js";
import { loosenMarks } from "./tracking.js";
import { Camera, components, Door, Selected, Spot } from "./types.js";
import { assertSame, mapEntities } from "./values.js";

const failure = new Error("the step fails");

/** The model of a world's history. `frames` are the open calls, each with the journal of its writes so far. */
export const emptyHistory = () => ({
  undo: [],
  redo: [],
  frames: [],
  snapshots: [],
  mergeKey: undefined,
  saved: undefined,
});

/** Whether no step is open, and the caller is not inside `untracked`. */
export const isIdle = (run) => run.history.frames.length === 0;

function extend(frame, journal) {
  if (frame?.tracked) frame.journal = frame.journal ? joined(frame.journal, journal) : journal;
}

/** Gives the innermost frame the writes since the last cut. */
function cut({ history, state }) {
  const frame = history.frames.at(-1);
  if (frame?.tracked) extend(frame, journalOf(history.start, state));
  history.start = state.clone();
}

function open(run, frame) {
  cut(run);
  run.history.frames.push(frame);
}

function addStep({ world, history }, { label, merge, journal }) {
  const { undo } = history;
  const merges = merge && merge === history.mergeKey && undo.length > 0;
  const counts = changesDocument(journal);
  if (counts === false) return;
  if (!merges) {
    if (!counts && world.history.position === undo.length) return;
    Object.assign(history, { undo: [...undo, { label, journal }], redo: [], mergeKey: merge });
    return;
  }
  const whole = joined(undo.at(-1).journal, { ...journal, opaque: journal.opaque || !counts });
  const stays = changesDocument(whole) ?? world.history.position === undo.length;
  history.undo = stays ? undo.with(-1, { ...undo.at(-1), journal: whole }) : undo.slice(0, -1);
  if (!stays) history.mergeKey = undefined;
}

function close(run, keep) {
  const { history } = run;
  cut(run);
  const frame = history.frames.pop();
  if (!frame.tracked) return;
  if (!keep) {
    revert(run.world, run.state, frame.journal);
    loosenMarks(run);
    history.start = run.state.clone();
  } else if (isIdle(run)) addStep(run, frame);
  else extend(history.frames.at(-1), frame.journal);
}

const newFrame = ({ random }) => ({
  tracked: true,
  label: `step ${random.below(100)}`,
  merge: random.pick([undefined, undefined, "arrow", "arrow", "wheel"]),
});

export function transact(run) {
  const frame = newFrame(run);
  const fails = run.random.chance(15);
  const call = (done) =>
    run.world.transact(
      frame.label,
      () => {
        open(run, frame);
        run.nest(6);
        run.grow("step");
        done();
        if (fails) throw failure;
        return frame;
      },
      { merge: frame.merge },
    );
  const update = () => close(run, !fails);
  try {
    assert.equal(announced(run, call, update), frame);
    assert.ok(!fails, "the step's exception was swallowed");
  } catch (error) {
    if (error !== failure) throw error;
    update();
  }
}

export function untracked(run) {
  run.world.untracked(() => {
    open(run, { tracked: false });
    run.nest(2, run.profile.untracked);
    close(run, true);
  });
}

/** Opens a step that lasts for some actions and microtasks, or ends the one that is open. */
export function drag(run) {
  const { world, history } = run;
  if (isIdle(run)) {
    const frame = newFrame(run);
    open(run, Object.assign(frame, { step: world.begin(frame.label, { merge: frame.merge }) }));
    return;
  }
  refuses("busy", () => world.begin("second"));
  const [[{ step }], keep] = [history.frames, run.random.chance(70)];
  announced(
    run,
    (done) => step[done(keep ? "commit" : "cancel")](),
    () => close(run, keep),
    keep ? "edit" : "cancel",
  );
}

function walk(run, from, to) {
  const { world, state, history } = run;
  if (!isIdle(run)) return refuses("busy", () => world[from]());
  const step = history[from].at(-1);
  if (!step) return assert.equal(world[from](), false);
  const update = () => {
    const before = state.clone();
    revert(world, state, step.journal);
    loosenMarks(run);
    history[from] = history[from].slice(0, -1);
    history[to] = [...history[to], { label: step.label, journal: journalOf(before, state) }];
    history.mergeKey = undefined;
  };
  assert.equal(
    announced(run, (done) => world[done(from)](), update, from),
    true,
  );
}

export function undo(run) {
  for (let n = run.random.below(3); n >= 0; n--) walk(run, "undo", "redo");
}

export function redo(run) {
  for (let n = run.random.below(3); n >= 0; n--) walk(run, "redo", "undo");
}

export function snapshot({ world, state, history, random }) {
  const { undo, redo, snapshots } = history;
  // Many short-lived snapshots make Go fold their journals.
  for (let n = random.chance(10) ? 12 : 0; n > 0; n--) world.snapshot().dispose();
  snapshots.push({
    taken: world.snapshot(),
    state: state.clone(),
    undo,
    redo,
    bytes: random.chance(30) && world.save(),
  });
  while (snapshots.length > 0 && random.chance(15 * snapshots.length)) {
    const [{ taken }] = snapshots.splice(random.below(snapshots.length), 1);
    taken.dispose();
    refuses("disposed", () => world.diff(taken));
  }
}

export function restore(run) {
  const { world, state, history, random } = run;
  const chosen = random.pick(history.snapshots);
  if (!chosen) return;
  if (!isIdle(run)) return refuses("busy", () => world.restore(chosen.taken));
  const keep = [Camera, Selected, Spot, Door].filter(() => random.chance(10));
  const update = () => {
    const next = chosen.state.clone();
    for (const type of keep) {
      for (const e of state.rewritten(next, type).filter((e) => state.alive.has(e) && next.alive.has(e))) {
        const cell = state.cell(e, type);
        if (!cell) next.remove(e, type);
        else
          next.write(
            e,
            type,
            mapEntities(type, cell.value, (named) => (next.alive.has(named) ? named : null)),
            cell.enabled,
          );
      }
    }
    adoptRowOrder(world, next, keep);
    state.become(next);
    loosenMarks(run);
    Object.assign(history, { undo: chosen.undo, redo: chosen.redo, mergeKey: undefined });
  };
  announced(run, (done) => world.restore(done(chosen.taken), { keep }), update, "restore");
}

export function markSaved(run) {
  const update = () => Object.assign(run.history, { saved: run.state.clone(), mergeKey: undefined });
  announced(run, (done) => done(run.world.history).markSaved(), update, "edit");
}

export function forgetSteps(run) {
  const { world, history } = run;
  const keep = (count) => () => {
    for (const name of ["undo", "redo"]) history[name] = history[name].slice(history[name].length - count);
  };
  if (run.random.chance(50)) return announced(run, (done) => done(world.history).clear(), keep(0), "edit");
  const { budget } = world.history;
  run.listener.quiet = true;
  announced(run, (done) => Object.assign(world.history, { budget: done(0) }), keep(1), "edit");
  world.history.budget = budget;
  run.listener.quiet = false;
}

export function checkHistory({ world, state, history }) {
  const { undo, redo, frames, saved } = history;
  const { labels, position, canUndo, canRedo } = world.history;
  assertSame(
    labels,
    [...undo, ...redo.toReversed()].map(({ label }) => label),
    "the labels",
  );
  assertSame([position, canUndo, canRedo], [undo.length, undo.length > 0, redo.length > 0], "the position in history");
  if (frames.every(({ tracked }) => tracked)) assertSame(world.history.isOpen, frames.length > 0, "isOpen");
  if (!saved) return;
  const [then, now] = [saved.document(), state.document()];
  const differs = components.some((type) => then.differing(now, type).length > 0) || !then.hasGraphOf(now);
  if (differs || then.graph === now.graph) assertSame(world.history.dirty, differs, "dirty");
}
