// The cases on relations share one tree, in which every node but the last few has eight children. Nodes are indices.
import { shuffled } from "./data.ts";

const WAYS = 8;

/** The parent of a node other than 0, the root. It is always a lower index. */
export const parentOf = (node: number): number => Math.floor((node - 1) / WAYS);

/** How many of `n` nodes have children. They come first. */
export const branchCount = (n: number): number => parentOf(n - 1) + 1;

/** The children of one of `n` nodes. */
export function childrenOf(node: number, n: number): number[] {
  return Array.from({ length: WAYS }, (_, i) => node * WAYS + 1 + i).filter((child) => child < n);
}

/** The nodes without children, shuffled. */
export function leaves(n: number): number[] {
  const branches = branchCount(n);
  return shuffled(n - branches).map((i) => branches + i);
}
