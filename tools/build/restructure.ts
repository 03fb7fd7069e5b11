// Writes Go's functions again with real loops and direct branches. An engine cannot optimise a loop that runs through
// a jump table, nor keep values in registers where the table might come in. Afterwards only a goroutine that resumes
// uses a table: one at the start of the function, and one at the start of each loop that it must enter.
import { encodeNumber, list, Reader, sized } from "./binary.ts";
import { type Block, type Flow, isJump, type Jump, readFlow, successors } from "./blocks.ts";
import { type Instruction, op, readInstruction } from "./instructions.ts";
import { blocksOf, headOf, nest, type Part } from "./loops.ts";

/** Returns a Go module's code section, restructured. `names` has the names of its functions, imports first. */
export function restructure(section: Uint8Array, names: string[]): Uint8Array {
  const reader = new Reader(section);
  return list(reader.list(() => sized(restructureFunction(reader.sized(), names))));
}

function restructureFunction(body: Uint8Array, names: string[]): Uint8Array {
  const reader = new Reader(body);
  reader.list(() => [reader.number(), reader.byte()]);
  const locals = body.subarray(0, reader.at);
  const code: Instruction[] = [];
  while (!reader.done) code.push(readInstruction(reader));
  const flow = readFlow(code, names);
  const parts = flow && nest(reachable(flow.blocks));
  return parts ? Buffer.concat([locals, assemble(new Writer(flow, parts).items)]) : body;
}

function reachable(blocks: Block[]): Block[] {
  const found = new Set(blocks.filter(({ position, resumedAt }) => position === 0 || resumedAt.length > 0));
  for (const block of found) for (const next of successors(block)) found.add(next);
  return blocks.filter((block) => found.has(block));
}

/** A `block` or `loop`. One that nothing branches to is left out. */
interface Label {
  opcode: number;
  used: boolean;
}

type Item = Instruction | { open: Label } | { close: Label } | { branch: number; to: Label[] };

const newLabel = (opcode = op.block): Label => ({ opcode, used: false });

const EMPTY_TYPE = 0x40;

const plain = (opcode: number, ...rest: number[]): Instruction => ({ opcode, operands: [], bytes: [opcode, ...rest] });

const resumes = (part: Part) => blocksOf(part).flatMap((block) => block.resumedAt);

class Writer {
  readonly items: Item[];
  readonly #unwind = newLabel();
  /** Where a jump to a block goes from the code being written: before its part, or else to its loop. */
  readonly #labels = new Map<Block, Label>();
  /** The heads of loops that test local 0. */
  readonly #guarded = new Set<Block>();

  constructor({ prologue }: Flow, parts: Part[]) {
    this.items = [...prologue, { open: this.#unwind }];
    this.#region(parts, undefined);
    this.items.push(plain(op.unreachable), { close: this.#unwind }, plain(op.i32Const, 1), plain(op.end));
  }

  /** Writes the parts of a function or a loop. Falling off the end leads to `after`. */
  #region(parts: Part[], after: Block | undefined): void {
    const labels = parts.map(() => newLabel());
    parts.forEach((part, i) => {
      if (i > 0) this.#labels.set(headOf(part), labels[i]);
      if (Array.isArray(part) && resumes(part).length > 0) this.#guarded.add(headOf(part));
    });
    for (let i = labels.length - 1; i >= 0; i--) this.items.push({ open: labels[i] });
    this.#dispatch(parts, labels);
    parts.forEach((part, i) => {
      const next = i + 1 < parts.length ? headOf(parts[i + 1]) : after;
      this.items.push({ close: labels[i] });
      if (!Array.isArray(part)) return this.#block(part, next);
      const loop = newLabel(op.loop);
      this.#labels.set(headOf(part), loop);
      this.items.push({ open: loop });
      this.#region(part, next);
      this.items.push({ close: loop });
    });
  }

  /** Sends a goroutine that resumes to the part that holds its place. Any other value of local 0 traps. */
  #dispatch(parts: Part[], labels: Label[]): void {
    const values = parts.flatMap(resumes);
    if (values.length === 0) return;
    const [trap, lowest] = [newLabel(), Math.min(...values)];
    const table: Label[] = new Array(Math.max(...values) - lowest + 2).fill(trap);
    parts.forEach((part, i) => {
      for (const value of resumes(part)) table[value - lowest] = labels[i];
    });
    this.items.push(plain(op.localGet, 0), plain(op.if, EMPTY_TYPE), { open: trap }, plain(op.localGet, 0));
    this.items.push(plain(op.i32Const, ...encodeNumber(lowest, { signed: true })), plain(op.i32Sub));
    this.#branch(op.brTable, table);
    this.items.push({ close: trap }, plain(op.unreachable), plain(op.end));
  }

  #block({ code }: Block, next: Block | undefined): void {
    const [before, last] = [code.at(-2), code[code.length - 1]];
    let steps = code;
    if (next && before && isJump(before) && before.target === next && isJump(last)) {
      const inverted = { target: last.target, conditional: true };
      steps = [...code.slice(0, -2), plain(op.i32Eqz), inverted, { target: next, conditional: false }];
    }
    steps.forEach((step, i) => {
      if (isJump(step)) this.#jump(step, i === steps.length - 1 && !!next && step.target === next);
      else this.items.push(step);
    });
  }

  #jump({ target, conditional }: Jump, fallsThrough: boolean): void {
    if (target && this.#guarded.has(target)) this.items.push(plain(op.i32Const, 0), plain(op.localSet, 0));
    const label = target ? (this.#labels.get(target) as Label) : this.#unwind;
    if (!fallsThrough) this.#branch(conditional ? op.brIf : op.br, [label]);
  }

  #branch(opcode: number, to: Label[]): void {
    for (const label of to) label.used = true;
    this.items.push({ branch: opcode, to });
  }
}

function assemble(items: Item[]): Uint8Array {
  const bytes: number[] = [];
  const open: (Label | undefined)[] = [];
  for (const item of items) {
    if ("open" in item) {
      if (item.open.used && open.push(item.open)) bytes.push(item.open.opcode, EMPTY_TYPE);
    } else if ("close" in item) {
      if (item.close.used && open.pop()) bytes.push(op.end);
    } else if ("branch" in item) {
      bytes.push(item.branch, ...(item.branch === op.brTable ? encodeNumber(item.to.length - 1) : []));
      for (const label of item.to) bytes.push(...encodeNumber(open.length - 1 - open.lastIndexOf(label)));
    } else {
      if (item.opcode === op.block || item.opcode === op.loop || item.opcode === op.if) open.push(undefined);
      if (item.opcode === op.end) open.pop();
      for (let i = 0; i < item.bytes.length; i++) bytes.push(item.bytes[i]);
    }
  }
  return Uint8Array.from(bytes);
}
