import { badValue } from "../error.ts";
import { begin, closeSized, finish, openSized, writeWord } from "../module/request.ts";
import { type Component, Part } from "../schema/definition.ts";
import { writeColumns, writeRecord } from "../schema/encode.ts";
import type { Link } from "./link.ts";

/** Makes the parts of `count` new entities the request, and returns its size. A single spawn has a count of -1. */
export function requestParts(link: Link, parts: (Part | Component)[], count: number): number {
  const { binds } = link;
  const serial = begin();
  for (let i = 0; i < parts.length; i++) {
    const part = parts[i];
    const filled = part instanceof Part;
    const { id, shape } = link.bind(filled ? part.component : part);
    // Binding a new definition is a request of its own, which has overwritten this one.
    if (link.binds !== binds) return requestAgain(link, parts, count);
    writeWord(id);
    const opened = openSized();
    writeRecord(shape, filled ? part.value : undefined);
    closeSized(opened);
    const columns = filled ? part.columns : undefined;
    if (count >= 0) writeColumns(shape, columns, count);
    else if (columns) throw badValue(`${shape.name}.columns() is for spawnMany`);
  }
  return finish(serial);
}

function requestAgain(link: Link, parts: (Part | Component)[], count: number): number {
  for (const part of parts) link.bind(part instanceof Part ? part.component : part).current();
  return requestParts(link, parts, count);
}
