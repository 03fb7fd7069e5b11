// After random edits, every mounted hook must show what the world says, and render only if that changed.
import assert from "node:assert/strict";
import { test } from "node:test";
import { isDeepStrictEqual } from "node:util";
import { component, createWorld, Parent, relation, Transient, t } from "plinth-ecs";
import * as hooks from "plinth-ecs/react";
import { createElement as h } from "react";
import { change, mount } from "./react-support.js";
import { Hidden, Name, Position, seeded } from "./support.js";

const Link = component("Link", { to: t.entity, all: t.list(t.entity) });
const Selected = component("Selected", {}, { save: false });
const Likes = relation("Likes", { much: t.u8 });
const Touches = relation("Touches", {}, { symmetric: true });
const Follows = relation("Follows", {}, { exclusive: true });
const COMPONENTS = [Position, Name, Hidden, Link, Selected, Transient];
const RELATIONS = [Likes, Touches, Follows];

/** Each view is a name, a hook, and the same question put to the world. */
function viewsOf(world, entities) {
  const asked = (hook, call, ...args) => [hook.name, () => hook(...args), () => world[call](...args)];
  const queried = (build) => [`${build}`, () => hooks.useQuery(build), () => [...build(world).entities()]];
  const derived = (derive, options) => [`${derive}`, () => hooks.useDerived(derive, options), () => derive(world)];
  const names = (types) => types.map(({ name }) => name);
  const history = ({ labels, position, canUndo, canRedo, dirty }) => ({ labels, position, canUndo, canRedo, dirty });
  return [
    ...entities.flatMap((e) => [
      ...[...COMPONENTS, Parent].map((type) => asked(hooks.useComponent, "get", e, type)),
      ...RELATIONS.flatMap((type) => [
        asked(hooks.useTargets, "targets", e, type),
        asked(hooks.useSources, "sources", e, type),
      ]),
      asked(hooks.useHas, "has", e, Hidden),
      asked(hooks.useIsAlive, "isAlive", e),
      ["useComponents", () => names(hooks.useComponents(e)), () => names(world.componentsOf(e))],
      asked(hooks.useParent, "parentOf", e),
      ["useField", () => hooks.useField(e, Position, "x"), () => world.get(e, Position)?.x],
      queried((w) => w.query(Position).related(Likes, e)),
    ]),
    ...[null, ...entities].flatMap((e) => [
      asked(hooks.useChildren, "childrenOf", e),
      asked(hooks.useChildren, "childrenOf", e, 1, 3),
      asked(hooks.useChildCount, "childCount", e),
    ]),
    queried((w) => w.query(Position)),
    queried((w) => w.query(Parent)),
    queried((w) => w.query(Position).exclude(Hidden).any(Name, Link)),
    queried((w) => w.query(Name, Position).where((_, p) => p.x.gt(1))),
    queried((w) => w.query(Position).whereEnabled()),
    queried((w) => w.query(Position).related(Touches)),
    derived((w) => w.size),
    derived((w) => w.query(Position).sum((p) => p.x), { types: [Position] }),
    derived((w) => entities.map((e) => w.indexOf(e)), { types: [Parent] }),
    derived((w) => entities.map((e) => w.getRelation(entities[0], Likes, e)), { types: [Likes] }),
    ["useHistory", hooks.useHistory, () => history(world.history)],
  ];
}

function editsOf(world, entities, { below, pick, chance }) {
  const living = () => pick(entities.filter((e) => world.isAlive(e)));
  const saved = world.save();
  let snapshot = world.snapshot();
  const writes = [
    () => world.attach(living(), Position, { x: below(4), y: below(2) }),
    () => world.attach(living(), Name, { text: `${below(3)}` }),
    () => world.attach(living(), Link, { to: living(), all: [living(), living()] }),
    () => world.attach(living(), pick(COMPONENTS)),
    () => world.detach(living(), pick([...COMPONENTS, Parent])),
    () => world.field(Position, "x").set(living(), below(4)),
    () => world.setEnabled(living(), Position, chance(50)),
    () => world.query(Position).kernel((p) => void Object.assign(p, { x: p.x.neg().add(3) }))(),
    () => world.setParent(living(), chance(30) ? null : living()),
    () => world.setParent(living(), chance(30) ? null : living(), 0),
    () => world.relate(living(), Likes, living(), { much: below(3) }),
    () => world.relate(living(), pick(RELATIONS), living()),
    () => world.unrelate(living(), pick(RELATIONS), living()),
    () => chance(30) && world.despawn(living()),
    () => world.duplicate([living()]),
  ];
  const write = () => {
    try {
      pick(writes)();
    } catch (error) {
      if (!["cycle", "dead-entity", "bad-value"].includes(error.code)) throw error;
    }
  };
  const step = () => world.transact(`step ${below(9)}`, write);
  const rare = [
    () => world.history.markSaved(),
    () => world.restore(snapshot),
    () => {
      snapshot = world.snapshot();
    },
    async () => {
      await world.load(saved);
      snapshot = world.snapshot();
      return "loaded";
    },
    () => {
      const open = world.begin("drag");
      write();
      open.cancel();
    },
  ];
  return [write, write, step, step, step, () => world.undo(), () => world.redo(), () => chance(40) && pick(rare)()];
}

for (const strict of [false, true]) {
  test(`hooks agree with the world through random edits${strict ? ", under StrictMode" : ""}`, async () => {
    for (let seed = 0; seed < 2; seed++) {
      const random = seeded(seed + 100 * strict);
      const world = await createWorld();
      const entities = [...world.spawnMany(6, Position)];
      const views = viewsOf(world, entities).map(([name, use, ask]) => ({ name, use, ask, renders: 0 }));
      function View({ view }) {
        view.value = view.use();
        view.renders++;
        return null;
      }
      const elements = views.map((view, key) => h(View, { view, key }));
      const { unmount } = await mount(world, elements, { strict });
      const edits = editsOf(world, entities, random);
      for (let turn = 0; turn < 200; turn++) {
        const before = views.map((view) => ({ ...view }));
        const loaded = (await change(random.pick(edits))) === "loaded";
        views.forEach(({ name, value, ask, renders }, i) => {
          const place = `seed ${seed}, turn ${turn}: ${name}`;
          assert.deepEqual({ place, value }, { place, value: ask() });
          if (loaded || renders === before[i].renders || !isDeepStrictEqual(value, before[i].value)) return;
          assert.fail(`${place} rendered an unchanged result`);
        });
      }
      await unmount();
      world.dispose();
    }
  });
}
