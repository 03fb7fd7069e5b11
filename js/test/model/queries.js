// Random queries, and the actions that answer them without a loop.
import { Parent, read } from "plinth-ecs";
import { refuses } from "../support.js";
import { adoptRowOrder } from "./check.js";
import { expressionsOver, plusArgument, tamed, withoutNaN } from "./expressions.js";
import { components, Local, relations, Speed, Spot } from "./types.js";
import { assertSame, listOf, RANGES } from "./values.js";

/** A query with its meaning. `writes` holds those of its components that are not in `read()`. */
function newQuery(run) {
  const { world, random } = run;
  const unused = new Set(components);
  const take = (type) => (unused.delete(type) ? [type] : []);
  const some = (most) => Array.from({ length: 1 + random.below(most) }, () => take(random.pick(components))).flat();
  const common = random.pick([[Spot], [Spot, Speed], [Speed, Spot], []]).flatMap(take);
  const others = common.length === 0 || random.chance(40) ? some(2) : [];
  const required = random.chance(50) ? [...common, ...others] : [...others, ...common];
  const optional = random.chance(25) ? some(2) : [];
  const writes = new Set(
    [...required, ...optional].filter((type) => type !== Parent && type !== Local && random.chance(70)),
  );
  const terms = (types) => types.map((type) => (writes.has(type) ? type : read(type)));
  const valuesOf = (e, types = required) => types.map((type) => run.state.get(e, type));
  const expressions = expressionsOver(required, random);

  let query = world.query(...terms(required));
  const tests = required.map((type) => (e) => run.state.has(e, type));
  const refine = (refined, test) => {
    query = refined;
    tests.push(test);
  };
  const filters = {
    exclude(types = some(2)) {
      refine(query.exclude(...types), (e) => !types.some((type) => run.state.has(e, type)));
    },
    any(types = [...some(3), random.pick(components)]) {
      refine(query.any(...types), (e) => types.some((type) => run.state.has(e, type)));
    },
    whereEnabled() {
      refine(query.whereEnabled(), (e) => required.every((type) => run.state.cell(e, type).enabled));
    },
    related(type = random.pick(relations)) {
      if (random.chance(50)) return refine(query.related(type), (e) => run.state.edges(e, type).length > 0);
      const target = random.pick([...run.state.incoming.get(type).keys()]) ?? run.dead();
      refine(query.related(type, target), (e) => !!run.state.edge(e, type, target));
    },
    where(condition = expressions?.condition(2)) {
      if (!condition) return;
      const build = (...rows) => [run.grow("trace"), condition.build(rows)][1];
      refine(query.where(build), (e) => condition.value(valuesOf(e)));
    },
  };
  for (let n = random.below(3); n > 0; n--) random.pick([...Object.values(filters), filters.where])();
  if (optional.length > 0) query = query.optional(...terms(optional));

  const passes = (e) => tests.every((test) => test(e));
  const matches = () => run.state.rows.get(required[0]).filter(passes);
  return { query, required, given: [...required, ...optional], writes, expressions, valuesOf, passes, matches };
}

/** A new query, or one kept from long ago, whose matches Go may remember. */
export function someQuery(run) {
  run.queries ??= [];
  const at = run.random.below(8);
  if (!run.queries[at] || run.random.chance(30)) run.queries[at] = newQuery(run);
  return run.queries[at];
}

export function listMatches(run) {
  const { query, matches } = someQuery(run);
  const expected = matches();
  if (run.random.chance(50)) assertSame(query.count(), expected.length, "count");
  assertSame([...query.entities()], expected, "a query's entities");
}

export function reduce(run) {
  const { query, matches, expressions, valuesOf } = someQuery(run);
  if (!expressions) return;
  const [name, fold] = run.random.pick([
    ["min", Math.min],
    ["max", Math.max],
    ["sum", (...values) => values.reduce((a, b) => a + b, 0)],
  ]);
  const term = name === "sum" ? tamed(expressions.number(2)) : expressions.number(2);
  const expected = fold(...matches().map((e) => term.value(valuesOf(e))));
  assertSame(
    query[name]((...rows) => term.build(rows)),
    expected,
    name,
  );
}

function newKernel(run) {
  const { random } = run;
  const { query, required, writes, matches, valuesOf } = someQuery(run);
  const { fields = [], number } = expressionsOver(required, random) ?? {};
  const targets = fields.filter(({ source }) => writes.has(required[source]));
  if (targets.length === 0) return undefined;
  const stores = Array.from({ length: 1 + random.below(3) }, () => {
    const target = random.pick(targets);
    const value = (RANGES[target.type.kind] ? tamed : withoutNaN)(plusArgument(number(2)));
    // From here on the field stands for what it was assigned, before any rounding.
    fields[fields.findIndex(({ build }) => build === target.build)] = { ...value, build: target.build };
    return { target, value };
  });
  const build = (...rows) => {
    run.grow("trace");
    for (const { target, value } of stores) rows[target.source][target.name] = value.build(rows);
  };
  // A kernel has as many arguments as its function has parameters after the components.
  const call = query.kernel(Object.defineProperty(build, "length", { value: required.length + 1 }));
  return { call, stores, required, matches, valuesOf };
}

export function runKernel(run) {
  if (!run.kernel || run.random.chance(60)) run.kernel = newKernel(run);
  if (!run.kernel) return;
  const { call, stores, required, matches, valuesOf } = run.kernel;
  const argument = run.random.below(8) / 2 - 1;
  call(argument);
  for (const e of matches()) {
    const inputs = [...valuesOf(e), argument];
    for (const { target, value } of stores) {
      const [stored] = listOf(target.type, [value.value(inputs)]);
      run.state.write(e, required[target.source], { [target.name]: stored });
    }
  }
}

export function failKernel(run) {
  const last = run.state.get(run.state.rows.get(Spot).at(-1), Spot);
  if (!last) return;
  const kernel = run.world.query(Spot).kernel((spot) => {
    spot.x = spot.y;
    spot.n = spot.n.eq(last.n).select(0.5, 1);
  });
  refuses("bad-value", kernel);
}

export function pack(run) {
  const { query, required, matches } = someQuery(run);
  const expected = matches();
  query.pack();
  adoptRowOrder(run.world, run.state, required);
  for (const type of required) assertSame(run.state.rows.get(type).slice(0, expected.length), expected, "packed rows");
}
