// So that a goroutine can resume anywhere, Go compiles a function as a loop around a jump table:
//
//   block  loop  block block block  local.get 0  br_table  end  A  end  B  end  C  end  end
//
// Every jump stores its target in local 0 and goes back through the table, so an engine sees no loops and must
// assume that any piece follows any other. This file recovers the real graph, and structure.ts writes it out again.
//
// A goroutine resumes in three places only: at the start, after a call that unwound, and at a call to deferreturn.
import { type Instruction, instruction, op } from "./instructions.ts";

/** A branch to a piece. With a `pc`, it stores that in local 0 for the table that it leads to. */
export interface Jump {
  to: Piece;
  conditional?: boolean;
  pc?: number;
}

/** A stretch of code with one way in. */
export interface Piece {
  /** The first of the values of local 0 that mean this piece. */
  pc: number;
  /** Never runs off its end. */
  code: (Instruction | Jump)[];
  /** A table has no code. It goes to the case for local 0, which is most often `pc`. */
  cases?: Map<number, Piece>;
}

/** What is known about the functions that a function calls, by index. */
export interface Callees {
  /** Come back only by unwinding, and are never resumed after. */
  neverReturn: Set<number>;
  /** Always come back without unwinding. */
  neverUnwind: Set<number>;
  deferReturn: number;
}

/** A call is followed by `global.get 0`, `local.set 1` and a branch that is taken if the callee unwinds. */
const callTail = 3;

/** Returns a function's pieces, its table first, or undefined if it is not in the form above. */
export function readFlow(code: Instruction[], callees: Callees): Piece[] | undefined {
  const at = code.findIndex(({ opcode }) => opcode === op.brTable);
  if (at < 1 || !usesTarget(code[at - 1], op.localGet)) return;
  const table = code[at].operands;
  const count = table[table.length - 1] + 1;
  // Around the pieces' blocks are a block to leave when unwinding and the loop, each only if it is needed.
  const around = code.slice(0, at - 1 - count).filter(({ opcode }) => opcode === op.block || opcode === op.loop);
  const pieces = Array.from({ length: count }, (_, i): Piece => ({ pc: table.indexOf(i), code: [] }));
  const unwind: Piece = { pc: table.length, code: [instruction(op.i32Const, 1), instruction(op.return)] };
  const resumed = new Set([pieces[0]]);

  let next = at + 2;
  for (const [i, piece] of pieces.entries()) {
    const out = piece.code;
    for (let depth = 0; code[next].opcode !== op.end || depth-- > 0; next++) {
      const read = code[next];
      const { opcode, operands } = read;
      if (opcode === op.block || opcode === op.loop || opcode === op.if) depth++;
      if (opcode === op.call && operands[0] === callees.deferReturn) resumed.add(piece);
      // An indirect call borrows local 0 for two instructions. Any other read might miss a store that is dropped.
      if (usesTarget(read, op.localGet) && !usesTarget(code[next - 2], op.localSet)) return;
      if (![op.br, op.brIf, op.brTable].includes(opcode) || operands.every((label) => label < depth)) {
        if (opcode !== op.nop) out.push(read);
        continue;
      }

      const label = around[around.length - 1 - (operands[0] - depth - (count - 1 - i))];
      if (label?.opcode === op.block && opcode === op.brIf) {
        const call = code[next - callTail];
        const callee = call.opcode === op.call ? call.operands[0] : -1;
        if (callees.neverReturn.has(callee)) out.splice(1 - callTail, callTail, instruction(op.return));
        else if (callees.neverUnwind.has(callee)) out.push(instruction(op.drop));
        else if (depth > 0 || code[next + 1].opcode !== op.end) return;
        else {
          out.push({ to: unwind, conditional: true });
          resumed.add(pieces[i + 1]);
        }
        continue;
      }

      const [before, constant, store] = code.slice(next - 3, next);
      const direct = opcode === op.br && constant.opcode === op.i32Const && usesTarget(store, op.localSet);
      if (label?.opcode !== op.loop || !direct) return;
      const to = pieces[table[Math.min(constant.operands[0], table.length - 1)]];
      const conditional = before.opcode === op.if && code[next + 1].opcode === op.end;
      out.splice(conditional ? -3 : -2, 3, { to, conditional });
      if (conditional) [next, depth] = [next + 1, depth - 1];
    }
    next++;
    if (runsOn(piece)) out.push(i + 1 < count ? { to: pieces[i + 1] } : instruction(op.unreachable));
  }

  const cases = new Map<number, Piece>();
  for (const [pc, i] of table.entries()) if (resumed.has(pieces[i])) cases.set(pc, pastEmpty(pieces[i]));
  for (const jump of pieces.flatMap(jumpsOf)) jump.to = pastEmpty(jump.to);
  return [{ pc: 0, code: [], cases }, ...pieces, unwind];
}

/** Returns the jumps in a piece's code. */
export function jumpsOf(piece: Piece): Jump[] {
  return piece.code.filter((step) => "to" in step);
}

/** Returns the pieces that can come straight after one. */
export function successors(piece: Piece): Piece[] {
  return piece.cases ? [...piece.cases.values()] : jumpsOf(piece).map(({ to }) => to);
}

function runsOn({ code }: Piece): boolean {
  const last = code.at(-1);
  if (!last) return true;
  return "to" in last ? last.conditional === true : last.opcode !== op.return && last.opcode !== op.unreachable;
}

/** Follows pieces that only jump forward. */
function pastEmpty(piece: Piece): Piece {
  const [only] = piece.code;
  return piece.code.length === 1 && "to" in only && only.to.pc > piece.pc ? pastEmpty(only.to) : piece;
}

function usesTarget({ opcode, operands }: Instruction, access: number): boolean {
  return opcode === access && operands[0] === 0;
}
