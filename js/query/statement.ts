import { badValue } from "../error.ts";
import type { Assembly, Condition } from "../expression.ts";
import { assemble } from "../expression.ts";
import { firstTicket, go, heap, heapFloats, ok } from "../module/instance.ts";
import { begin, claim, closeSized, openSized, writeWord, writeWords, written } from "../module/request.ts";
import type { Binding } from "../world/binding.ts";
import type { Link } from "../world/link.ts";

/** A component that a query's loops are given. */
export interface Source {
  readonly binding: Binding;
  readonly writable: boolean;
}

/** What a query asks for. */
export interface Filter {
  readonly link: Link;
  readonly required: readonly Source[];
  readonly optional: readonly Source[];
  readonly excluded: readonly Binding[];
  readonly groups: readonly (readonly Binding[])[];
  /** Relations, and the target of each: zero for any. */
  readonly relations: readonly Binding[];
  readonly targets: readonly number[];
  /** How many of the required components must be switched on. */
  readonly enabled: number;
  readonly condition: Condition | undefined;
}

const NOTHING: Assembly = { code: [], inputs: [], constants: [] };
const NO_ARGUMENTS: number[] = [];

/** A filter, and maybe an expression to run on it. Go caches what it compiles to, so there is nothing to free. */
export class Statement {
  #ticket = -1;
  readonly #where: Assembly;

  constructor(
    readonly filter: Filter,
    readonly body = NOTHING,
  ) {
    this.#where = filter.condition ? assemble(filter.condition) : NOTHING;
  }

  execute(action: number, operand = 0, args: readonly number[] = NO_ARGUMENTS): number {
    this.filter.link.check();
    if (this.#ticket < heap.getFloat64(firstTicket, true)) this.#prepare();
    begin();
    writeFloats(this.filter.targets);
    writeFloats(this.#where.constants);
    writeFloats(args);
    writeFloats(this.body.constants);
    return ok(go().execute(this.#ticket, action, operand));
  }

  #prepare(): void {
    const { link, required, optional, excluded, groups, relations, enabled } = this.filter;
    const { binds } = link;
    begin();
    const opened = openSized();
    writeWord(link.id);
    writeWord(enabled);
    writeSources(required);
    writeBindings(excluded);
    writeBindings(relations);
    for (const group of groups) writeBindings(group);
    closeSized(opened);
    writeSources(optional);
    writeInputs(this.#where.inputs, required);
    writeWords(this.#where.code);
    writeInputs(this.body.inputs, required);
    writeWords(this.body.code);
    if (link.binds === binds) this.#ticket = ok(go().prepare(written()));
    else this.#prepare();
  }
}

/** An expression names a component by its binding, and Go by its position in the query. */
function writeInputs(inputs: number[], required: readonly Source[]): void {
  writeWord(inputs.length);
  for (let i = 0; i < inputs.length; i += 2) {
    const source = required.findIndex(({ binding }) => binding.serial === inputs[i]);
    if (source < 0) throw badValue("an expression uses a field from another query");
    writeWord(source);
    writeWord(inputs[i + 1]);
  }
}

function writeBindings(bindings: readonly Binding[]): void {
  writeWord(bindings.length);
  for (const { id } of bindings) writeWord(id);
}

function writeSources(sources: readonly Source[]): void {
  writeWord(sources.length);
  for (const { binding } of sources) writeWord(binding.id);
}

function writeFloats(values: readonly number[]): void {
  if (values.length === 0) return;
  const at = claim(values.length * 8) >>> 3;
  for (let i = 0; i < values.length; i++) heapFloats[at + i] = values[i];
}
