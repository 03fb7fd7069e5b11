// Random expressions over a query's required components. Each has `build(rows)`, which makes it of traced
// components, and `value(rows)`, which works it out from plain values. `single` says that it is in f32.
import { isNumber } from "./values.js";

const BINARY = {
  add: (a, b) => a + b,
  sub: (a, b) => a - b,
  mul: (a, b) => a * b,
  div: (a, b) => a / b,
  min: Math.min,
  max: Math.max,
};
const UNARY = { neg: (a) => -a, abs: Math.abs, floor: Math.floor, sqrt: Math.sqrt };
const COMPARISONS = {
  lt: (a, b) => a < b,
  le: (a, b) => a <= b,
  gt: (a, b) => a > b,
  ge: (a, b) => a >= b,
  eq: (a, b) => a === b,
  ne: (a, b) => a !== b,
};

export const clamp = (x, low, high) => Math.min(Math.max(x, low), high);

const constant = (value) => ({ single: true, build: () => value, value: () => value });

/** Calls a method of the first operand with the others. */
function method(name, meaning, ...operands) {
  return {
    build(rows) {
      const [first, ...others] = operands.map((operand) => operand.build(rows));
      return first[name](...others);
    },
    value: (rows) => meaning(...operands.map((operand) => operand.value(rows))),
  };
}

function arithmetic(name, meaning, ...operands) {
  const single = operands.every((operand) => operand.single !== false);
  return { single, ...method(name, single ? (...values) => Math.fround(meaning(...values)) : meaning, ...operands) };
}

/** Each field of the components that passes a test, as an expression that also has its `source`, `name` and `type`. */
export function fieldsOf(types, test = isNumber) {
  return types.flatMap(({ fields }, source) =>
    Object.entries(fields)
      .filter(([, type]) => test(type))
      .map(([name, type]) => {
        const read = (rows) => rows[source][name];
        return { source, name, type, single: type.kind === "f32", build: read, value: read };
      }),
  );
}

/** Makers of numbers and conditions, or `undefined` if the components have no number field. */
export function expressionsOver(types, random) {
  const fields = fieldsOf(types);
  const named = fieldsOf(types, ({ kind }) => kind === "bool" || kind === "enum");
  const small = () => constant(random.below(40) / 2);
  const operand = (depth) => (random.chance(50) ? small() : number(depth));
  const entry = (table) => random.pick(Object.entries(table));

  function number(depth) {
    if (depth <= 0 || random.chance(25)) return random.pick(fields);
    const first = number(depth - 1);
    return random.pick([
      () => arithmetic(...entry(BINARY), first, operand(depth - 1)),
      () => arithmetic(...entry(BINARY), first, operand(depth - 1)),
      () => arithmetic(...entry(UNARY), first),
      () => arithmetic("clamp", clamp, first, small(), small()),
      () => arithmetic("select", (test, yes, no) => (test ? yes : no), condition(depth - 1), first, operand(0)),
    ])();
  }

  function condition(depth) {
    if (named.length > 0 && random.chance(20)) {
      const [field, name] = [random.pick(named), random.pick(["eq", "ne"])];
      return method(name, COMPARISONS[name], field, constant(random.pick(field.type.members ?? [true, false])));
    }
    if (depth <= 0 || random.chance(50)) return method(...entry(COMPARISONS), number(depth), operand(0));
    return random.pick([
      () => method("between", (x, low, high) => low <= x && x <= high, number(depth - 1), constant(1), small()),
      () => method("and", (a, b) => a && b, condition(depth - 1), condition(depth - 1)),
      () => method("or", (a, b) => a || b, condition(depth - 1), condition(depth - 1)),
      () => method("not", (a) => !a, condition(depth - 1)),
    ])();
  }

  return fields.length > 0 ? { number, condition, fields } : undefined;
}

/** Zero in place of NaN, whose bits are not specified and yet count as a change. */
export const withoutNaN = (x) =>
  arithmetic("select", (test, yes, no) => (test ? yes : no), method("eq", COMPARISONS.eq, x, x), x, constant(0));

/** A whole number from 0 to 100, which any field holds and which adds up alike in any order. */
export const tamed = (x) =>
  arithmetic("floor", Math.floor, arithmetic("clamp", clamp, withoutNaN(x), constant(0), constant(100)));

/** `x` plus the run-time argument that follows the components. */
export const plusArgument = (x) =>
  arithmetic("add", BINARY.add, x, { single: true, build: (rows) => rows.at(-1), value: (rows) => rows.at(-1) });
