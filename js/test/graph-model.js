// A world as plain data, and random edits that are made to it and to a real world alike.
import assert from "node:assert/strict";
import { component, Parent, relation, t } from "plinth-ecs";
import { refuses } from "./support.js";

export const Spot = component("Spot", { x: t.f32, n: t.i32 });
export const Door = component("Door", { name: t.string, opens: t.entity, keys: t.list(t.entity) });
export const relations = [
  relation("Sees", { weight: t.u8, via: t.entity }),
  relation("Knows", {}, { symmetric: true }),
  relation("Weds", {}, { symmetric: true, exclusive: true }),
  relation("Aims", { weight: t.u8 }, { exclusive: true }),
  relation("Serves", {}, { tree: true, cascade: true }),
];

export const emptyState = () => ({ alive: [], spots: {}, doors: {}, children: {}, edges: [] });

const without = (list, gone) => list.filter((e) => !gone.includes(e));
const parentIn = (state, e) => Object.keys(state.children).find((parent) => state.children[parent].includes(e));
const ascending = (list) => [...new Set(list)].sort((a, b) => a - b);

/** The other ends of e's edges, as `targets` lists them, or as `sources` does. */
function ends(state, r, e, forward) {
  const { symmetric } = relations[r].options;
  return state.edges.flatMap(({ relation, from, to }) => {
    if (relation !== r) return [];
    return from === e && (forward || symmetric) ? [to] : to === e && (!forward || symmetric) ? [from] : [];
  });
}

function findEdge(state, r, a, b) {
  const joins = ({ from, to }) =>
    (from === a && to === b) || (relations[r].options.symmetric && from === b && to === a);
  return state.edges.find((edge) => edge.relation === r && joins(edge));
}

function unplace(state, e) {
  const parent = parentIn(state, e);
  if (parent) state.children[parent] = without(state.children[parent], [e]);
}

function despawn(state, entities) {
  const gone = new Set(entities);
  for (const e of gone)
    for (const other of [...(state.children[e] ?? []), ...ends(state, 4, e, false)]) gone.add(other);
  for (const e of gone) unplace(state, e);
  for (const e of gone) for (const map of [state.spots, state.doors, state.children]) delete map[e];
  state.alive = without(state.alive, [...gone]);
  state.edges = state.edges.filter(({ from, to }) => !gone.has(from) && !gone.has(to));
  for (const { value } of state.edges) if (gone.has(value.via)) value.via = null;
  for (const door of Object.values(state.doors)) {
    if (gone.has(door.opens)) door.opens = null;
    door.keys = without(door.keys, [...gone]);
  }
}

function relate(world, state, r, from, to, value) {
  const { symmetric, exclusive, tree } = relations[r].options;
  const existing = findEdge(state, r, from, to);
  for (let e = to; tree && e; [e] = ends(state, r, e, true)) {
    if (e === from) return refuses("cycle", () => world.relate(from, relations[r], to));
  }
  assert.equal(world.relate(from, relations[r], to, value), !!existing);
  if (existing) return Object.assign(existing, { value });
  const displaced = (edge) => (symmetric ? without([edge.from, edge.to], [from, to]).length < 2 : edge.from === from);
  state.edges = state.edges.filter((edge) => !((exclusive || tree) && edge.relation === r && displaced(edge)));
  state.edges.push({ relation: r, from, to, value });
}

function setParent(world, state, random, child, parent) {
  for (let e = parent; e; e = Number(parentIn(state, e))) {
    if (e === child) return refuses("cycle", () => world.setParent(child, parent));
  }
  const siblings = without(state.children[parent] ?? [], [child]);
  refuses("bad-value", () => world.setParent(child, parent, siblings.length + 1));
  const index = random.pick([undefined, 0, random.below(siblings.length + 1), random.below(siblings.length + 1)]);
  world.setParent(child, parent, index);
  unplace(state, child);
  state.children[parent] = siblings.toSpliced(index ?? siblings.length, 0, child);
}

/** Makes one random edit to both. */
export function edit(world, state, random) {
  const any = () => random.pick(state.alive);
  const maybe = () => (random.chance(80) ? (any() ?? null) : null);
  const door = () => ({
    name: `d${random.below(5)}`,
    opens: maybe(),
    keys: state.alive.filter(() => random.chance(5)),
  });
  const spawn = () => {
    const [spot, doorValue] = [{ x: random.below(9), n: 0 }, door()];
    const parts = [Spot(spot), Door(doorValue)].slice(0, random.below(3));
    for (const e of random.chance(50) ? [world.spawn(...parts)] : world.spawnMany(3, ...parts)) {
      state.alive.push(e);
      if (parts[0]) state.spots[e] = { ...spot };
      if (parts[1]) state.doors[e] = { ...doorValue };
    }
  };
  if (state.alive.length < 3) return spawn();
  const [e, r] = [any(), random.below(relations.length)];
  const addOne = (loop) => () => {
    loop(world.query(Spot).exclude(Door));
    for (const [owner, spot] of Object.entries(state.spots)) if (!state.doors[owner]) spot.x++;
  };
  const place = () => setParent(world, state, random, e, random.pick([null, null, state.alive[0], any()]));
  const link = () => {
    const value = [{ weight: random.below(9), via: maybe() }, {}, {}, { weight: random.below(9) }, {}][r];
    relate(world, state, r, e, any(), value);
  };
  random.pick([
    () => state.alive.length < 90 && spawn(),
    () => state.alive.length < 90 && spawn(),
    () => {
      const gone = random.chance(70) ? [e] : [e, any(), any()];
      if (gone.length === 1) world.despawn(e);
      else assert.equal(world.despawnMany(gone), new Set(gone).size);
      despawn(state, gone);
    },
    () => {
      state.doors[e] = door();
      world.attach(e, Door, state.doors[e]);
    },
    () => {
      state.spots[e] = { x: 1, n: random.below(9) };
      world.attach(e, Spot, state.spots[e]);
    },
    () => {
      const [type, map] = random.pick([
        [Spot, state.spots],
        [Door, state.doors],
      ]);
      world.detach(e, type);
      delete map[e];
    },
    () => {
      const [name, value] = random.pick(Object.entries(door()));
      if (!state.doors[e]) return;
      world.set(e, Door, { [name]: value });
      state.doors[e][name] = value;
    },
    () => state.spots[e] && world.field(Spot, "n").set(e, ++state.spots[e].n),
    random.pick([
      addOne((query) => query.each((_, spot) => spot.x++)),
      addOne((query) => query.batches((_, { x }) => x.set(x.map((value) => value + 1)))),
      addOne((query) => query.kernel((spot) => Object.assign(spot, { x: spot.x.add(1) }))()),
      () => world.query(Door, Spot).pack(),
    ]),
    place,
    place,
    place,
    place,
    () => {
      assert.equal(world.detach(e, Parent), !!parentIn(state, e));
      unplace(state, e);
    },
    link,
    link,
    link,
    () => {
      const to = random.pick(ends(state, r, e, true)) ?? any();
      const edge = findEdge(state, r, e, to);
      assert.equal(world.unrelate(e, relations[r], to), !!edge);
      state.edges = without(state.edges, [edge]);
    },
  ])();
}

/** What can be read of each entity of the model. */
export function expectedView(state) {
  const roots = state.children.null ?? [];
  const entities = ascending(state.alive).map((e) => {
    const parent = parentIn(state, e);
    const names = (owner) => state.doors[owner]?.opens === e || state.doors[owner]?.keys.includes(e);
    return {
      e,
      spot: state.spots[e],
      door: state.doors[e],
      place: [Number(parent) || null, state.children[parent]?.indexOf(e), !!parent],
      children: state.children[e] ?? [],
      targets: relations.map((_, r) => ends(state, r, e, true).map((to) => [to, findEdge(state, r, e, to).value])),
      sources: relations.map((_, r) => ends(state, r, e, false)),
      referrers: ascending([
        ...state.alive.filter(names),
        ...relations.flatMap((_, r) => ends(state, r, e, false)),
        ...state.edges.filter((edge) => edge.value.via === e).map((edge) => edge.from),
      ]),
    };
  });
  return { roots, entities };
}

/** The same, read from a world. */
export function viewOf(world) {
  const entities = ascending(world.entities()).map((e) => ({
    e,
    spot: world.get(e, Spot),
    door: world.get(e, Door),
    place: [world.parentOf(e), world.indexOf(e), world.has(e, Parent)],
    children: world.childrenOf(e),
    targets: relations.map((type) => world.targets(e, type).map((to) => [to, world.getRelation(e, type, to)])),
    sources: relations.map((type) => world.sources(e, type)),
    referrers: world.referrers(e),
  }));
  return { roots: world.childrenOf(null), entities };
}

/** Asserts that two views are equal. Comparing their text first is many times quicker. */
export function assertSame(actual, expected, message) {
  if (JSON.stringify(actual) !== JSON.stringify(expected)) assert.deepEqual(actual, expected, message);
}
