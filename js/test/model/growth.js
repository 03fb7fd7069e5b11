// Makes the module's memory grow, which empties every view of it, at moments when the wrapper holds some.
import { component, createWorld, memoryUsage, t } from "plinth-ecs";

/** Where a run offers to grow. */
export const PLACES = ["each", "for…of", "listener", "step", "trace", "between actions"];

const ROW_BYTES = 1 << 15;
const ROWS = 16;

/** Memory never shrinks, so growths are rationed. `allow` grants one more to each place, and `counts` has those made. */
export async function growthOnDemand() {
  const ballast = await createWorld();
  ballast.spawnMany(ROWS, component("Ballast", { bytes: t.array(t.u8, ROW_BYTES) }));
  const counts = Object.fromEntries(PLACES.map((place) => [place, 0]));
  let due = new Set();

  function grow(place) {
    if (!due.delete(place)) return;
    const [before, forks] = [memoryUsage(), []];
    // Filling a part of the free space at a time keeps each growth small.
    for (let now = before; now.module === before.module; now = memoryUsage()) {
      for (let left = (now.module - now.live) / 4; left > 0; left -= ROWS * ROW_BYTES) forks.push(ballast.fork());
    }
    for (const fork of forks) fork.dispose();
    if (memoryUsage().module > before.module) counts[place]++;
  }

  function allow() {
    due = new Set(PLACES);
  }

  return { grow, allow, counts };
}
