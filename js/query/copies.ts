import { ACTION_COPIES } from "../constants.ts";
import { takeReply } from "../module/instance.ts";
import { Reader, readerOf } from "../schema/decode.ts";
import type { Statement } from "./statement.ts";

/**
 * Takes the matching rows' bytes at once, and makes objects of them as they are asked for.
 * So nothing watches the world meanwhile, and an iterator that is abandoned costs nothing.
 */
export function copies(statement: Statement): IterableIterator<unknown[]> {
  const { required, optional } = statement.filter;
  const count = statement.execute(ACTION_COPIES);
  const reader = readerOf(takeReply(count));
  const { view } = reader;
  const entities = new Float64Array(view.buffer, reader.skip(count * 8), count);
  const components = [...required, ...optional].map(({ binding: { shape } }) => ({
    shape,
    present: reader.bytes(count),
    fields: shape.names.map(() => new Reader(view, reader.skip(reader.word()))),
  }));

  let index = 0;
  return {
    [Symbol.iterator]() {
      return this;
    },
    next() {
      if (index === count) return { done: true, value: undefined };
      const row: unknown[] = new Array(components.length + 1);
      row[0] = entities[index];
      for (let source = 0; source < components.length; source++) {
        const { shape, present, fields } = components[source];
        const value = present[index] ? shape.newValue() : undefined;
        if (value) for (let i = 0; i < fields.length; i++) value[shape.names[i]] = fields[i].value(shape.types[i]);
        row[source + 1] = value;
      }
      index++;
      return { done: false, value: row };
    },
  };
}
