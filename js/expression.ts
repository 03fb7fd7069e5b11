import { MAX_NODES, OP_ARG, OP_FIELD, OP_FIRST_CONDITION, OP_FIRST_METHOD, OP_METHODS, OP_STORE } from "./constants.ts";
import { badValue, PlinthError } from "./error.ts";

/** An expression, or a number that is the same for every row. */
export type Operand = Expr | number;

/**
 * A number for each row of a query. `Name` is what else `eq` and `ne` take:
 * `boolean` for a bool field, and its names for an enum field.
 *
 * Arithmetic among `f32` fields and plain numbers is in `f32`, and any other in `f64`. Comparisons are exact.
 */
export interface Expr<Name extends string | boolean = never> {
  /** `this + other` */
  add(other: Operand): Expr;
  /** `this - other` */
  sub(other: Operand): Expr;
  /** `this * other` */
  mul(other: Operand): Expr;
  /** `this / other` */
  div(other: Operand): Expr;
  /** `-this` */
  neg(): Expr;
  /** `Math.min(this, other)` */
  min(other: Operand): Expr;
  /** `Math.max(this, other)` */
  max(other: Operand): Expr;
  /** `Math.abs(this)` */
  abs(): Expr;
  /** `Math.floor(this)` */
  floor(): Expr;
  /** `Math.sqrt(this)` */
  sqrt(): Expr;
  /** `Math.min(Math.max(this, low), high)` */
  clamp(low: Operand, high: Operand): Expr;
  /** `this < other` */
  lt(other: Operand): Condition;
  /** `this <= other` */
  le(other: Operand): Condition;
  /** `this > other` */
  gt(other: Operand): Condition;
  /** `this >= other` */
  ge(other: Operand): Condition;
  /** `this === other` */
  eq(other: Operand | Name): Condition;
  /** `this !== other` */
  ne(other: Operand | Name): Condition;
  /** `low <= this && this <= high` */
  between(low: Operand, high: Operand): Condition;
}

/** True or false for each row of a query. JavaScript's `&&`, `||`, `!` and `if` cannot see inside one. */
export interface Condition {
  /** `this && other` */
  and(other: Condition): Condition;
  /** `this || other` */
  or(other: Condition): Condition;
  /** `!this` */
  not(): Condition;
  /** `this ? yes : no` */
  select(yes: Operand, no: Operand): Expr;
}

/** What Go compiles and runs. */
export interface Assembly {
  /** The same for every expression of one shape, whatever its numbers. */
  code: number[];
  /** A source and a field for each input. */
  inputs: number[];
  /** The numbers in the expression, to be passed after the run-time arguments. */
  constants: number[];
}

type Names = readonly (string | boolean)[];
type Term = Node | number;

// One class serves numbers and conditions, so that tracing sees a single shape.
class Node {
  /** The assembly that last emitted this node, and the index it had there. */
  pass = 0;
  index = 0;
  /** Whether this is a condition that nothing has taken yet. */
  loose = false;

  /** In a leaf, `a` is the source or the argument's index, and `b` the field. */
  constructor(
    readonly op: number,
    readonly a: Term,
    readonly b?: Term,
    readonly c?: Term,
    readonly names?: Names,
  ) {}

  valueOf(): never {
    throw badValue("an expression is not a number: write x.add(1) for x + 1, and x.gt(0) for x > 0");
  }
}

let looseConditions = 0;

function take(node: Node): void {
  if (node.loose) looseConditions--;
  node.loose = false;
}

/** Runs a trace. JavaScript's `&&`, `||` and `if` would drop a condition in silence, so one left unused is refused. */
export function usingEveryCondition<Result>(build: () => Result): Result {
  const before = looseConditions;
  const result = build();
  if (result instanceof Node) take(result);
  if (looseConditions > before)
    throw badValue("a condition was left unused: write a.and(b) for a && b, and a.select(x, y) for if");
  return result;
}

/** Returns `value` if it is a condition or a number, as wanted. */
function checked(value: unknown, condition: boolean, user: string): Term {
  const traced = value instanceof Node;
  if (traced ? value.op >= OP_FIRST_CONDITION === condition : !condition && typeof value === "number") {
    if (traced) take(value);
    return value as Term;
  }
  const wanted = condition ? "a condition, such as x.gt(0)" : "a number or an expression";
  let found = typeof value === "string" ? `"${value}"` : typeof value;
  if (traced) found = condition ? "a number" : "a condition";
  throw badValue(`${user} needs ${wanted}, not ${found}`);
}

OP_METHODS.forEach((method, i) => {
  const [name, operands] = method.split(" ");
  const onCondition = operands[0] === "c";
  const withCondition = operands[1] === "c";
  const takesNames = name === "eq" || name === "ne";
  const count = operands.length;
  (Node.prototype as unknown as Record<string, unknown>)[name] = function (this: Node, b: unknown, c: unknown) {
    const named = takesNames && this.names ? this.names.indexOf(b as string) : -1;
    if (named < 0 && this.names && typeof b === "string")
      throw badValue(`"${b}" is not one of ${this.names.join(", ")}`);
    const node = new Node(
      OP_FIRST_METHOD + i,
      checked(this, onCondition, name),
      named >= 0 ? named : count > 1 ? checked(b, withCondition, name) : undefined,
      count > 2 ? checked(c, false, name) : undefined,
    );
    node.loose = node.op >= OP_FIRST_CONDITION;
    if (node.loose) looseConditions++;
    return node;
  };
});

/**
 * The leaf for a field, which any number of traces may share. `names` are the values that `eq` and `ne` take in
 * place of 0, 1 and so on: an enum's names, or `[false, true]` for a bool.
 */
export function fieldExpr(source: number, field: number, names?: Names): Expr {
  return new Node(OP_FIELD, source, field, undefined, names) as unknown as Expr;
}

/** A number as an expression, for where the types want one, as in `p.x = constant(0)`. */
export function constant(value: number): Expr {
  // Negated twice, which is exact, and is worked out once a call.
  return (new Node(OP_FIRST_METHOD, checked(value, false, "constant")) as unknown as Expr).neg();
}

/** The leaf for a kernel's run-time argument. */
export function argumentExpr(index: number): Expr {
  return new Node(OP_ARG, index) as unknown as Expr;
}

// Assembling runs none of the user's code, so its state can live here and cost no closures.
let pass = 0;
let entered: number;
let emitted: number;
let argumentTotal: number;
let out: Assembly;

function begin(argumentCount: number): Assembly {
  pass++;
  entered = emitted = 0;
  argumentTotal = argumentCount;
  out = { code: [], inputs: [], constants: [] };
  return out;
}

function inputOf({ a, b }: Node): number {
  const { inputs } = out;
  let i = 0;
  while (i < inputs.length && (inputs[i] !== a || inputs[i + 1] !== b)) i += 2;
  if (i === inputs.length) inputs.push(a as number, b as number);
  return i / 2;
}

/** Appends a term after its operands, once, and returns its index. */
function emit(term: Term): number {
  if (typeof term !== "number" && term.pass === pass) return term.index;
  // Counting on the way down bounds the depth as well as the size.
  if (++entered > MAX_NODES) throw new PlinthError("limit", `an expression may have at most ${MAX_NODES} operations`);
  const { code } = out;
  if (typeof term === "number") {
    code.push(OP_ARG, argumentTotal + out.constants.push(term) - 1);
    return emitted++;
  }
  const { op, a, b, c } = term;
  if (op === OP_FIELD) code.push(op, inputOf(term));
  else if (op === OP_ARG) {
    if ((a as number) >= argumentTotal) throw badValue("an expression uses an argument of another kernel");
    code.push(op, a as number);
  } else if (b === undefined) code.push(op, emit(a));
  else if (c === undefined) code.push(op, emit(a), emit(b));
  else code.push(op, emit(a), emit(b), emit(c));
  term.pass = pass;
  term.index = emitted;
  return emitted++;
}

/** Encodes a number or a condition. If `condition` is given, the other sort is refused. */
export function assemble(result: Operand | Condition, condition?: boolean): Assembly {
  const assembly = begin(0);
  emit(
    checked(result, condition ?? (result instanceof Node && result.op >= OP_FIRST_CONDITION), "the callback's result"),
  );
  return assembly;
}

/** Encodes a kernel that stores each value in the field of a leaf from `fieldExpr`. */
export function assembleKernel(
  stores: readonly (readonly [target: Expr, value: Operand])[],
  argumentCount: number,
): Assembly {
  if (stores.length === 0) throw badValue("a kernel must assign to a field, as in p.x = p.x.add(1)");
  const assembly = begin(argumentCount);
  for (const [target, value] of stores) {
    assembly.code.push(OP_STORE, inputOf(target as unknown as Node), emit(checked(value, false, "a field")));
    emitted++;
  }
  return assembly;
}

/** Returns a callback's result, which must be a condition. */
export function conditionOf(result: unknown): Condition {
  return checked(result, true, "where") as unknown as Condition;
}
