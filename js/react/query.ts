import { badValue, expected } from "../error.ts";
import { assemble } from "../expression.ts";
import { Query } from "../query/query.ts";
import type { Filter } from "../query/statement.ts";
import type { Term } from "../query/terms.ts";
import type { Entity } from "../schema/field-type.ts";
import type { Binding } from "../world/binding.ts";
import type { World } from "../world/world.ts";
import { useHub } from "./provider.ts";
import { NONE, useReading } from "./reading.ts";
import { ANY, type Topic, topic } from "./topics.ts";

const serials = (bindings: readonly Binding[]) => bindings.map(({ serial }) => serial);
const requiredBy = (filter: Filter) => filter.required.map(({ binding }) => binding);

/** A text that two filters share only if they match the same entities. */
function keyOf(filter: Filter): string {
  const { excluded, groups, relations, targets, enabled, condition } = filter;
  const where = condition && assemble(condition);
  const lists = [requiredBy(filter), excluded, relations, ...groups].map(serials);
  const constants = where?.constants.map((n) => (Object.is(n, -0) ? "-0" : n));
  return [targets, enabled, where?.code, where?.inputs, constants, ...lists].join(";");
}

/** Who has each of the filter's types matters; their values matter only where the filter tests them. */
function topicsOf(filter: Filter): Topic[] {
  const { excluded, groups, relations, enabled, condition } = filter;
  const required = requiredBy(filter);
  const tested = condition ? assemble(condition).inputs.filter((_, i) => i % 2 === 0) : [];
  return [
    ...[required, excluded, relations, ...groups].flat().map(({ shape }) => topic("members", ANY, shape.name)),
    ...required
      .filter(({ serial }, i) => i < enabled || tested.includes(serial))
      .map(({ shape }) => topic("values", ANY, shape.name)),
  ];
}

/**
 * The entities that match a query, in its order. Give the query, or a function that builds it from the world.
 * Neither needs memoizing: the function runs at each render, and queries are compared by their filters.
 */
export function useQuery<Required extends readonly Term[], Optional extends readonly Term[]>(
  query: Query<Required, Optional> | ((world: World) => Query<Required, Optional>),
): readonly Entity[] {
  const { world, disposed } = useHub();
  const built = disposed ? undefined : typeof query === "function" ? query(world) : query;
  if (!disposed && !(built instanceof Query)) throw expected("a query, as from world.query(Position)", built);
  if (built && built.filter.link !== world.link) throw badValue("the query is not of the provider's world");
  return useReading<readonly Entity[]>(
    () => ({ read: () => built?.entities() ?? NONE, topics: built ? topicsOf(built.filter) : NONE, empty: NONE }),
    [built && keyOf(built.filter)],
  );
}
