// Comparing a world with its model.
import assert from "node:assert/strict";
import { Parent } from "plinth-ecs";
import { components, Placed, relations } from "./types.js";
import { ascending, assertMembers, assertSame } from "./values.js";

/** Checks all that can be read through one handle, whether or not it is alive. */
export function checkEntity(world, state, e) {
  const alive = state.alive.has(e);
  assertSame(world.isAlive(e), alive, "isAlive", e);
  for (const type of components) {
    const cell = state.cell(e, type);
    const read = [world.has(e, type), world.isEnabled(e, type), world.get(e, type)];
    assertSame(read, [!!cell, !!cell?.enabled, cell?.value], type.name, "of", e);
  }
  const [parent, children] = [state.parentOf(e), state.childrenOf(e)];
  const index = parent === undefined ? undefined : state.childrenOf(parent).indexOf(e);
  assertSame(
    [world.parentOf(e), world.indexOf(e), world.childrenOf(e), world.childCount(e)],
    [alive ? (parent ?? null) : undefined, index, children, children.length],
    "the place of",
    e,
  );
  for (const type of relations) {
    const edges = world.targets(e, type).map((to) => ({ to, value: world.getRelation(e, type, to) }));
    assertSame([edges, world.sources(e, type)], [state.edges(e, type), state.sources(e, type)], type.name, "of", e);
  }
}

/** Checks the list of an entity's components. */
export function checkComponentsOf(world, state, e) {
  const names = (types) => types.map(({ name }) => name).sort();
  const actual = names(world.componentsOf(e)).filter((name) => name !== Placed.name);
  assertSame(actual, names(components.filter((type) => state.has(e, type))), "componentsOf", e);
}

/** Checks everything. */
export function checkWorld(world, state) {
  assertSame(world.size, state.alive.size, "size");
  assertMembers(world.entities(), state.alive, "entities");
  assertSame(world.childrenOf(null), state.childrenOf(null), "the roots");
  for (const [type, rows] of state.rows) assertSame([...world.query(type).entities()], rows, "the rows of", type.name);
  for (const [e, referrers] of state.referrers()) {
    checkEntity(world, state, e);
    assertSame(world.referrers(e), ascending(referrers), "the referrers of", e);
  }
}

/** Where the manual promises no order of rows, the model takes the world's, once the members agree. */
export function adoptRowOrder(world, state, types = components) {
  for (const type of types) {
    const rows = [...world.query(type).entities()];
    assertMembers(rows, state.rows.get(type), "the rows of", type.name);
    state.rows.set(type, rows);
  }
}

/** The same for the order of edges. */
export function adoptEdgeOrder(world, state) {
  for (const type of relations) {
    for (const e of state.outgoing.get(type).keys()) {
      const targets = world.targets(e, type);
      assertMembers(targets, state.targets(e, type), type.name, "from", e);
      state.outgoing.get(type).set(
        e,
        targets.map((to) => state.edge(e, type, to)),
      );
    }
    for (const e of state.incoming.get(type).keys()) {
      const sources = world.sources(e, type);
      assertMembers(sources, state.sources(e, type), type.name, "to", e);
      state.incoming.get(type).set(e, sources);
    }
  }
}

/** Takes the tree and the edges from the world, and checks that they are sound. */
export function adoptGraph(world, state) {
  const isKnown = (e) => assert.ok(state.alive.has(e), `the graph names ${e}, which is dead`);
  state.children = new Map();
  for (const e of [...state.rows.get(Parent)]) state.remove(e, Parent);
  for (const type of relations) for (const map of [state.outgoing, state.incoming]) map.set(type, new Map());
  for (const parent of [null, ...state.alive]) {
    for (const child of world.childrenOf(parent)) {
      isKnown(child);
      assert.ok(
        !state.isWithin(parent, child) && !state.has(child, Parent),
        `${child} is in a cycle, or has two places`,
      );
      state.place(child, parent);
    }
  }
  for (const type of relations) {
    for (const from of state.alive) {
      for (const to of world.targets(from, type)) {
        isKnown(to);
        assert.ok(!closesLoop(state, from, type, to), `${type.name} has a cycle`);
        state.relate(from, type, to, world.getRelation(from, type, to));
      }
    }
  }
  adoptEdgeOrder(world, state);
}

/** Whether an edge would be refused with `cycle`. */
export function closesLoop(state, from, type, to) {
  return !!type.options.tree && !!to && (to === from || closesLoop(state, from, type, state.targets(to, type)[0]));
}

/** Checks a world that was made from a scene, a patch or a clip, in any order of rows. */
export function checkCopy(world, state) {
  adoptRowOrder(world, state);
  checkWorld(world, state);
}
