import assert from "node:assert/strict";
import { test } from "node:test";
import { component, createWorld, t } from "plinth-ecs";
import { useComponent, useComponents, useDerived } from "plinth-ecs/react";
import { createElement as h, memo } from "react";
import { change, mount, probe } from "./react-support.js";

test("a definition from the previous document is not read in the next one", async () => {
  const make = async (...parts) => {
    const made = await createWorld();
    made.spawn(...parts);
    return made.save();
  };
  const Door = (fields) => component("Door", fields);
  const world = await createWorld();
  await world.load(await make(Door({ locked: t.bool }), component("Trap", { depth: t.u8 })));
  const [e] = world.entities();
  const Section = memo(({ type }) => JSON.stringify(useComponent(e, type)));
  const Inspector = () => useComponents(e).map((type) => h(Section, { key: type.name, type }));
  const { container } = await mount(world, h(Inspector), { strict: true });
  assert.equal(container.textContent, '{"locked":false}{"depth":0}');

  const next = await make(Door({}));
  await change(() => world.load(next));
  assert.equal(container.textContent, "{}");
  const { Parent: _, ...types } = world.toJSON().types;
  assert.deepEqual(Object.keys(types), ["Door"]);
  assert.deepEqual(world.componentsOf(e)[0].fields, {});
});

test("a value derived from membership follows a type that comes later, and passes over its writes", async () => {
  const world = await createWorld();
  const e = world.spawn();
  let reads = 0;
  const namesOf = () => {
    reads++;
    return world.componentsOf(e).map(({ name }) => name);
  };
  const seen = await probe(world, () => useDerived(namesOf, { types: [], membership: true }));
  const Trap = component("Trap", { depth: t.u8 });
  await change(() => world.attach(e, Trap));
  assert.deepEqual(seen.value, ["Trap"]);
  const before = reads;
  await change(() => world.set(e, Trap, { depth: 2 }));
  assert.equal(reads, before);
  await change(() => world.despawn(e));
  assert.deepEqual(seen.value, []);
});
