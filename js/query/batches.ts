import { ACTION_BATCHES } from "../constants.ts";
import { activity, go, heap, replyStart } from "../module/instance.ts";
import { Reader } from "../schema/decode.ts";
import { type Source, Statement } from "./statement.ts";

type Visit = (count: number, ...rest: unknown[]) => void;

export function batches(statement: Statement, visit: Visit): void {
  const { filter } = statement;
  if (filter.optional.length === 0) {
    walk(statement, visit);
    return;
  }
  // Arrays have no gaps, so the entities with an optional component and those without come in separate batches.
  const [first, ...optional] = filter.optional;
  const position = filter.required.length;
  const having = new Statement({ ...filter, optional, required: [...filter.required, first] });
  const lacking = new Statement({ ...filter, optional, excluded: [...filter.excluded, first.binding] });
  batches(having, visit);
  batches(lacking, (count, ...rest) => visit(count, ...rest.slice(0, position), undefined, ...rest.slice(position)));
}

function walk(statement: Statement, visit: Visit): void {
  const { required } = statement.filter;
  let written = 0;
  for (let i = 0; i < required.length; i++) if (required[i].writable) written += 2 ** i;
  statement.execute(ACTION_BATCHES, written);
  try {
    for (let count = go().nextBatch(); count > 0; count = go().nextBatch()) {
      const addresses = new Reader(heap, replyStart());
      const entities = new Float64Array(heap.buffer, addresses.word(), count);
      const components = required.map((source) => arraysOf(source, addresses, count));
      activity.locked = true;
      // Go keeps the list, so a callback that may take it gets a copy.
      visit(count, ...components, visit.length === components.length + 1 ? entities : entities.slice());
      activity.locked = false;
    }
  } finally {
    activity.locked = false;
    go().closeBatches();
  }
}

// With no prototype chain, any name is safe; and the user's plain objects of numbers keep their hidden classes.
class Arrays {}
Object.setPrototypeOf(Arrays.prototype, null);

function arraysOf({ binding: { shape } }: Source, addresses: Reader, count: number): object {
  const arrays = new Arrays() as Record<string, unknown>;
  shape.types.forEach(({ plain, size }, i) => {
    if (plain) arrays[shape.names[i]] = new plain.List(heap.buffer, addresses.word(), (count * size) / plain.size);
  });
  return arrays;
}
