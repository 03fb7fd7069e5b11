import { encodeNumber, type Reader } from "./binary.ts";

/** The opcodes that the build looks for or writes. */
export const op = {
  unreachable: 0x00,
  nop: 0x01,
  block: 0x02,
  loop: 0x03,
  if: 0x04,
  end: 0x0b,
  br: 0x0c,
  brIf: 0x0d,
  brTable: 0x0e,
  return: 0x0f,
  call: 0x10,
  callIndirect: 0x11,
  drop: 0x1a,
  localGet: 0x20,
  localSet: 0x21,
  localTee: 0x22,
  globalGet: 0x23,
  i32Const: 0x41,
  i64Const: 0x42,
  i32Eqz: 0x45,
  i32Ne: 0x47,
  i64Eqz: 0x50,
  i32Sub: 0x6b,
  i64Add: 0x7c,
  i32Wrap: 0xa7,
  i64Extend: 0xad,
};

/** An instruction, with the operands that are LEB128 numbers, and its whole encoding. */
export interface Instruction {
  opcode: number;
  operands: number[];
  bytes: ArrayLike<number>;
}

/** Makes an instruction from operands that are not negative. A block that it opens has no result. */
export function instruction(opcode: number, ...operands: number[]): Instruction {
  const bytes = [opcode];
  if (opcode === op.block || opcode === op.loop || opcode === op.if) bytes.push(0x40);
  if (opcode === op.brTable) bytes.push(...encodeNumber(operands.length - 1));
  for (const operand of operands) bytes.push(...encodeNumber(operand, { signed: opcode === op.i32Const }));
  return { opcode, operands, bytes };
}

/** A range of opcodes, whose operands are so many LEB128 numbers and then so many plain bytes. */
type Shape = [first: number, last: number, numbers: number, bytes: number];

const plainShapes: Shape[] = [
  [0x00, 0x01, 0, 0], // unreachable, nop
  [0x02, 0x04, 1, 0], // block, loop, if
  [0x05, 0x05, 0, 0], // else
  [0x0b, 0x0b, 0, 0], // end
  [0x0c, 0x0d, 1, 0], // br, br_if
  [0x0f, 0x0f, 0, 0], // return
  [0x10, 0x10, 1, 0], // call
  [0x11, 0x11, 2, 0], // call_indirect
  [0x1a, 0x1b, 0, 0], // drop, select
  [0x20, 0x24, 1, 0], // locals and globals
  [0x28, 0x3e, 2, 0], // loads and stores
  [0x3f, 0x42, 1, 0], // memory.size, memory.grow, integer constants
  [0x43, 0x43, 0, 4], // f32.const
  [0x44, 0x44, 0, 8], // f64.const
  [0x45, 0xc4, 0, 0], // arithmetic
];

const shapesByPrefix: Record<number, Shape[]> = {
  252: [
    [0x00, 0x07, 0, 0], // saturating conversions
    [0x0a, 0x0a, 2, 0], // memory.copy
    [0x0b, 0x0b, 1, 0], // memory.fill
  ],
  253: [
    [0x00, 0x0b, 2, 0], // vector loads and stores
    [0x0c, 0x0d, 0, 16], // v128.const, shuffle
    [0x0e, 0x14, 0, 0], // swizzle, splats
    [0x15, 0x22, 0, 1], // lanes
    [0x23, 0x53, 0, 0], // comparisons and logic
    [0x54, 0x5b, 2, 1], // loads and stores of a lane
    [0x5c, 0x5d, 2, 0], // loads that fill with zeros
    [0x5e, 0xff, 0, 0], // arithmetic
  ],
};

/** Reads one instruction, and refuses any that Go is not known to emit. */
export function readInstruction(reader: Reader): Instruction {
  const start = reader.at;
  const opcode = reader.byte();
  const operands = readOperands(reader, opcode);
  return { opcode, operands, bytes: reader.bytes.subarray(start, reader.at) };
}

function readOperands(reader: Reader, opcode: number): number[] {
  if (opcode === op.brTable) return [...reader.list(() => reader.number()), reader.number()];
  const prefixed = shapesByPrefix[opcode];
  const code = prefixed ? reader.number() : opcode;
  const shape = (prefixed ?? plainShapes).find(([first, last]) => first <= code && code <= last);
  if (!shape) throw new Error(`unknown instruction ${opcode}${prefixed ? ` ${code}` : ""}`);
  const operands: number[] = [];
  while (operands.length < shape[2]) operands.push(reader.number());
  reader.at += shape[3];
  return operands;
}
