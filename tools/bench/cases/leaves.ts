import { transformEntrants } from "../libraries/transforms.ts";
import type { Case } from "../page/case.ts";
import { leaves } from "../page/tree.ts";

export default {
  work: "move 100 scattered leaves of an 8-way tree, update their world matrices",
  target: 2,
  per: "op",
  ...transformEntrants(leaves, 100),
} satisfies Case;
