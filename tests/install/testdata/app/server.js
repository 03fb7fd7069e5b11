// Imports the package as a server that renders pages does, and reports which globals it used or added.
const used = new Set();
for (const name of ["WebAssembly", "fetch", "setTimeout", "setInterval", "window", "document", "indexedDB"]) {
  const value = globalThis[name];
  Object.defineProperty(globalThis, name, {
    get() {
      used.add(name);
      return value;
    },
  });
}
const known = Reflect.ownKeys(globalThis);

const { component, createWorld, t } = await import("plinth-ecs");
await import("plinth-ecs/storage");
await import("plinth-ecs/tiled");
component("Position", { x: t.f32 })({ x: 1 });
const added = Reflect.ownKeys(globalThis).filter((name) => !known.includes(name));
console.log("after the import:", [...used, ...added].map(String).join() || "nothing");

await createWorld();
console.log("after createWorld:", [...used][0]);
