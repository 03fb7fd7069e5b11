// What undo means, in terms of the states `before` and `after` a step.
//
// A journal is `opaque` where the manual leaves its effect open, as when untracked writes cross a step's own. After
// reverting one, the model takes the world's word for the result, and checks only that it is sound.
import { Parent } from "plinth-ecs";
import { adoptGraph, adoptRowOrder } from "./check.js";
import { State, tick } from "./state.js";
import { components, writable } from "./types.js";
import { mapEntities, same } from "./values.js";

const undoable = components.filter(({ options }) => options.undo !== false);
const notUndoable = writable.filter(({ options }) => options.undo === false);
const hasTransients = (...states) => states.some((state) => state.transients().size > 0);
const orderDiffers = (a, b, type) => !same(a.rows.get(type), b.rows.get(type));

/** The journal from an earlier state to the present one. */
export function journalOf(before, now) {
  // A component outside history comes back with its entity as it was at the despawn.
  const buried = [...before.alive]
    .filter((e) => !now.alive.has(e))
    .flatMap((e) => notUndoable.map((type) => [e, type, now.removed.get(type).get(e)?.buried]));
  return { before, after: now.clone(), buried };
}

/** Whether history sees an entity: it does unless that is transient at each end where it is alive. */
function counter({ before, after }) {
  const [was, is] = [before.transients(), after.transients()];
  return (e) => (before.alive.has(e) && !was.has(e)) || (after.alive.has(e) && !is.has(e));
}

const gained = (from, to) => [...to.alive].filter((e) => !from.alive.has(e));

/** Whether the tree and the edges are as the journal left them, so that their way back is certain. */
const hasPlainWayBack = (now, { before, after }) => now.graph === after.graph && !hasTransients(before, after);

function revertCell(state, e, type, was, became) {
  if (!was) return state.remove(e, type);
  if (became && !state.has(e, type)) return;
  const changed = Object.entries(was.value).filter(([name, value]) => !became || !same(value, became.value[name]));
  const fields = mapEntities(type, Object.fromEntries(changed), (named) => (state.alive.has(named) ? named : null));
  state.write(e, type, fields, was.enabled === became?.enabled ? undefined : was.enabled);
}

/**
 * The state after reverting a journal. Where the way back is not plain, the tree and the edges are left to the caller,
 * and `survives` decides for the dependents of the entities that go.
 */
function reverted(now, journal, survives) {
  const { before, after, buried } = journal;
  const [state, counts, plain] = [now.clone(), counter(journal), hasPlainWayBack(now, journal)];
  const born = gained(before, after).filter((e) => counts(e) && now.alive.has(e));
  const doomed = plain ? [] : [...now.withDependents(born)].filter((e) => !survives(e));
  state.erase(new Set([...born, ...doomed]));
  for (const e of gained(after, before).filter(counts)) state.spawn(e);
  for (const [e, type, cell] of buried) if (cell && state.alive.has(e)) revertCell(state, e, type, cell);
  for (const type of undoable) {
    for (const e of before.differing(after, type)) {
      if (counts(e) && state.alive.has(e)) revertCell(state, e, type, before.cell(e, type), after.cell(e, type));
    }
    if (hasPlainOrder(now, journal, type)) state.rows.set(type, [...before.rows.get(type)]);
  }
  return plain ? state.copyGraph(before) : state;
}

function hasPlainOrder(now, journal, type) {
  const plain = !journal.shuffled && undoable.includes(type) && hasPlainWayBack(now, journal);
  return plain && !orderDiffers(now, journal.after, type);
}

function stateOf(world) {
  const state = new State();
  for (const e of world.entities()) state.spawn(e);
  for (const type of components) {
    for (const [e, value] of world.query(type)) state.write(e, type, value, world.isEnabled(e, type));
  }
  return state;
}

/** Brings the model to where the world is after it has reverted a journal. */
export function revert(world, now, journal) {
  const next = journal.opaque ? stateOf(world) : reverted(now, journal, (e) => world.isAlive(e));
  if (journal.opaque || !hasPlainWayBack(now, journal)) {
    adoptGraph(world, next);
    next.graph = tick();
  }
  adoptRowOrder(
    world,
    next,
    components.filter((type) => journal.opaque || !hasPlainOrder(now, journal, type)),
  );
  now.become(next);
}

/** One journal for two. What was written between them stays out of it. */
export function joined(first, second) {
  const [from, to] = [first.after, second.before];
  const result = { ...second, opaque: true };
  if (first.opaque || second.opaque || !hasPlainWayBack(to, first) || hasTransients(to, second.after)) return result;
  const before = reverted(to, first);
  const crosses = (type) => (e) =>
    first.before.cell(e, type) !== from.cell(e, type) || before.cell(e, type) !== to.cell(e, type);
  if (undoable.some((type) => from.rewritten(to, type).some(crosses(type)))) return result;
  return {
    before,
    after: second.after,
    buried: [...first.buried, ...second.buried].filter(([e]) => before.alive.has(e)),
    shuffled: first.shuffled || second.shuffled || undoable.some((type) => orderDiffers(from, to, type)),
  };
}

/** Whether a journal changes the document, or `undefined` if either answer is right. */
export function changesDocument(journal) {
  const { before, after } = journal;
  if (journal.opaque) return undefined;
  const counts = counter(journal);
  const saved = undoable.filter((type) => type !== Parent && type.options.save !== false);
  if (saved.some((type) => before.differing(after, type).some(counts))) return true;
  if (before.graph === after.graph) return false;
  // An edge that was made again counts as changed, though nothing may show it.
  return (!hasTransients(before, after) && !before.hasGraphOf(after)) || undefined;
}
