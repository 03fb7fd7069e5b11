// Duplicating, copying and pasting.
import { adoptEdgeOrder, adoptRowOrder } from "./check.js";
import { relations, writable } from "./types.js";
import { assertMembers, assertSame, mapEntities } from "./values.js";

const saved = writable.filter(({ options }) => options.save !== false);

/** Some entities, the `members` that copying them takes, and the state that they are in now. */
export function someClip(run) {
  const given = Array.from({ length: 1 + run.random.below(3) }, run.entity).filter(Boolean);
  const source = run.state.clone();
  const transients = source.transients();
  const members = new Set(given.filter((e) => !transients.has(e)));
  for (const e of members) for (const child of source.childrenOf(e)) if (!transients.has(child)) members.add(child);
  return { given, members, source };
}

function copyEdges(state, { members, source }, here) {
  for (const type of relations) {
    const { symmetric, exclusive } = type.options;
    for (const from of members) {
      for (const { to, value } of source.edges(from, type)) {
        // An outsider keeps the exclusive partner that it has.
        const taken = symmetric && exclusive && !members.has(to) && state.edges(here(to), type).length > 0;
        if (here(to) && !taken) state.relate(here(from), type, here(to), mapEntities(type, value, here));
      }
    }
  }
}

/** Adds a clip to a run's world by `call`, and to its model. `how` is "duplicate", "home" or "abroad". */
export function addClip(run, clip, how, call) {
  const { world, state, random } = run;
  const { members, source } = clip;
  const [map, parent] = [new Map(), random.pick([undefined, undefined, null, run.entity()])];
  const roots = call({ map, parent });
  assertMembers(map.keys(), members, "the originals");
  const outside = (e) => (how !== "abroad" && state.alive.has(e) ? e : null);
  const here = (e) => map.get(e) ?? outside(e);
  const tops = [...members].filter((e) => !members.has(source.parentOf(e)));
  assertSame(roots, tops.map(here), "the new roots");

  for (const e of members) run.born(here(e));
  for (const e of members) {
    for (const type of saved) {
      const cell = source.cell(e, type);
      if (cell) state.write(here(e), type, mapEntities(type, cell.value, here), cell.enabled);
    }
    for (const child of source.childrenOf(e)) if (members.has(child)) state.place(here(child), here(e));
  }
  for (const e of tops) {
    const above = source.parentOf(e);
    if (parent !== undefined) state.place(here(e), parent);
    else if (above === undefined) continue;
    else if (how === "duplicate") state.place(here(e), above, state.childrenOf(above).indexOf(e) + 1);
    else state.place(here(e), outside(above));
  }
  copyEdges(state, clip, here);
  adoptRowOrder(world, state);
  adoptEdgeOrder(world, state);
}

const fits = (run, { members }) => run.state.alive.size + members.size <= 2 * run.profile.size;

export function duplicate(run) {
  const clip = someClip(run);
  if (fits(run, clip)) addClip(run, clip, "duplicate", (options) => run.world.duplicate(clip.given, options));
}

/** Pastes what may have been copied long ago. */
export function paste(run) {
  if (!run.clip || run.random.chance(50)) {
    run.clip = someClip(run);
    run.clip.text = run.world.copy(run.clip.given);
  } else if (fits(run, run.clip)) addClip(run, run.clip, "home", (options) => run.world.paste(run.clip.text, options));
}
