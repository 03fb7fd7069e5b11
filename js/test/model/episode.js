// One world's life: random actions, each checked against the model.
import { createWorld } from "plinth-ecs";
import { seeded } from "../support.js";
import { checkWorld } from "./check.js";
import * as clips from "./clips.js";
import * as entities from "./entities.js";
import * as graph from "./graph.js";
import { hearAll, idleListener, toggleSubscription } from "./listener.js";
import * as loops from "./loops.js";
import * as queries from "./queries.js";
import { refusal } from "./refusals.js";
import { Run } from "./run.js";
import * as scenes from "./scenes.js";
import * as steps from "./steps.js";
import * as tracking from "./tracking.js";

const weighted = (...groups) => groups.flatMap(([weight, ...actions]) => Array(weight).fill(actions).flat());

/** The actions by kind, each as often as its weight. */
const ACTIONS = {
  rows: weighted(
    [10, entities.attach, entities.set, entities.setField],
    [4, entities.detach, entities.setElements, entities.setEnabled, queries.runKernel],
    [1, queries.pack],
  ),
  graph: weighted(
    [12, graph.setParent, graph.relate, entities.spawn],
    [4, entities.despawn, graph.unrelate],
    [2, entities.spawnMany, graph.unplace, clips.paste],
    [1, entities.despawnMany, clips.duplicate],
  ),
  reads: weighted(
    [8, entities.readField, queries.listMatches, tracking.listChanges, refusal],
    [4, entities.readEntity, tracking.noteVersion, tracking.send, queries.reduce],
    [2, tracking.advance, tracking.readEvents, graph.readTree],
    [1, queries.failKernel],
  ),
  loops: weighted([5, loops.each], [3, loops.forOf, loops.batches], [2, graph.propagate]),
  history: weighted(
    [8, steps.transact],
    [4, steps.undo, steps.redo],
    [2, steps.untracked, steps.snapshot, steps.restore],
  ),
  // A run does the remaining kinds only outside its loops, steps and listeners.
  editor: weighted(
    [50, steps.transact],
    [16, steps.undo, steps.redo],
    [4, steps.drag, steps.checkHistory],
    [2, steps.markSaved],
    [1, steps.forgetSteps],
  ),
  subscription: [toggleSubscription],
  files: weighted([1, scenes.fork, scenes.pasteAbroad, scenes.saveAndLoad, scenes.open]),
  patches: [scenes.patch],
};

/** The names of all actions. */
export const ACTION_NAMES = [...new Set(Object.values(ACTIONS).flat())].map(({ name }) => name);

/**
 * Worlds behave differently with and without watchers, and undo is most exact where every edit is in a step, so
 * episodes take turns at these.
 */
const STYLES = [
  { inner: ["rows", "graph", "reads", "loops"], outer: ["files"] },
  { inner: ["rows", "graph", "reads", "loops", "history"], loose: [], untracked: ["rows"] },
  { inner: ["rows", "graph", "reads", "loops"], outer: ["files", "subscription"], listens: true },
  { inner: ["rows", "graph", "reads", "loops", "history"], loose: ["rows"], untracked: ["rows"], listens: true },
  { inner: ["rows", "graph", "reads", "loops", "history"], listens: true },
  { inner: ["rows", "graph", "reads", "loops", "history"], transients: true, listens: true },
  { inner: ["rows", "graph", "reads", "loops", "history"], loose: ["rows", "loops"], untracked: ["rows"] },
];

/** The larger sizes span several blocks and pages of stamps. */
const SIZES = [8, 20, 40, 20, 300];

function profileOf(seed) {
  const style = STYLES[seed % STYLES.length];
  const { inner, loose = inner, listens } = style;
  const editing = ["reads", "history", "editor", "files", "patches", ...(listens ? ["subscription"] : [])];
  const outer = style.outer ? [...inner, ...style.outer] : [...new Set([...loose, ...editing])];
  return { ...style, size: SIZES[seed % SIZES.length], outer, dragging: [...inner, "editor"] };
}

/** Plays the episode of a seed for `length` operations, or a few more. `tally` counts them by name. */
export async function playEpisode(seed, length, { grow, tally }) {
  const [random, profile, trail] = [seeded(seed), profileOf(seed), []];
  const menus = new Map();

  function choose(kinds = profile.inner) {
    const key = kinds.join();
    if (!menus.has(key))
      menus.set(
        key,
        kinds.flatMap((kind) => ACTIONS[kind]),
      );
    const action = random.pick(menus.get(key));
    tally.set(action.name, (tally.get(action.name) ?? 0) + 1);
    return action;
  }

  function perform(action, run) {
    trail.push(`${"  ".repeat(run.depth)}${action.name}`);
    return action(run);
  }

  const run = new Run(await createWorld(), { random, profile, grow, act: (on, kinds) => perform(choose(kinds), on) });
  Object.assign(run, { history: steps.emptyHistory(), listener: idleListener() });
  try {
    for (let i = 0; i < 4; i++) perform(entities.spawnMany, run);
    // Inside batches, a type that the world has not met is `busy`.
    checkWorld(run.world, run.state);
    if (profile.listens) toggleSubscription(run);
    while (trail.length < length) {
      const action = choose(steps.isIdle(run) ? profile.outer : profile.dragging);
      const waits = action.constructor !== Function;
      if (waits || random.chance(20)) await hearAll(run);
      grow("between actions");
      if (waits) await perform(action, run);
      else perform(action, run);
      if (random.below(profile.size) < 2) checkWorld(run.world, run.state);
    }
    await hearAll(run);
    checkWorld(run.world, run.state);
    if (profile.inner.includes("history")) steps.checkHistory(run);
  } catch (cause) {
    const story = `MODEL_SEED=${seed} fails at operation ${trail.length}, after\n${trail.slice(-12).join("\n")}`;
    throw new Error(`${story}\n${cause.message}\n${cause.stack}`, { cause });
  } finally {
    run.world.dispose();
  }
  return trail.length;
}
