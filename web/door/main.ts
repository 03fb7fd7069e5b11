// Uses the binary through syscall/js alone: plain objects in, plain objects out.

declare const Go: new () => { importObject: WebAssembly.Imports; run(instance: WebAssembly.Instance): Promise<void> };
declare const plinth: Record<string, (...args: unknown[]) => unknown>;

const go = new Go();
const { instance } = await WebAssembly.instantiateStreaming(fetch("../plinth/plinth.wasm"), go.importObject);
void go.run(instance);

/** A Go callback cannot throw, so the door returns its errors. */
function checked(result: unknown): unknown {
  if (result instanceof Error) throw result;
  return result;
}

function print(id: string, rows: unknown): void {
  const lines = (checked(rows) as unknown[]).map((row) => JSON.stringify(row));
  (document.getElementById(id) as HTMLElement).textContent = lines.join("\n");
}

function onClick(id: string, action: () => void): void {
  const button = document.getElementById(id) as HTMLButtonElement;
  button.addEventListener("click", action);
  button.disabled = false;
}

const world = checked(plinth.createWorld());
checked(plinth.define(world, "Position", { x: "f32", y: "f32" }));
checked(plinth.defineEvent(world, "Hit", { n: "i32" }));
const cursor = checked(plinth.cursor(world, "Hit"));
let spawned = 0;
let hits = 0;

onClick("spawn", () => {
  const entity = checked(plinth.spawn(world));
  checked(plinth.attach(world, entity, "Position", { x: ++spawned }));
  print("entities", plinth.query(world, ["Position"]));
});

onClick("hit", () => {
  checked(plinth.send(world, "Hit", { n: ++hits }));
  print("events", plinth.read(world, cursor));
});

export {};
