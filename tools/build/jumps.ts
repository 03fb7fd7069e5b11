// So that a goroutine can resume anywhere, Go compiles a function as a loop around a jump table:
//
//   loop  block block block  local.get 0  br_table  end  A  end  B  end  C  end
//
// Every jump stores its target in local 0 and goes back through the table. But a jump forward, as from A to C, is
// still inside the block that ends at its target, so one `br` can do it. That is smaller and quicker.
import { encodeNumber, list, Reader, sized } from "./binary.ts";
import { type Instruction, op, readInstruction } from "./instructions.ts";

/** Returns a Go module's code section, with direct forward jumps. */
export function shortenJumps(section: Uint8Array): Uint8Array {
  const reader = new Reader(section);
  return list(reader.list(() => sized(shortenFunction(reader.sized()))));
}

function shortenFunction(body: Uint8Array): Uint8Array {
  const reader = new Reader(body);
  reader.list(() => [reader.number(), reader.byte()]); // the locals
  const result = Buffer.alloc(body.length, body);
  let length = reader.at;
  const code: Instruction[] = [];
  while (!reader.done) code.push(readInstruction(reader));
  for (const { bytes } of withDirectJumps(code)) {
    result.set(bytes, length);
    length += bytes.length;
  }
  return result.subarray(0, length);
}

function withDirectJumps(code: Instruction[]): Instruction[] {
  const table = code.findIndex(({ opcode }) => opcode === op.brTable);
  if (table < 0 || code.findIndex((read) => usesTarget(read, op.localGet)) !== table - 1) return code;
  const loop = code.slice(0, table - 1).findLast(({ opcode }) => opcode !== op.block);
  if (loop?.opcode !== op.loop) return code;

  const result: Instruction[] = [];
  const open: Instruction[] = []; // the blocks around the current instruction, innermost last
  const labelled = (depth: number) => open[open.length - 1 - depth];
  let targets: Instruction[] = [];
  for (let instruction of code) {
    const { opcode, operands } = instruction;
    if (opcode === op.block || opcode === op.loop || opcode === op.if) {
      open.push(instruction);
    } else if (instruction === code[table]) {
      targets = operands.map(labelled);
    } else if (usesTarget(instruction, op.localGet) && instruction !== code[table - 1]) {
      // An indirect call borrows local 0 for two instructions. Any other read might miss a store that is dropped.
      if (!usesTarget(result[result.length - 2], op.localSet)) return code;
    } else if (opcode === op.end) {
      open.pop();
      const [before, last] = result.slice(-2);
      if (before.opcode === op.if && last.opcode === op.br && last.operands[0] > 0) {
        result.length -= 2;
        instruction = branch(op.brIf, last.operands[0] - 1);
      }
    } else if ([op.br, op.brIf, op.brTable].includes(opcode) && operands.map(labelled).includes(loop)) {
      const [constant, store] = result.slice(-2);
      // Such a jump might rely on what an earlier one left in local 0.
      if (opcode !== op.br || constant.opcode !== op.i32Const || !usesTarget(store, op.localSet)) return code;
      const level = open.indexOf(targets[Math.min(constant.operands[0], targets.length - 1)]);
      if (level >= 0) {
        result.length -= 2;
        instruction = branch(op.br, open.length - 1 - level);
      }
    }
    result.push(instruction);
  }
  return result;
}

function usesTarget({ opcode, operands }: Instruction, access: number): boolean {
  return opcode === access && operands[0] === 0;
}

function branch(opcode: number, depth: number): Instruction {
  return { opcode, operands: [depth], bytes: [opcode, ...encodeNumber(depth)] };
}
