import { createGo } from "go-glue";
import { PlinthError } from "../error.ts";
import type { Exports } from "./exports.ts";
import { adopt, renewViews } from "./instance.ts";

/** Plinth's binary: where it is, its bytes, or the compiled module. */
export type WasmSource = string | URL | BufferSource | WebAssembly.Module;

let loading: Promise<void> | undefined;

/** Starts the module, once. After a failure, the next call tries again. */
export function loadModule(source?: WasmSource): Promise<void> {
  const attempt = async () => {
    source ??= packagedBinary();
    await start(source);
  };
  loading ??= attempt().catch((cause: Error) => {
    loading = undefined;
    const place = isLocation(source) ? ` from ${source}` : "";
    throw new PlinthError("load", `could not load Plinth's binary${place}: ${cause.message}`, { cause });
  });
  return loading;
}

const isLocation = (source: unknown) => typeof source === "string" || source instanceof URL;

function packagedBinary(): string {
  try {
    // Bundlers look for exactly this expression. Before version 8, Vite's dev server moves the wrapper alone.
    return `${new URL("./plinth.wasm", import.meta.url)}`.replace("/.vite/deps/", "/plinth-ecs/dist/");
  } catch {
    throw new Error("this bundle is not an ES module, so pass the binary's URL as the option `wasm`");
  }
}

export async function fetchBytes(source: string | URL | Response): Promise<ArrayBuffer | Uint8Array<ArrayBuffer>> {
  // Node cannot fetch a file. An import of its module would break bundles for the browser.
  const files = `${source}`.startsWith("file:") && globalThis.process?.getBuiltinModule?.("node:fs/promises");
  if (files) return files.readFile(new URL(`${source}`));
  const response = source instanceof Response ? source : await fetch(source);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return response.arrayBuffer();
}

/** A module whose one function is `(drop (i8x16.splat (i32.const 0)))`. */
const SIMD_PROBE = [0, 97, 115, 109, 1, 0, 0, 0, 1, 4, 1, 96, 0, 0, 3, 2, 1, 0, 10, 9, 1, 7, 0, 65, 0, 253, 15, 26, 11];

async function compile(source: WasmSource): Promise<WebAssembly.Module> {
  if (!globalThis.WebAssembly?.validate(new Uint8Array(SIMD_PROBE))) {
    throw new Error("it needs WebAssembly SIMD, which this browser or processor lacks");
  }
  if (source instanceof WebAssembly.Module) return source;
  if (!isLocation(source)) return WebAssembly.compile(source as BufferSource);
  const bytes = await fetchBytes(source);
  // Many servers answer a request for a missing file with the app's page.
  if (/^\s*</.test(new TextDecoder().decode(bytes.slice(0, 256)))) throw new Error("it is an HTML page");
  return WebAssembly.compile(bytes);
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
