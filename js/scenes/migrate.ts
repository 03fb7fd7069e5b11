import { PlinthError } from "../error.ts";
import { dropLargeBuffers, go, ok } from "../module/instance.ts";
import { begin, finish } from "../module/request.ts";
import { newQuery } from "../query/query.ts";
import type { Component, Shape } from "../schema/definition.ts";
import { writeDefinition, writeRecord } from "../schema/encode.ts";
import type { Link } from "../world/link.ts";

/** Runs a definition's migration, if the world stores an earlier version of it. If that fails, nothing changes. */
export function migrateIfOlder(link: Link, shape: Shape): void {
  const { migrate, name, version } = shape;
  const stored = migrate && link.types().find((type) => type.name === name && type.kind === "component");
  const from = stored ? stored.shape.version : version;
  if (!migrate || from >= version) return;
  const rows = Array.from(newQuery(link, [stored as Component]), ([e, old]) => [e, migrate(old, from)] as const);
  const serial = begin();
  writeDefinition(shape);
  for (const [e, value] of rows) {
    try {
      // Leaving out the `return` would otherwise reset every value to its default.
      writeRecord(shape, value ?? null);
    } catch (error) {
      if (!(error instanceof PlinthError) || error.code !== "bad-value") throw error;
      throw new PlinthError("bad-scene", `migrating entity ${e} from version ${from}: ${error.message}`);
    }
  }
  ok(go().migrate(link.id, finish(serial)));
  dropLargeBuffers();
  link.unbindAll();
}
