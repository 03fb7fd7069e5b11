// Rewrites the functions of a Go module so that they are smaller and an engine can optimize them.
import { list, Reader, sized } from "./binary.ts";
import { type Callees, readFlow } from "./flow.ts";
import { type Instruction, instruction, op, readInstruction } from "./instructions.ts";
import { arrange } from "./loops.ts";
import { simplify } from "./peephole.ts";
import { writeStructure } from "./structure.ts";

/** A recovered panic goes on at deferreturn, and a function whose stack grew starts again. */
const neverReturns =
  /^runtime\.(goPanic\w+|gopanic|sigpanic|panic(divide|shift|wrap|dottype[EI])|throw|fatal|morestack(_noctxt)?)$/;

/** Returns the rewritten code section. `names` has the name of each function in it, by index, in order. */
export function rewriteCode(section: Uint8Array, names: Map<number, string>): Uint8Array {
  const reader = new Reader(section);
  const functions = reader.list(() => readFunction(reader.sized()));
  const indices = [...names.keys()].slice(-functions.length);
  const named = (pattern: RegExp) => indices.filter((index) => pattern.test(names.get(index) ?? ""));
  const callees: Callees = {
    neverReturn: new Set(named(neverReturns)),
    neverUnwind: new Set(indices.filter((_, i) => neverUnwinds(functions[i].code))),
    deferReturn: named(/^runtime\.deferreturn$/)[0],
  };
  return list(
    functions.map(({ locals, code }) => {
      const bytes = [...locals];
      for (const read of rewriteFunction(code, callees)) bytes.push(...Array.from(read.bytes));
      return sized(Uint8Array.from(bytes));
    }),
  );
}

/** Returns code that does what a function's code does. */
export function rewriteFunction(code: Instruction[], callees: Callees): Instruction[] {
  const prologue = [instruction(op.globalGet, 0), instruction(op.localSet, 1)];
  if (!prologue.every((expected, i) => same(code[i], expected))) return code;
  const pieces = readFlow(code.slice(prologue.length), callees);
  return simplify(pieces ? [...prologue, ...writeStructure(arrange(pieces))] : code);
}

function readFunction(body: Uint8Array): { locals: Uint8Array; code: Instruction[] } {
  const reader = new Reader(body);
  reader.list(() => [reader.number(), reader.byte()]);
  const locals = body.subarray(0, reader.at);
  const code: Instruction[] = [];
  while (!reader.done) code.push(readInstruction(reader));
  return { locals, code };
}

/** A function returns 1 to unwind. This finds those that call nothing and plainly return 0. */
function neverUnwinds(code: Instruction[]): boolean {
  const zero = instruction(op.i32Const, 0);
  return (
    code.at(-2)?.opcode === op.unreachable &&
    code.every(({ opcode }, i) =>
      opcode === op.return ? same(code[i - 1], zero) : opcode !== op.call && opcode !== op.callIndirect,
    )
  );
}

function same(read: Instruction | undefined, { opcode, operands }: Instruction): boolean {
  return read?.opcode === opcode && read.operands[0] === operands[0];
}
