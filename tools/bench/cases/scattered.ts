import { bitecsMove } from "../libraries/bitecs.ts";
import { plinthMove } from "../libraries/plinth.ts";
import type { Case } from "../page/case.ts";

export default {
  work: "move, when a shuffled half has Velocity, without pack()",
  target: 0.5,
  per: "entity",
  plinth: (n) => plinthMove(n, "half"),
  peers: { bitecs: (n) => bitecsMove(n, "half") },
} satisfies Case;
