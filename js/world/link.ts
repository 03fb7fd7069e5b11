import { expected, PlinthError } from "../error.ts";
import { Listeners } from "../history/listeners.ts";
import { go, ok, takeWords } from "../module/instance.ts";
import { begin, finish } from "../module/request.ts";
import { migrateIfOlder } from "../scenes/migrate.ts";
import { replyReader } from "../schema/decode.ts";
import { type Definition, Shape } from "../schema/definition.ts";
import { writeDefinition } from "../schema/encode.ts";
import { Binding } from "./binding.ts";

const forgotten = /* @__PURE__ */ new FinalizationRegistry((id: number) => go().dispose(id));

/** The tie to one world in Go, shared by a `World` and by every query, field and cursor made from it. */
export class Link {
  #id: number;
  /** The addresses of the entities' tags and of their count. */
  tags = 0;
  live = 0;
  /** Counts the times that Go's world was replaced, by a load or a migration. */
  content = 0;
  /** Counts the definitions sent to Go. Each is a request, which overwrites any that was being written. */
  binds = 0;
  readonly bindings = new Map<Shape, Binding>();
  readonly listeners = new Listeners(this);
  readonly #definitions = new Map<number, Definition>();

  /** Takes Go's answer to a call that makes a world. */
  constructor(result: number) {
    this.#id = ok(result);
    this.unbindAll();
    forgotten.register(this, result, this);
  }

  /** The world's number in Go. */
  get id(): number {
    this.check();
    return this.#id;
  }

  get disposed(): boolean {
    return this.#id < 0;
  }

  check(): void {
    if (this.#id < 0) throw new PlinthError("disposed", "this world has been disposed");
  }

  dispose(): void {
    if (this.#id < 0) return;
    go().dispose(this.#id);
    forgotten.unregister(this);
    this.#id = -1;
    this.listeners.clear();
    this.unbindAll();
    for (const shape of this.bindings.keys()) shape.recent = undefined;
    this.bindings.clear();
  }

  /** Follows Go's world being replaced. Each binding is made again when it is next used. */
  unbindAll(): void {
    if (this.#id >= 0) [this.tags, this.live] = takeWords(go().worldLayout(this.#id));
    for (const binding of this.bindings.values()) binding.unbind();
    this.#definitions.clear();
    this.content++;
  }

  /** The binding of a definition, which must be of the given kind. */
  bind(given: { readonly shape: Shape }, kind: Definition["kind"] = "component"): Binding {
    const shape = given?.shape;
    const recent = shape?.recent;
    return recent?.link === this && shape.kind === kind ? recent : this.#lookUp(given, kind);
  }

  #lookUp(given: { readonly shape: Shape }, kind: Definition["kind"]): Binding {
    const shape = given?.shape;
    if (!(shape instanceof Shape) || shape.kind !== kind) throw expected(`a definition from ${kind}()`, given);
    let binding = this.bindings.get(shape);
    if (!binding) {
      migrateIfOlder(this, shape);
      binding = new Binding(this, shape);
      this.bindings.set(shape, binding);
    }
    shape.recent = binding;
    return binding;
  }

  /** Sends Go a definition, and returns the number of its binding. */
  send(shape: Shape): number {
    this.binds++;
    const serial = begin();
    writeDefinition(shape);
    const id = ok(go().bind(this.id, finish(serial)));
    this.#definitions.set(id, shape.definition);
    return id;
  }

  types(): Definition[] {
    return this.takeDefinitions(go().types(this.id));
  }

  /** The definitions whose bindings Go has replied with. Where the program has used an equal one, it is that one. */
  takeDefinitions(result: number): Definition[] {
    return takeWords(result).map((id) => this.#definitions.get(id) ?? this.#describe(id));
  }

  #describe(id: number): Definition {
    const definition = replyReader(go().describe(id)).definition();
    this.#definitions.set(id, definition);
    return definition;
  }
}
