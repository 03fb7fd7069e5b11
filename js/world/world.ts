import { go, ok } from "../module/instance.ts";
import { loadModule, type WasmSource } from "../module/load.ts";
import { Editable } from "./editable.ts";
import { Link } from "./link.ts";

/** Entities and everything about them. Make one with `createWorld`. */
export class World extends Editable {
  /** An independent world with the same entities and handles, and no history, subscribers or pending events. */
  fork(): World {
    return new World(new Link(ok(go().fork(this.link.id))));
  }
}

/** How to make a world. */
export interface WorldOptions {
  /** The binary, if it is not `plinth.wasm` beside this module. All worlds share the first one that loads. */
  wasm?: WasmSource;
}

/** Makes an empty world. The first call loads the WebAssembly module. */
export async function createWorld(options?: WorldOptions): Promise<World> {
  await loadModule(options?.wasm);
  return new World(new Link(ok(go().createWorld())));
}
