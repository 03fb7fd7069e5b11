import { expected, PlinthError } from "../error.ts";
import { Listeners } from "../history/listeners.ts";
import { go, ok, takeReply, takeWords } from "../module/instance.ts";
import { begin, finish } from "../module/request.ts";
import { readerOf } from "../schema/decode.ts";
import { type Definition, Shape } from "../schema/definition.ts";
import { writeDefinition } from "../schema/encode.ts";
import { Binding } from "./binding.ts";

const forgotten = /* @__PURE__ */ new FinalizationRegistry((id: number) => go().dispose(id));

/** The tie to one world in Go, shared by a `World` and by every query, field and cursor made from it. */
export class Link {
  #id: number;
  /** The addresses of the entities' tags and of their count. */
  readonly tags: number;
  readonly live: number;
  readonly bindings = new Map<Shape, Binding>();
  readonly listeners = new Listeners(this);
  readonly #definitions = new Map<number, Definition>();

  constructor(id: number) {
    this.#id = id;
    [this.tags, this.live] = takeWords(go().worldLayout(id));
    forgotten.register(this, id, this);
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
    for (const [shape, binding] of this.bindings) {
      binding.locate([]);
      shape.recent = undefined;
    }
    this.bindings.clear();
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
      const serial = begin();
      writeDefinition(shape);
      binding = new Binding(this, shape, ok(go().bind(this.id, finish(serial))));
      this.bindings.set(shape, binding);
      this.#definitions.set(binding.id, shape.definition);
    }
    shape.recent = binding;
    return binding;
  }

  /** The definitions whose bindings Go has replied with. Where the program has an equal one, it is that one. */
  takeDefinitions(result: number): Definition[] {
    return Array.from(takeWords(result), (id) => {
      const definition = this.#definitions.get(id) ?? readerOf(takeReply(go().describe(id))).definition();
      this.#definitions.set(id, definition);
      return definition;
    });
  }
}
