// Runs both sides of each row in docs/coming-from.md on one small scene, and compares the results and the scenes.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import * as bitecs from "bitecs";
import * as koota from "koota";
import * as plinth from "plinth-ecs";

const AsyncFunction = (async () => {}).constructor;

// Each library's names for the scene, and a few calls with which to fill it and read it.
const libraries = {
  async Plinth() {
    const { component, createWorld, relation, t } = plinth;
    const world = await createWorld();
    const [Position, Velocity] = ["Position", "Velocity"].map((name) => component(name, { x: t.f32, y: t.f32 }));
    const Likes = relation("Likes");
    return {
      names: { ...plinth, world, Position, Velocity, Hidden: component("Hidden"), Likes },
      spawn: () => world.spawn(),
      add: (e, type, x) => world.attach(e, type, x && { x }),
      like: (e, other) => world.relate(e, Likes, other),
      all: () => world.entities(),
      x: (e, type) => world.get(e, type)?.x,
      liked: (e) => world.targets(e, Likes),
    };
  },
  bitECS() {
    const world = bitecs.createWorld();
    const Likes = bitecs.createRelation();
    return {
      names: { ...bitecs, world, Position: { x: [] }, Velocity: { x: [] }, Hidden: {}, Likes },
      spawn: () => bitecs.addEntity(world),
      add(e, type, x) {
        bitecs.addComponent(world, e, type);
        if (x) type.x[e] = x;
      },
      like: (e, other) => bitecs.addComponent(world, e, Likes(other)),
      all: () => bitecs.getAllEntities(world),
      x: (e, type) => (bitecs.hasComponent(world, e, type) ? type.x[e] : undefined),
      liked: (e) => bitecs.getRelationTargets(world, e, Likes),
    };
  },
  koota() {
    koota.universe.reset();
    const world = koota.createWorld();
    const [Position, Velocity] = [0, 1].map(() => koota.trait({ x: 0, y: 0 }));
    const Likes = koota.relation();
    return {
      names: { ...koota, world, Position, Velocity, Hidden: koota.trait(), Likes },
      spawn: () => world.spawn(),
      add: (e, type, x) => e.add(x ? type({ x }) : type),
      like: (e, other) => e.add(Likes(other)),
      all: () => world.query(Position),
      x: (e, type) => e.get(type)?.x,
      liked: (e) => e.targetsFor(Likes),
    };
  },
};

async function outcome(library, task, code) {
  const { names, spawn, add, like, all, x, liked } = await libraries[library]();
  const { Position, Velocity, Hidden } = names;
  const [e, other, third] = [1, 2, 3].map(spawn);
  for (const [i, entity] of [e, other, third].entries()) add(entity, Position, i + 1);
  add(e, Velocity, 5);
  add(other, Hidden);
  like(e, other);

  const place = (entity) => [e, other, third].indexOf(entity);
  const places = (entities) => Array.from(entities, place).sort();
  const heard = [];
  const scope = { ...names, e, other, hear: (entity) => heard.push(entity) };
  const isQuestion = /^(Ask|Read|Find)/.test(task);
  const result = await AsyncFunction(
    ...Object.keys(scope),
    isQuestion ? `return ${code}` : code,
  )(...Object.values(scope));
  if (task === "Free a world") return;
  // bitECS's lists are live, so this is read before the scene changes again.
  const answer = task.startsWith("Find") ? places(result) : result;

  add(third, Velocity, 6);
  await Promise.resolve();
  const describe = (one) => JSON.stringify([place(one), x(one, Position), x(one, Velocity), places(liked(one))]);
  return {
    answer,
    heard: places(heard),
    scene: Array.from(all(), describe).sort(),
  };
}

const page = await readFile(new URL("../../docs/coming-from.md", import.meta.url), "utf8");

for (const library of ["bitECS", "koota"]) {
  test(`each row of the table for ${library} does the same on both sides`, async () => {
    const table = page.split(`| To | ${library} | Plinth |\n`)[1].split("\n\n")[0];
    for (const row of table.split("\n").slice(1)) {
      const [, task, theirs, ours] = /^\| (.+) \| `(.+)` \| `(.+)` \|$/.exec(row);
      assert.deepEqual([task, await outcome("Plinth", task, ours)], [task, await outcome(library, task, theirs)]);
    }
  });
}
