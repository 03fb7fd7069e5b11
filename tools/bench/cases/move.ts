import { bitecsMove } from "../libraries/bitecs.ts";
import { kootaMove } from "../libraries/koota.ts";
import { miniplexMove } from "../libraries/miniplex.ts";
import { piecsMove } from "../libraries/piecs.ts";
import { plinthMove } from "../libraries/plinth.ts";
import type { Case } from "../page/case.ts";

export default {
  work: "Position += Velocity × dt, by kernel",
  target: 4,
  per: "entity",
  plinth: plinthMove,
  peers: { piecs: piecsMove, bitecs: bitecsMove, miniplex: miniplexMove, koota: kootaMove },
} satisfies Case;
