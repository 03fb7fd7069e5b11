// Shortens the sequences that Go emits because it computes in 64 bits and addresses in 32.
import { type Instruction, instruction, op } from "./instructions.ts";

/** Returns code that does the same in fewer instructions. Local 1 must hold the stack pointer. */
export function simplify(code: Instruction[]): Instruction[] {
  const source = [...code];
  const result: Instruction[] = [];
  const endsWith = (...opcodes: number[]) =>
    opcodes.every((opcode, i) => result.at(i - opcodes.length)?.opcode === opcode);
  for (let at = 0; at < source.length; at++) {
    result.push(source[at]);
    if (endsWith(op.i64Extend, op.i64Eqz)) result.splice(-2, 2, instruction(op.i32Eqz));
    else if (endsWith(op.i64Extend, op.i32Wrap)) result.length -= 2;
    else if (endsWith(op.i32Eqz, op.i32Eqz, op.brIf) || endsWith(op.i32Eqz, op.i32Eqz, op.if)) {
      do result.splice(-3, 2);
      while (endsWith(op.i32Eqz, op.i32Eqz, source[at].opcode));
    } else if (endsWith(op.localGet, op.i64Extend, op.i64Const, op.i64Add, op.i32Wrap)) {
      // An address on the stack cannot overflow, so the access can do the addition.
      const [base, , offset] = result.slice(-5);
      const use = base.operands[0] === 1 && !isNegative(offset) ? accessThrough(source, at + 1) : -1;
      if (use < 0) continue;
      const [alignment, own] = source[use].operands;
      source[use] = instruction(source[use].opcode, alignment, own + offset.operands[0]);
      result.length -= 4;
    }
  }
  return result;
}

function isNegative({ bytes }: Instruction): boolean {
  return (bytes[bytes.length - 1] & 64) !== 0;
}

const loads = [0x28, 0x35];
const stores = [0x36, 0x3e];
const pushes = [
  [0x20, 0x20], // local.get
  [0x23, 0x23], // global.get
  [0x41, 0x44], // constants
];
const arithmetic = [0x45, 0xc4];
const binary = [
  [0x46, 0x4f],
  [0x51, 0x66],
  [0x6a, 0x78],
  [0x7c, 0x8a],
  [0x92, 0x98],
  [0xa0, 0xa6],
];

/** Returns the place of the load or store whose address is on top of the stack at `start`, or -1 if in doubt. */
function accessThrough(code: Instruction[], start: number): number {
  for (let at = start, above = 0; ; at++) {
    const within = ([first, last]: number[]) => first <= code[at].opcode && code[at].opcode <= last;
    if (within(stores)) return above === 1 ? at : -1;
    if (within(loads) && above === 0) return at;
    if (pushes.some(within)) above++;
    else if (binary.some(within)) above--;
    else if (!within(loads) && !within(arithmetic) && code[at].opcode !== op.localTee) return -1;
    if (above < 1) return -1;
  }
}
