// The three kinds of loop, with bodies that do all that each allows.
import assert from "node:assert/strict";
import { PlinthError } from "plinth-ecs";
import { refuses } from "../support.js";
import { attach, despawn, detach, readField, set, setField } from "./entities.js";
import { fieldsOf } from "./expressions.js";
import { someQuery } from "./queries.js";
import { Hidden, writable } from "./types.js";
import { assertMembers, assertSame, isNumber, wrongValue } from "./values.js";

const interruption = new Error("the body throws");

/** Runs a loop whose body may call `interrupt`, and says whether it ran to its end. */
function completes(run, loop) {
  const throws = run.random.chance(10);
  let thrown = false;
  try {
    loop(() => {
      thrown = throws && run.random.chance(20);
      if (thrown) throw interruption;
    });
  } catch (error) {
    if (error === interruption) return false;
    throw error;
  }
  assert.ok(!thrown, "the body's exception was swallowed");
  return true;
}

/** Something that a body does, to the entity in hand, to one that is still to come, or to anything. */
function meddle(run, { given }, e, coming) {
  const { random, state } = run;
  const [other, type] = [random.pick([e, coming[0], random.pick(coming)]), random.pick(given)];
  if (random.chance(50) || !state.alive.has(other) || !writable.includes(type)) return run.nest(2);
  const writes = state.has(other, type) ? [() => set(run, type, other), () => setField(run, type, other)] : [];
  random.pick([() => despawn(run, other), () => detach(run, other, type), () => attach(run, other, type), ...writes])();
}

/** Says when a body meddles: never in half of the loops, and otherwise about three times. */
function meddling({ random, depth }, count) {
  const wanted = depth < 2 && random.chance(50);
  return () => wanted && random.below(count) < 3;
}

export function forOf(run) {
  const chosen = someQuery(run);
  const coming = chosen.matches();
  const expected = coming.map((e) => [e, ...chosen.valuesOf(e, chosen.given)]);
  const meddles = meddling(run, coming.length);
  for (const copies of chosen.query) {
    assertSame(copies, expected.shift(), "the copies of", coming.shift());
    if (coming.length > 0) run.grow("for…of");
    if (meddles()) meddle(run, chosen, copies[0], coming);
  }
  assertSame(coming, [], "the entities that for…of left out");
}

function useRow(run, { writes }, e, type, row) {
  const name = run.fieldName(type);
  if (!row || !name) return;
  if (!run.state.has(e, type)) return assert.throws(() => row[name], PlinthError);
  assertSame(row[name], run.state.get(e, type)[name], `${type.name}.${name} in the row of`, e);
  const value = run.value(type, name);
  const assigning = (given) => () => Object.assign(row, { [name]: given });
  if (run.random.chance(2)) {
    refuses("bad-value", assigning(writes.has(type) ? wrongValue(type.fields[name], run.random) : value));
  } else if (writes.has(type) && run.random.chance(50)) {
    row[name] = value;
    run.state.write(e, type, { [name]: value });
  }
}

export function each(run) {
  const chosen = someQuery(run);
  const { query, given, passes, valuesOf } = chosen;
  const coming = chosen.matches();
  const meddles = meddling(run, coming.length);
  let kept;
  const visit = (interrupt, e, ...rows) => {
    while (coming.length > 0 && !passes(coming[0])) coming.shift();
    assertSame(e, coming.shift(), "the entity that each visits");
    assertSame(
      rows.map((row) => row && { ...row }),
      valuesOf(e, given),
      "the rows of",
      e,
    );
    const useOne = (i = run.random.below(rows.length)) => useRow(run, chosen, e, given[i], rows[i]);
    useOne();
    if (coming.length > 0) run.grow("each");
    if (meddles()) meddle(run, chosen, e, coming);
    useOne();
    [kept] = rows;
    interrupt();
  };
  if (completes(run, (interrupt) => query.each((...all) => visit(interrupt, ...all)))) {
    assertSame(coming.filter(passes), [], "the entities that each left out");
  }
  const name = run.fieldName(given[0]);
  if (kept && name) refuses("bad-value", () => kept[name]);
}

export function batches(run) {
  const { world, state, random } = run;
  const { query, required, given, writes, matches } = someQuery(run);
  const fields = fieldsOf(given, (type) => isNumber(type) || (type.length && isNumber(type.element)));
  const [expected, visited] = [matches(), []];
  const visit = (interrupt, count, ...arrays) => {
    const entities = [...arrays.pop()];
    assertSame(entities.length, count, "a batch's count");
    visited.push(...entities);
    for (const e of entities)
      assertSame(
        arrays.map(Boolean),
        given.map((type) => state.has(e, type)),
        "a batch's arrays",
      );
    for (const { source, name, type } of fields.filter(({ source }) => arrays[source])) {
      const [array, owner, length] = [arrays[source][name], given[source], type.length ?? 1];
      const values = entities.flatMap((e) =>
        type.length ? [...state.get(e, owner)[name]] : state.get(e, owner)[name],
      );
      assertSame([...array], values, `${owner.name}.${name} in a batch`);
      if (!writes.has(owner) || random.chance(60)) continue;
      entities.forEach((e, i) => {
        const value = run.value(owner, name);
        array.set(type.length ? value : [value], i * length);
        state.write(e, owner, { [name]: value });
      });
    }
    given.forEach((type, i) => {
      if (arrays[i] && writes.has(type)) for (const e of entities) state.write(e, type, {});
    });
    const [e] = entities;
    assertSame([world.isAlive(e), world.has(e, required[0])], [true, true], "reading inside batches");
    const forbidden = [() => world.spawn(), () => world.despawn(e), () => query.count(), () => world.fork()];
    refuses("busy", random.pick([...forbidden, () => world.attach(e, Hidden), () => world.undo()]));
    interrupt();
  };
  if (!completes(run, (interrupt) => query.batches((...all) => visit(interrupt, ...all)))) return;
  (given.length > required.length ? assertMembers : assertSame)(visited, expected, "the entities of batches");
  readField(run);
}
