import { expected, PlinthError } from "../error.ts";
import { dropLargeBuffers, go } from "../module/instance.ts";
import { fetchBytes } from "../module/load.ts";
import { requestBytes } from "../module/request.ts";
import type { Definition } from "../schema/definition.ts";
import { listOf } from "../schema/encode.ts";
import { Link } from "../world/link.ts";
import { fromJson, type SceneJson } from "./json.ts";

/** A scene in either form: its bytes, its JSON text or the parsed JSON, or where to get it. */
export type SceneSource = ArrayBuffer | ArrayBufferView | string | SceneJson | Blob | Response | URL;

/** How to load a scene. */
export interface LoadOptions {
  /** The program's definitions. They are checked against the stored ones, and migrated, before anything is loaded. */
  types?: readonly Definition[];
}

type Content = Uint8Array | string | object;

export function bytesOf(data: unknown): Uint8Array | undefined {
  if (ArrayBuffer.isView(data)) return new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
  return data instanceof ArrayBuffer ? new Uint8Array(data) : undefined;
}

export async function contentOf(source: SceneSource): Promise<Content> {
  if (source instanceof URL || source instanceof Response || source instanceof Blob) {
    try {
      return new Uint8Array(await (source instanceof Blob ? source.arrayBuffer() : fetchBytes(source)));
    } catch (cause) {
      const place = source instanceof Response ? source.url : source instanceof URL ? source : "the blob";
      throw new PlinthError("load", `could not read the scene from ${place}: ${(cause as Error).message}`, { cause });
    }
  }
  if (typeof source === "string" || (typeof source === "object" && source)) return bytesOf(source) ?? source;
  throw expected("a scene", source);
}

function isJson(bytes: Uint8Array): boolean {
  return /^\s*\{/.test(new TextDecoder().decode(bytes.subarray(0, 4096)));
}

function textOf(bytes: Uint8Array): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch (cause) {
    throw new PlinthError("bad-scene", "the JSON scene cannot be read as UTF-8", { cause });
  }
}

function decode(content: Content, types: readonly Definition[]): number {
  if (content instanceof Uint8Array && !isJson(content)) {
    const size = requestBytes(content);
    return go().load(size);
  }
  if (content instanceof Uint8Array) return fromJson(textOf(content), types);
  // `trim` takes a byte-order mark too.
  return fromJson(typeof content === "string" ? content.trim() : content, types);
}

/** Loads a scene as a new world, and hands it to `finish`. If anything fails, the world is freed. */
export function open(content: Content, options: LoadOptions | undefined, finish?: (link: Link) => void): Link {
  const types = Array.from(listOf(options?.types ?? [])) as Definition[];
  const link = new Link(decode(content, types));
  try {
    dropLargeBuffers();
    for (const type of types) link.bind(type, type?.kind ?? "component");
    finish?.(link);
    return link;
  } catch (error) {
    link.dispose();
    throw error;
  }
}
