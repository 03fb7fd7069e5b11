// So that a goroutine can resume after any call, Go compiles a function as a loop around a jump table:
//
//   block  loop  block block block  local.get 0  br_table  end  A  end  B  end  C  end  unreachable  end  i32.const 1
//
// Every jump stores its target in local 0 and goes back through the table. Leaving the outer block unwinds the stack.
// This file reads that shape back into basic blocks.
import { type Instruction, op } from "./instructions.ts";

/** A way out of a basic block. Without a target, it unwinds the stack. */
export interface Jump {
  target: Block | undefined;
  conditional: boolean;
}

/** A basic block. Its code ends in a jump or never ends. */
export interface Block {
  position: number;
  code: (Instruction | Jump)[];
  /** The values of local 0 with which the runtime may resume here. */
  resumedAt: number[];
}

/** A function in Go's shape. */
export interface Flow {
  prologue: Instruction[];
  blocks: Block[];
}

export const isJump = (step: Instruction | Jump): step is Jump => "conditional" in step;

export const successors = ({ code }: Block): Block[] => code.flatMap((step) => (isJump(step) && step.target) || []);

/** These only ever unwind: they panic, or move the stack and start their caller again. */
const NEVER_RETURN =
  /^runtime\.(morestack(_noctxt)?|sigpanic|gopanic|throw|goPanic\w+|panic(Bounds\d*|divide|shift|dottype[EI]))$/;

const opens = (opcode: number) => opcode === op.block || opcode === op.loop || opcode === op.if;

const accesses = (step: Instruction | Jump | undefined, opcode: number) =>
  !!step && !isJump(step) && step.opcode === opcode && step.operands[0] === 0;

/** Returns the basic blocks of a function, or `undefined` if it has another shape. `names` has those of functions. */
export function readFlow(code: Instruction[], names: string[]): Flow | undefined {
  const start = code.findIndex(({ opcode }) => opens(opcode));
  const tableAt = code.findIndex(({ opcode }) => opcode === op.brTable);
  if (tableAt < 0 || !accesses(code[tableAt - 1], op.localGet)) return undefined;
  const table = code[tableAt].operands;
  const count = table[table.length - 1] + 1;
  const outer = code.slice(start, tableAt - 1 - count).map(({ opcode }) => opcode);
  if (!code.slice(start, tableAt - 1).every(({ opcode }) => opens(opcode))) return undefined;

  const blocks = Array.from({ length: count }, (_, position): Block => ({ position, code: [], resumedAt: [] }));
  const resumable = new Set<Block>();
  let at = tableAt + 2;
  for (const block of blocks) {
    const steps = block.code;
    let callee = "";
    let depth = 0;
    for (; code[at].opcode !== op.end || depth > 0; at++) {
      const instruction = code[at];
      const { opcode, operands } = instruction;
      const [before, last] = [steps.at(-2), steps.at(-1)];
      const leaves = (opcode === op.br || opcode === op.brIf) && operands[0] >= depth;
      if (opcode === op.call || opcode === op.callIndirect) callee = opcode === op.call ? names[operands[0]] : "";
      // A recovered panic resumes at this call.
      if (callee === "runtime.deferreturn") resumable.add(block);
      // An indirect call borrows local 0 for two instructions. Any other read might miss a store that is dropped.
      if (opcode === op.brTable || (accesses(instruction, op.localGet) && !accesses(before, op.localSet))) {
        return undefined;
      }
      if (opens(opcode)) depth++;
      if (opcode === op.end) depth--;

      if (opcode === op.end && last && isJump(last) && before && !isJump(before) && before.opcode === op.if) {
        steps.splice(-2, 2, { target: last.target, conditional: true });
      } else if (!leaves) {
        steps.push(instruction);
      } else {
        const level = outer.length - 1 - (operands[0] - depth - (count - 1 - block.position));
        if (outer[level] === op.block && opcode === op.brIf) {
          const returns = !NEVER_RETURN.test(callee);
          // What follows such a call only reads the stack pointer again.
          if (!returns) steps.length = steps.findLastIndex((step) => !isJump(step) && step.opcode === op.call) + 1;
          else if (depth === 0) resumable.add(blocks[block.position + 1]);
          else return undefined;
          steps.push({ target: undefined, conditional: returns });
        } else if (outer[level] === op.loop && opcode === op.br && accesses(last, op.localSet)) {
          if (!before || isJump(before) || before.opcode !== op.i32Const) return undefined;
          const target = blocks[table[Math.min(before.operands[0], table.length - 1)]];
          steps.splice(-2, 2, { target, conditional: false });
        } else {
          return undefined;
        }
      }
    }
    at++;
    const last = steps.at(-1);
    const ended = last && (isJump(last) ? !last.conditional : [op.return, op.unreachable].includes(last.opcode));
    const next = blocks[block.position + 1];
    if (!ended) steps.push(next ? { target: next, conditional: false } : UNREACHABLE);
  }
  table.forEach((position, value) => {
    if (resumable.has(blocks[position]) || (position === 0 && value > 0)) blocks[position].resumedAt.push(value);
  });
  return { prologue: code.slice(0, start), blocks };
}

const UNREACHABLE: Instruction = { opcode: op.unreachable, operands: [], bytes: [op.unreachable] };
