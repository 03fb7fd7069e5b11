import { createWorld } from "plinth-ecs";
import { autosave, loadDocument } from "plinth-ecs/storage";
import * as first from "./components.js";

let { Position } = first;
const world = await createWorld();
const ship = world.spawn(Position({ x: 1 }));
// An optional entry point is pre-bundled beside the core, and must work with its worlds.
await autosave(world, "level").flush();
await loadDocument(await createWorld(), "level");

function show() {
  document.querySelector("output").textContent = JSON.stringify(world.get(ship, Position));
}

document.getElementById("move").onclick = () =>
  world.transact("Move", () => world.query(Position).each((_, p) => p.x++));
document.getElementById("undo").onclick = () => world.undo();
world.subscribe(show);
show();

import.meta.hot.accept("./components.js", (next) => {
  ({ Position } = next);
  show();
});
