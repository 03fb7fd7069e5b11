import { type Kind, MOODS } from "./shapes.ts";
import { type Library, SHARED, type Verbs } from "./verbs.ts";

declare const Go: new () => { importObject: WebAssembly.Imports; run(instance: WebAssembly.Instance): void };
declare const plinth: Record<string, <Result>(...args: unknown[]) => Result>;

function fieldType(kind: Kind): unknown {
  return kind === "enum" ? { kind, members: MOODS } : kind === "list" ? { kind, element: "i32" } : kind;
}

function ok<Result>(result: Result): Result {
  if (result instanceof Error) throw result;
  return result;
}

function sizeOf(made: number): number {
  const size = plinth.size<number>(ok(made));
  plinth.dispose(made);
  return size;
}

/** Plinth through `globalThis.plinth`. Filling a world a call at a time is slow, so `adopt` loads a saved one. */
export async function door(): Promise<Library<string> & { adopt(scene: Uint8Array): void }> {
  await import(new URL("/plinth/wasm_exec.js", location.href).href);
  const go = new Go();
  go.run((await WebAssembly.instantiateStreaming(fetch("/plinth/plinth.wasm"), go.importObject)).instance);
  const w = plinth.createWorld();
  const call = <Result>(name: string, ...args: unknown[]) => ok(plinth[name]<Result>(w, ...args));
  return {
    adopt: (scene) => call("load", scene),
    define(name, kinds, kind) {
      const fields = Object.fromEntries(Object.entries(kinds).map(([field, kind]) => [field, fieldType(kind)]));
      call(kind ? { relation: "defineRelation", event: "defineEvent" }[kind] : "define", name, fields);
      return name;
    },
    verbs({ also, excluded }, _, Happened) {
      const names = ["A", "B", ...also];
      const options = excluded.length > 0 ? { exclude: excluded } : undefined;
      const cursor = call("cursor", Happened);
      const direct = [...SHARED, "clearHistory", "disposeSnapshot"].map((name) => [name, call.bind(null, name)]);
      return {
        ...(Object.fromEntries(direct) as Verbs<string>),
        spawn: (A, B) => call("spawn", { A, B }),
        spawnMany: (count, A, B) => call("spawnMany", count, { A, B }),
        read: () => call("read", cursor),
        count: () => call("count", names, options),
        matches: () => call("entities", names, options),
        where: (bound) => call("entities", names, { ...options, where: ["lt", "A.n", bound] }),
        sum: () => call("sum", names, "A.n", options),
        copies: () => call<[number, { n: number }][]>("query", names, options).reduce((sum, [, a]) => sum + a.n, 0),
        kernel: () => call("run", names, { "A.n": ["sub", "B.n", "A.n"] }, options),
        pack: () => call("pack", names, options),
        duplicate: (entities) => call<{ roots: number[] }>("duplicate", entities).roots,
        paste: (clip) => call<{ roots: number[] }>("paste", clip).roots,
        fork: () => sizeOf(call("fork")),
        load: (scene) => sizeOf(plinth.loadWorld(scene)),
      };
    },
  };
}
