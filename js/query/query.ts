import { ACTION_COUNT, ACTION_ENTITIES, ACTION_MAX, ACTION_MIN, ACTION_PACK, ACTION_SUM } from "../constants.ts";
import { badValue, callable } from "../error.ts";
import { assemble, type Condition, conditionOf, type Expr, type Operand } from "../expression.ts";
import { heap, replyStart, takeHandles } from "../module/instance.ts";
import { handle } from "../module/request.ts";
import type { Component, Relation } from "../schema/definition.ts";
import type { Entity, Frozen } from "../schema/field-type.ts";
import type { Binding } from "../world/binding.ts";
import type { Link } from "../world/link.ts";
import { batches } from "./batches.ts";
import { copies } from "./copies.ts";
import { each } from "./each.ts";
import { type Filter, type Source, Statement } from "./statement.ts";
import {
  type Arguments,
  type Assignable,
  type Batch,
  type Copy,
  Read,
  type Row,
  type Term,
  type Traced,
} from "./terms.ts";
import { trace, traceKernel } from "./trace.ts";

type Terms = readonly Term[];
type AllTraced<T extends Terms> = { [K in keyof T]: Traced<T[K]> };

/** The entities that match a filter, in the order of its first component. Refining one returns a new query. */
export class Query<Required extends Terms = Terms, Optional extends Terms = []> {
  readonly #filter: Filter;
  #prepared: Statement | undefined;

  /** @internal */
  constructor(filter: Filter) {
    this.#filter = filter;
  }

  /** @internal */
  get filter(): Filter {
    return this.#filter;
  }

  get #statement(): Statement {
    this.#prepared ??= new Statement(this.#filter);
    return this.#prepared;
  }

  #refine<Refined = this>(changes: Partial<Filter>): Refined {
    return new Query({ ...this.#filter, ...changes }) as Refined;
  }

  #bind(components: Component[]): Binding[] {
    return components.map((component) => this.#filter.link.bind(component));
  }

  /** Leaves out the entities that have any of these components. */
  exclude(...components: Component[]): this {
    return this.#refine({ excluded: [...this.#filter.excluded, ...this.#bind(components)] });
  }

  /** Keeps the entities that have at least one of these components. */
  any(...components: Component[]): this {
    return this.#refine({ groups: [...this.#filter.groups, this.#bind(components)] });
  }

  /** Gives loops these components too, after the others: `undefined` where an entity lacks one. */
  optional<const More extends Terms>(...terms: More): Query<Required, [...Optional, ...More]> {
    const { link, required, optional } = this.#filter;
    const all = [...required, ...optional, ...sources(link, terms)];
    if (new Set(all.map(({ binding }) => binding.shape.name)).size < all.length)
      throw badValue("a query names a component twice");
    return this.#refine({ optional: all.slice(required.length) });
  }

  /** Keeps the entities that have an edge of this relation: to `target` if it is given, and otherwise to any. */
  related(relation: Relation, ...target: [target?: Entity]): this {
    const { link, relations, targets } = this.#filter;
    return this.#refine({
      relations: [...relations, link.bind(relation, "relation")],
      // A target that is undefined by mistake must match nothing, not everything.
      targets: [...targets, target.length > 0 ? handle(target[0]) || Number.NaN : 0],
    });
  }

  /** Keeps the entities whose required components are all switched on. */
  whereEnabled(): this {
    return this.#refine({ enabled: this.#filter.required.length });
  }

  /** Keeps the entities for which a condition holds. `build` is called once, now, with expressions. */
  where(build: (...components: AllTraced<Required>) => Condition): this {
    const condition = conditionOf(trace(this.#filter, build));
    return this.#refine({ condition: this.#filter.condition?.and(condition) ?? condition });
  }

  /** How many entities match. */
  count(): number {
    return this.#statement.execute(ACTION_COUNT);
  }

  /** The entities that match. */
  entities(): Entity[] {
    return takeHandles(this.#statement.execute(ACTION_ENTITIES));
  }

  /** Gives each entity with copies of its components, as they were when the loop began. The body may do anything. */
  [Symbol.iterator](): IterableIterator<
    [
      Entity,
      ...{ [K in keyof Required]: Copy<Required[K]> },
      ...{ [K in keyof Optional]: Copy<Optional[K]> | undefined },
    ]
  > {
    return copies(this.#statement) as never;
  }

  /**
   * Visits, with live rows, the entities that matched at the start and still match. The body may do anything.
   * A row object stands for the entity being visited, and throws after the loop.
   */
  each(
    visit: (
      e: Entity,
      ...rows: [
        ...{ [K in keyof Required]: Row<Required[K]> },
        ...{ [K in keyof Optional]: Row<Optional[K]> | undefined },
      ]
    ) => void,
  ): void {
    each(this.#statement, callable(visit) as never);
  }

  /**
   * Calls back, maybe many times, with typed arrays that line up by index and are valid for that call alone.
   * Every component not in `read()` counts as written. Meanwhile worlds can be read with `get`, `has` and `field`;
   * other calls throw `busy`.
   */
  batches(
    visit: (
      count: number,
      ...arrays: [
        ...{ [K in keyof Required]: Batch<Required[K]> },
        ...{ [K in keyof Optional]: Batch<Optional[K]> | undefined },
        entities: Frozen<Float64Array>,
      ]
    ) => void,
  ): void {
    batches(this.#statement, callable(visit) as never);
  }

  /**
   * Compiles assignments to number fields into a function that runs in Go, with SIMD. `build` is called once, now,
   * with expressions. Its parameters after the components become the function's arguments.
   */
  kernel<Args extends Expr[] = Expr[]>(
    build: (...parameters: [...{ [K in keyof Required]: Assignable<Required[K]> }, ...Args]) => void,
  ): (...args: Arguments<Args>) => void {
    return traceKernel(this.#filter, build) as never;
  }

  /** The least value of an expression; `Infinity` if nothing matches. */
  min(build: (...components: AllTraced<Required>) => Operand): number {
    return this.#reduce(ACTION_MIN, build);
  }

  /** The greatest value of an expression; `-Infinity` if nothing matches. */
  max(build: (...components: AllTraced<Required>) => Operand): number {
    return this.#reduce(ACTION_MAX, build);
  }

  /** The sum of an expression, added up in `f64`. */
  sum(build: (...components: AllTraced<Required>) => Operand): number {
    return this.#reduce(ACTION_SUM, build);
  }

  #reduce(action: number, build: (...components: never) => Operand): number {
    new Statement(this.#filter, assemble(trace(this.#filter, build), false)).execute(action);
    return heap.getFloat64(replyStart(), true);
  }

  /** Reorders the query's columns so that its rows line up, which makes its loops faster. Its own order stays. */
  pack(): void {
    this.#statement.execute(ACTION_PACK);
  }
}

const NONE: never[] = [];

function sources(link: Link, terms: Terms): Source[] {
  return terms.map((term) => ({ binding: link.bind(term), writable: !(term instanceof Read) }));
}

export function newQuery(link: Link, terms: Terms): Query {
  if (terms.length === 0) throw badValue("a query needs at least one component");
  const required = sources(link, terms);
  return new Query({
    link,
    required,
    optional: NONE,
    excluded: NONE,
    groups: NONE,
    relations: NONE,
    targets: NONE,
    enabled: 0,
    condition: undefined,
  });
}
