// Calls the user's function with expressions in place of fields, to learn what it computes.
import { ACTION_RUN, KIND_BOOL } from "../constants.ts";
import { badValue, callable, expected } from "../error.ts";
import { argumentExpr, assembleKernel, type Expr, fieldExpr, usingEveryCondition } from "../expression.ts";
import { type Filter, type Source, Statement } from "./statement.ts";

type Leaves = Record<string, Expr>;

function leavesOf({ binding }: Source): Leaves {
  const { names, types } = binding.shape;
  binding.leaves ??= Object.freeze(
    Object.fromEntries(
      types.flatMap(({ scalar, code, members }, field) => {
        const values = code === KIND_BOOL ? [false, true] : members;
        return scalar || values ? [[names[field], fieldExpr(binding.serial, field, values)]] : [];
      }),
    ),
  );
  return binding.leaves as Leaves;
}

export function trace<Result>({ required }: Filter, build: (...components: never) => Result): Result {
  return usingEveryCondition(() => callable(build)(...(required.map(leavesOf) as never)));
}

export function traceKernel(filter: Filter, build: (...parameters: never) => void): (...args: number[]) => void {
  const { required } = filter;
  const arity = Math.max(callable(build).length - required.length, 0);
  const components = required.map((source) => ({ ...leavesOf(source) }));
  const parameters = [...components, ...Array.from({ length: arity }, (_, i) => argumentExpr(i))];
  usingEveryCondition(() => void build(...(parameters as never)));

  const stores: [Expr, Expr][] = [];
  required.forEach((source, i) => {
    const leaves = leavesOf(source);
    for (const [name, value] of Object.entries(components[i])) {
      if (value === leaves[name] && value) continue;
      if (!source.writable || !Object.hasOwn(leaves, name)) {
        throw badValue(
          `${source.binding.shape.name}.${name}: a kernel writes only number fields, and none through read()`,
        );
      }
      stores.push([leaves[name], value]);
    }
  });

  const statement = new Statement(filter, assembleKernel(stores, arity));
  const given: number[] = Array.from({ length: arity }, () => 0.5);
  return (...args) => {
    if (args.length > arity)
      throw badValue(`this kernel takes ${arity} arguments; its parameters cannot have defaults`);
    for (let i = 0; i < arity; i++) {
      if (typeof args[i] !== "number") throw expected(`a number as the kernel's argument ${i + 1}`, args[i]);
      given[i] = args[i];
    }
    statement.execute(ACTION_RUN, 0, given);
  };
}
