// Calls that must be refused. The model stays as it is, so later checks show that the world did too.
import { Parent } from "plinth-ecs";
import { refuses } from "../support.js";
import { checkEntity } from "./check.js";
import { Bag, Door, Hidden, Hit, relations, Spot, writable } from "./types.js";
import { assertSame, wrongValue } from "./values.js";

const [Sees] = relations;

function wrongValues(run, e, type) {
  const { world, random } = run;
  const name = run.fieldName(type);
  const wrong = wrongValue(type.fields[name], random);
  // The good fields come first, so that a call which writes as it checks is caught.
  const { [name]: _, ...good } = run.fields(type);
  const fields = random.chance(80) ? { ...good, [name]: wrong } : { ...good, unknown: 1 };
  return [
    () => world.set(e, type, fields),
    () => world.attach(e, type, fields),
    () => world.spawn(Hidden, type(fields)),
    () => world.spawnMany(3, Hidden, type(fields)),
    () => world.spawnMany(2, Hidden, type.columns({ [name]: [run.value(type, name), wrong] })),
    () => world.spawnMany(2, type.columns({ [name]: [run.value(type, name)] })),
    () => run.accessor(type, name).set(e, wrong),
  ];
}

function wrongCalls(run, e, type) {
  const { world, state } = run;
  const lacking = writable.find((other) => !state.has(e, other) && other !== Hidden);
  const [bag, tiles] = [run.owner(Bag), run.accessor(Bag, "tiles")];
  return [
    lacking && (() => world.set(e, lacking, run.fields(lacking))),
    bag && (() => tiles.setAt(bag, 4, 1)),
    bag && (() => tiles.write(bag, Uint16Array.of(1, 2), 3)),
    bag && (() => tiles.write(bag, [1, 2, -1])),
    () => world.setEnabled(e, type, 1),
    () => world.attach(e, Parent, { entity: null }),
    () => world.attach(e, Sees),
    () => world.relate(e, Sees, e, { weight: 256 }),
    () => world.send(Hit, { note: "lost", damage: 0.5 }),
    () => world.spawnMany(-1, type),
    () => world.setParent(e, null, 0.5),
    () => world.query(Spot).where((spot) => spot.x.gt(0) && spot.y.gt(0)),
  ].filter(Boolean);
}

function deadHandles(run, e, type) {
  const { world } = run;
  const dead = run.dead();
  // In a field, what could never be a handle is `bad-value`.
  const named = run.given.has(dead) ? dead : e + 2 ** 44;
  return [
    () => world.attach(dead, type),
    () => world.set(dead, Spot, { x: 1 }),
    () => run.accessor(Spot, "n").set(dead, 1),
    () => run.accessor(Bag, "tiles").setAt(dead, 0, 1),
    () => world.setEnabled(dead, type, false),
    () => world.attach(e, Door, { opens: e, keys: [e, named] }),
    () => world.spawn(Spot, Door({ opens: named })),
    () => world.spawnMany(2, Spot, Door.columns({ opens: [e, named] })),
    () => world.relate(e, Sees, dead),
    () => world.relate(e, Sees, e, { via: named }),
    () => world.setParent(e, dead),
    () => world.setParent(dead, e),
    () => world.duplicate([e, dead]),
    () => world.duplicate([e], { parent: dead }),
  ];
}

function wrongFiles({ world }, e) {
  return [() => world.paste(world.copy([e]).slice(0, -8)), () => world.apply(world.save())];
}

export function refusal(run) {
  const { world, state, random } = run;
  const type = random.pick(writable.filter((other) => other !== Hidden));
  const e = run.owner(type);
  if (!e) return;
  const [code, calls] = random.pick([
    ["bad-value", wrongValues],
    ["bad-value", wrongValues],
    ["bad-value", wrongCalls],
    ["dead-entity", deadHandles],
    ["dead-entity", deadHandles],
    ["bad-scene", wrongFiles],
  ]);
  const [call, version] = [random.pick(calls(run, e, type)), world.version(type)];
  refuses(code, call);
  assertSame([world.size, world.version(type)], [state.alive.size, version], "after", call);
  checkEntity(world, state, e);
}
