import { transformEntrants } from "../libraries/transforms.ts";
import type { Case } from "../page/case.ts";

export default {
  work: "move the root of an 8-way tree, update every world matrix",
  target: 2,
  per: "entity",
  ...transformEntrants(() => [0], 1),
} satisfies Case;
