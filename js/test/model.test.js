// The whole API against a plain model. MODEL_OPERATIONS sets the length of the run. MODEL_SEED sets the seed of its
// first episode, so the seed that a failure names plays that episode first.
import assert from "node:assert/strict";
import { test } from "node:test";
import { ACTION_NAMES, playEpisode } from "./model/episode.js";
import { growthOnDemand, PLACES } from "./model/growth.js";

const EPISODE = 600;
const OPERATIONS = Number(process.env.MODEL_OPERATIONS || 21 * EPISODE);
const FIRST_SEED = Number(process.env.MODEL_SEED || 0);
const GROWTH_PERIOD = Math.max(OPERATIONS / 20, 5000);

test("the whole API follows a model, while memory grows under it", async (context) => {
  const [{ grow, allow, counts }, tally] = [await growthOnDemand(), new Map()];
  let [done, nextGrowth, seed] = [0, 0, FIRST_SEED];
  while (done < OPERATIONS) {
    if (done >= nextGrowth) {
      allow();
      nextGrowth += GROWTH_PERIOD;
    }
    done += await playEpisode(seed++, EPISODE, { grow, tally });
    // Episodes wait only for microtasks, and the engine's other work needs a turn.
    await new Promise((resolve) => setTimeout(resolve));
  }
  context.diagnostic(`${done} operations, seeds ${FIRST_SEED} to ${seed - 1}; growths ${JSON.stringify(counts)}`);
  const missed = [...PLACES.filter((place) => counts[place] === 0), ...ACTION_NAMES.filter((name) => !tally.has(name))];
  assert.deepEqual(missed, [], "the run is too short to grow in every place and to try every action");
});
