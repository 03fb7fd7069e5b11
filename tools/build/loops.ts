// Orders a function's pieces so that every jump goes forward, or back to the start of a loop around it.
import { jumpsOf, type Piece, successors } from "./flow.ts";

/** A piece, or a loop that starts with `head`. */
export interface Part {
  head: Piece;
  body?: Part[];
}

/** Arranges the pieces that can be reached from the first. It keeps their order where it can. */
export function arrange(pieces: Piece[]): Part[] {
  const reached = reach(pieces[0], successors);
  return arrangeWithin(pieces.filter((piece) => reached.has(piece)));
}

/** Arranges a function or a loop. Jumps to its first piece, and out of it, are already settled. */
function arrangeWithin(pieces: Piece[]): Part[] {
  const inner = new Set(pieces.slice(1));
  const after = new Map(pieces.map((piece) => [piece, successors(piece).filter((to) => inner.has(to))]));
  const before = new Map(pieces.map((piece): [Piece, Piece[]] => [piece, []]));
  for (const [from, targets] of after) for (const to of targets) before.get(to)?.push(from);
  const forward = (piece: Piece) => after.get(piece) ?? [];
  const backward = (piece: Piece) => before.get(piece) ?? [];

  const parts: Part[] = [];
  const placed = new Set<Piece>();
  // Places a piece and any cycle that it is on, after all that leads there.
  const place = (piece: Piece) => {
    if (placed.has(piece)) return;
    const ancestors = reach(piece, (to) => backward(to).filter((from) => !placed.has(from)));
    const cycle = reach(piece, (from) => forward(from).filter((to) => ancestors.has(to)));
    const outside = [...new Set([...cycle].flatMap(backward))].filter((from) => !cycle.has(from));
    outside.sort((a, b) => a.pc - b.pc).forEach(place);
    for (const member of cycle) placed.add(member);
    if (!backward(piece).some((from) => cycle.has(from))) {
      parts.push({ head: piece });
      return;
    }
    const members = pieces.filter((member) => cycle.has(member));
    const head = singleEntry(members, outside);
    parts.push({ head, body: arrangeWithin([head, ...members.filter((member) => member !== head)]) });
  };
  pieces.forEach(place);
  return parts;
}

/**
 * Returns the one piece by which a cycle is entered. One that has several, as when a goroutine can resume in
 * its middle, gets a table of its own in front of them.
 */
function singleEntry(cycle: Piece[], outside: Piece[]): Piece {
  const enteredFrom = (sources: Piece[]) => {
    const targets = new Set(sources.flatMap(successors));
    return cycle.filter((piece) => targets.has(piece));
  };
  const entries = enteredFrom(outside);
  if (entries.length === 1) return entries[0];

  const usual = enteredFrom(outside.filter(({ cases }) => !cases))[0] ?? entries[0];
  const cases = new Map<number, Piece>();
  const table: Piece = { pc: usual.pc, code: [], cases };
  const entering = outside.flatMap(jumpsOf).filter(({ to }) => entries.includes(to));
  for (const jump of [...entering, ...cycle.flatMap(jumpsOf).filter(({ to }) => to === usual)]) {
    cases.set(jump.to.pc, jump.to);
    Object.assign(jump, { pc: jump.to.pc, to: table });
  }
  for (const outer of outside) {
    for (const [pc, to] of outer.cases ?? []) {
      if (!entries.includes(to)) continue;
      cases.set(pc, to);
      outer.cases?.set(pc, table);
    }
  }
  return table;
}

function reach(start: Piece, next: (piece: Piece) => Piece[]): Set<Piece> {
  const reached = new Set([start]);
  for (const piece of reached) for (const found of next(piece)) reached.add(found);
  return reached;
}
