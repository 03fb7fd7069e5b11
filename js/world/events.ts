import { dropLargeBuffers, go } from "../module/instance.ts";
import { replyReader } from "../schema/decode.ts";
import type { Fields, Value } from "../schema/definition.ts";
import type { Binding } from "./binding.ts";

/** One consumer's place among the events of one type. */
export interface EventCursor<F extends Fields = Fields> {
  /** The readable events that this cursor has not yet given. */
  read(): Value<F>[];
  /** How many events, in all, were gone before `read` was called. */
  readonly missed: number;
}

export function eventCursor(binding: Binding): EventCursor {
  let seen = go().cursor(binding.id);
  let { content } = binding.link;
  const cursor = {
    missed: 0,
    read() {
      // Loading starts the events afresh.
      if (content !== binding.link.content) [seen, content] = [0, binding.link.content];
      const reader = replyReader(go().read(binding.id, seen));
      const events = reader.list(() => reader.record(binding.shape));
      seen = reader.float();
      cursor.missed += reader.float();
      dropLargeBuffers();
      return events;
    },
  };
  return cursor;
}
