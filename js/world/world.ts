import { expected } from "../error.ts";
import { Snapshot } from "../history/snapshot.ts";
import { decoder, dropLargeBuffers, go, ok, replyBytes, replyLength, takeReply } from "../module/instance.ts";
import { loadModule, type WasmSource } from "../module/load.ts";
import { encoder, handleOrNone, requestBytes, requestHandles } from "../module/request.ts";
import { type SceneJson, toJson } from "../scenes/json.ts";
import { migrateIfOlder } from "../scenes/migrate.ts";
import { bytesOf, contentOf, type LoadOptions, open, type SceneSource } from "../scenes/open.ts";
import { readerOf } from "../schema/decode.ts";
import type { Component } from "../schema/definition.ts";
import type { Entity } from "../schema/field-type.ts";
import { Editable } from "./editable.ts";
import { Link } from "./link.ts";

/** Where copies go, and how to learn which is which. */
export interface CopyOptions {
  /** The new roots go last under this entity, or among the roots for `null`. */
  parent?: Entity | null;
  /** Gets an entry from each original to its copy, descendants included. */
  map?: Map<Entity, Entity>;
}

/** Entities and everything about them. Make one with `createWorld` or `loadWorld`. */
export class World extends Editable {
  /** An independent world with the same entities and handles, and no history, subscribers or pending events. */
  fork(): World {
    return new World(new Link(go().fork(this.link.id)));
  }

  /**
   * Copies entities with their descendants, and returns the new roots. References among them are remapped, and
   * others kept. A duplicate follows its original among its siblings.
   */
  duplicate(entities: Iterable<Entity>, options?: CopyOptions): Entity[] {
    return this.#copyIn("duplicate", options, () => requestHandles(entities));
  }

  /** Entities with their descendants, as text for `paste` in any world or tab. */
  copy(entities: Iterable<Entity>): string {
    const size = requestHandles(entities);
    return decoder.decode(takeReply(go().copy(this.link.id, size)));
  }

  /** Adds the entities of a clip, and returns the new roots. References that lead out of it are kept only in its own world. */
  paste(clip: string, options?: CopyOptions): Entity[] {
    if (typeof clip !== "string") throw expected("a clip's text", clip);
    return this.#copyIn("paste", options, () => requestBytes(encoder.encode(clip)));
  }

  #copyIn(call: "duplicate" | "paste", options: CopyOptions | undefined, request: () => number): Entity[] {
    const { parent, map } = options ?? {};
    if (map !== undefined && !(map instanceof Map)) throw expected("a Map", map);
    const size = request();
    const reader = readerOf(
      takeReply(go()[call](this.link.id, size, +(parent !== undefined), handleOrNone(parent ?? null))),
    );
    const list = () => reader.list(() => reader.float());
    const roots = list();
    if (map) {
      const [originals, copies] = [list(), list()];
      for (let i = 0; i < copies.length; i++) map.set(originals[i], copies[i]);
    }
    return roots;
  }

  /** The document in the binary format. Call `history.markSaved()` once it is safely stored. */
  save(): Uint8Array<ArrayBuffer> {
    const scene = new Uint8Array(ok(go().save(this.link.id)));
    for (let at = 0; go().nextPiece() > 0; at += replyLength()) scene.set(replyBytes(), at);
    return scene;
  }

  /** The document in a stable order, for version control and hand edits. `JSON.stringify(world)` calls this. */
  toJSON(): SceneJson {
    return toJson(this.link);
  }

  /**
   * Replaces the content with a scene's, in one go. Queries, fields and subscribers stay; steps and snapshots are
   * dropped. Handles start afresh, so one from before may name another entity.
   */
  async load(source: SceneSource, options?: LoadOptions): Promise<void> {
    const { link } = this;
    const content = await contentOf(source);
    link.check();
    open(content, options, (loaded) => {
      for (const shape of link.bindings.keys()) migrateIfOlder(loaded, shape);
      ok(go().replace(link.id, loaded.id));
    }).dispose();
    link.unbindAll();
    link.listeners.deliver();
  }

  /**
   * Runs a definition's migration now, if the world stores an earlier version, and drops steps and snapshots. Unlike
   * using the definition, this does not make it apply to scenes that the world loads later.
   */
  migrate(component: Component): void {
    if (component?.kind !== "component" || !component.shape?.migrate)
      throw expected("a component with a migration", component);
    migrateIfOlder(this.link, component.shape);
  }

  /** A patch that takes the document from a snapshot's state to the present one. */
  diff(snapshot: Snapshot): Uint8Array<ArrayBuffer> {
    return new Uint8Array(takeReply(go().diff(this.link.id, Snapshot.idOf(snapshot))));
  }

  /** Applies a patch. The document must be in the state that the patch starts from. */
  apply(patch: ArrayBuffer | ArrayBufferView): void {
    const bytes = bytesOf(patch);
    if (!bytes) throw expected("a patch's bytes", patch);
    const size = requestBytes(bytes);
    ok(go().apply(this.link.id, size));
    dropLargeBuffers();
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
  return new World(new Link(go().createWorld()));
}

/** Makes a world from a scene, with the same handles. Types and fields that the program does not know are kept. */
export async function loadWorld(source: SceneSource, options?: LoadOptions & WorldOptions): Promise<World> {
  const [content] = await Promise.all([contentOf(source), loadModule(options?.wasm)]);
  return new World(open(content, options));
}
