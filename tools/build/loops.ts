// Finds the loops among a function's basic blocks, and an order in which every other jump goes forward.
import { type Block, successors } from "./blocks.ts";

/** A basic block, or a loop. A loop is entered at its first part, which is a block. */
export type Part = Block | Part[];

export const blocksOf = (part: Part): Block[] => (Array.isArray(part) ? part.flatMap(blocksOf) : [part]);

export const headOf = (part: Part): Block => (Array.isArray(part) ? headOf(part[0]) : part);

/**
 * Orders and nests blocks, of which the first is where they are entered. Jumps to `head` do not count.
 * Returns `undefined` if a loop has two entrances, as a `goto` can give it.
 */
export function nest(blocks: Block[], head?: Block): Part[] | undefined {
  const inside = new Set(blocks);
  const edges = new Map(blocks.map((from) => [from, successors(from).filter((to) => inside.has(to) && to !== head)]));
  const next = (block: Block) => edges.get(block) as Block[];
  const groups = cycles(blocks, next);
  const exits = (group: Block[]) => group.flatMap(next).filter((to) => groups.get(to) !== group);

  const entrances = new Set(blocks.slice(0, 1));
  const waiting = new Map([...groups.values()].map((group) => [group, 0]));
  const count = (to: Block, change: number) => {
    const group = groups.get(to) as Block[];
    waiting.set(group, (waiting.get(group) as number) + change);
    return waiting.get(group) === 0 ? [group] : [];
  };
  for (const to of [...waiting.keys()].flatMap(exits)) {
    entrances.add(to);
    count(to, +1);
  }

  const parts: Part[] = [];
  const ready = [...waiting.keys()].filter((group) => waiting.get(group) === 0);
  // Go's own order puts rare blocks last, so it settles every tie.
  const rank = (group: Block[]) => (group.includes(blocks[0]) ? -1 : group[0].position);
  while (ready.length > 0) {
    const group = ready.sort((a, b) => rank(b) - rank(a)).pop() as Block[];
    ready.push(...exits(group).flatMap((to) => count(to, -1)));
    if (group.length === 1 && !next(group[0]).includes(group[0])) {
      parts.push(group[0]);
      continue;
    }
    const heads = group.filter((block) => entrances.has(block));
    const loop = heads.length === 1 && nest([...heads, ...group.filter((block) => block !== heads[0])], heads[0]);
    if (!loop) return undefined;
    parts.push(loop);
  }
  return parts;
}

/** Gives each block the group of those that it can both reach and be reached from, by Tarjan's method. */
function cycles(blocks: Block[], next: (block: Block) => Block[]): Map<Block, Block[]> {
  const groups = new Map<Block, Block[]>();
  const depths = new Map<Block, number>();
  const stack: Block[] = [];
  const visit = (block: Block): number => {
    if (groups.has(block)) return Number.POSITIVE_INFINITY;
    const known = depths.get(block);
    if (known !== undefined) return known;
    const depth = stack.push(block) - 1;
    depths.set(block, depth);
    const lowest = Math.min(depth, ...next(block).map(visit));
    if (lowest === depth) {
      const group = stack.splice(depth).sort((a, b) => a.position - b.position);
      for (const member of group) groups.set(member, group);
    }
    return lowest;
  };
  for (const block of blocks) visit(block);
  return groups;
}
