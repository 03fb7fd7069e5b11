// Actions on entities, components and fields. Each is made to the world and to the model alike.
import { adoptRowOrder, checkComponentsOf, checkEntity } from "./check.js";
import { Bag, Door, writable } from "./types.js";
import { assertSame, defaultsOf, listOf, randomValue } from "./values.js";

const room = (run) => 2 * run.profile.size - run.state.alive.size;

function someComponents(run) {
  const types = new Set([
    ...writable.slice(0, 2).filter(() => run.random.chance(70)),
    run.component(),
    run.component(),
  ]);
  return run.random.chance(5) ? [] : [...types];
}

export function spawn(run) {
  if (room(run) <= 0) return;
  const parts = someComponents(run).map((type) => [type, run.random.chance(15) ? undefined : run.fields(type)]);
  const e = run.world.spawn(...parts.map(([type, fields]) => (fields ? type(run.input(fields)) : type)));
  run.born(e);
  for (const [type, fields] of parts) run.state.write(e, type, fields);
}

export function spawnMany(run) {
  const { random } = run;
  const count = random.below(Math.max(Math.min(room(run), run.profile.size / 2), 1));
  const parts = someComponents(run).map((type) => {
    const name = run.fieldName(type);
    if (!name || random.chance(50)) {
      const fields = run.fields(type);
      return { type, part: type(run.input(fields)), at: () => fields };
    }
    const column = Array.from({ length: count }, () => run.value(type, name));
    const part = type.columns({ [name]: random.chance(70) ? listOf(type.fields[name], column) : column });
    return { type, part, at: (i) => ({ [name]: column[i] }) };
  });
  const entities = run.world.spawnMany(count, ...parts.map(({ part }) => part));
  assertSame(entities.length, count, "spawnMany");
  entities.forEach((e, i) => {
    run.born(e);
    for (const { type, at } of parts) run.state.write(e, type, at(i));
  });
}

function died(run, entities) {
  const gone = run.state.withDependents(entities);
  run.state.erase(gone);
  if (gone.size > entities.length) adoptRowOrder(run.world, run.state);
}

export function despawn(run, e = run.entity()) {
  const alive = run.state.alive.has(e);
  assertSame(run.world.despawn(e), alive, "despawn", e);
  if (alive) died(run, [e]);
}

export function despawnMany(run) {
  const { random, state } = run;
  const all = [...state.alive];
  const last = all.slice(-1 - random.below(1 + (all.length >> 2)));
  const gone = random.pick([last, last.toReversed(), all.filter(() => random.chance(6))]);
  const given = random.pick([gone, Float64Array.from(gone), new Set(gone), [...gone, run.dead(), ...gone]]);
  assertSame(run.world.despawnMany(given), gone.length, "despawnMany");
  died(run, gone);
}

export function attach(run, e = run.entity(), type = run.component()) {
  if (!e) return;
  const definition = run.definition(type);
  const fields = run.random.chance(15) ? undefined : run.fields(definition);
  run.world.attach(e, definition, fields && run.input(fields));
  run.state.write(e, type, { ...defaultsOf(definition), ...fields });
}

export function detach(run, e = run.entity(), type = run.component()) {
  if (!e) return;
  assertSame(run.world.detach(e, run.definition(type)), run.state.remove(e, type), "detach", type.name, e);
}

export function set(run, type = run.component(), e = run.owner(type)) {
  const definition = run.definition(type);
  const name = run.fieldName(definition);
  if (!e || !name) return;
  const fields = { ...run.fields(definition), [name]: run.value(definition, name) };
  run.world.set(e, definition, run.input(fields));
  run.state.write(e, type, fields);
}

export function setField(run, type = run.component(), e = run.owner(type)) {
  const name = run.fieldName(type);
  if (!e || !name) return;
  const [field, value] = [run.accessor(type, name), run.value(type, name)];
  assertSame(field.get(e), run.state.get(e, type)[name], `${type.name}.${name} of`, e);
  field.set(e, value);
  run.state.write(e, type, { [name]: value });
}

export function setElements(run) {
  const { random, state } = run;
  const type = random.pick([Bag, Bag, Door]);
  const [e, name] = [run.owner(type), run.fieldName(type, ({ element }) => element)];
  const elements = [...(state.get(e, type)?.[name] ?? [])];
  if (elements.length === 0) return;
  const [field, { element, length }] = [run.accessor(type, name), type.fields[name]];
  const at = random.below(elements.length);
  assertSame(
    [
      field.getAt(e, at),
      field.read(
        e,
        elements.map(() => 0),
      ),
    ],
    [elements[at], elements],
    name,
    "of",
    e,
  );
  const fresh = () => randomValue(element, random, run.entity) ?? (length ? null : e);
  const values = Array.from({ length: 1 + random.below(elements.length - at) }, fresh);
  if (values.length === 1) field.setAt(e, at, values[0]);
  else field.write(e, random.chance(50) ? listOf(element, values) : values, at);
  state.write(e, type, { [name]: listOf(element, elements.toSpliced(at, values.length, ...values)) });
}

export function setEnabled(run) {
  const type = run.random.pick(writable);
  const [e, on] = [run.owner(type), run.random.chance(50)];
  if (!e) return;
  run.world.setEnabled(e, type, on);
  run.state.write(e, type, {}, on);
}

/** Reads without a call into Go, which would give the wrapper a chance to renew its views. */
export function readField(run) {
  const type = run.component();
  const [e, name] = [run.random.pick([run.owner(type), run.entity(), run.dead()]), run.fieldName(type)];
  if (name) assertSame(run.accessor(type, name).get(e), run.state.get(e, type)?.[name], `${type.name}.${name} of`, e);
}

export function readEntity(run) {
  const e = (run.random.chance(80) && run.entity()) || run.dead();
  checkEntity(run.world, run.state, e);
  checkComponentsOf(run.world, run.state, e);
}
