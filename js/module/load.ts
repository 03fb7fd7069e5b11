import { createGo } from "go-glue";
import { PlinthError } from "../error.ts";
import type { Exports } from "./exports.ts";
import { adopt, renewViews } from "./instance.ts";

/** Plinth's binary: where it is, its bytes, or the compiled module. */
export type WasmSource = string | URL | BufferSource | WebAssembly.Module;

let loading: Promise<void> | undefined;

/** Starts the module, once. After a failure, the next call tries again. */
export function loadModule(source: WasmSource = new URL("./plinth.wasm", import.meta.url)): Promise<void> {
  loading ??= start(source).catch((cause: Error) => {
    loading = undefined;
    const from = typeof source === "string" || source instanceof URL ? ` from ${source}` : "";
    throw new PlinthError("load", `could not load Plinth's binary${from}: ${cause.message}`, { cause });
  });
  return loading;
}

export async function fetchBytes(source: string | URL | Response): Promise<ArrayBuffer> {
  if (`${source}`.startsWith("file:") && globalThis.process?.versions?.node) {
    // Not an import, which bundlers would try to resolve for the browser.
    const { readFile } = process.getBuiltinModule("node:fs/promises");
    return new Uint8Array(await readFile(new URL(`${source}`))).buffer;
  }
  const response = source instanceof Response ? source : await fetch(source);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return response.arrayBuffer();
}

async function compile(source: WasmSource): Promise<WebAssembly.Module> {
  if (source instanceof WebAssembly.Module) return source;
  const located = typeof source === "string" || source instanceof URL;
  return WebAssembly.compile(located ? await fetchBytes(source) : (source as BufferSource));
}

async function start(source: WasmSource): Promise<void> {
  const module = await compile(source);
  // Go sees this as the global object, so the page's own stays clean and other Go modules keep theirs.
  const global = {
    Object,
    Array,
    Uint8Array,
    Reflect,
    Error,
    fs: {
      constants: {},
      writeSync: (_: number, bytes: Uint8Array) => console.error(new TextDecoder().decode(bytes)),
    },
    plinth: undefined as { build: string } | undefined,
  };
  // The collector's timers must not keep Node running.
  const glue = createGo(global, (callback, delay) => {
    const timer = setTimeout(callback, delay);
    timer.unref?.();
    return timer;
  });
  const imports = glue.importObject.gojs;
  const onGrowth = imports["runtime.resetMemoryDataView"];
  imports["runtime.resetMemoryDataView"] = (sp) => {
    onGrowth(sp);
    renewViews();
  };
  const instance = await WebAssembly.instantiate(module, glue.importObject);
  if (!instance.exports.requestAddress) throw new Error("it is another program's binary");
  glue.run(instance);
  const build = global.plinth?.build;
  if (build !== PLINTH_BUILD) {
    throw new Error(`it is from another build (${build}) than this wrapper (${PLINTH_BUILD})`);
  }
  adopt(instance.exports as unknown as Exports);
}
