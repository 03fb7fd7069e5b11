// Writes arranged pieces as WebAssembly's nested blocks and loops.
import type { Jump, Piece } from "./flow.ts";
import { type Instruction, instruction, op } from "./instructions.ts";
import type { Part } from "./loops.ts";

/** A table's indirect branch, for the values of local 0 from `first` on. */
interface Switch {
  first: number;
  targets: Piece[];
}

type Step = Instruction | Jump | Switch;

/** Returns the code of arranged pieces, up to the function's `end`. */
export function writeStructure(parts: Part[]): Instruction[] {
  const steps = new Map<Piece, Step[]>();
  const plan = (level: Part[]) =>
    level.forEach(({ head, body }, i) => {
      if (body) plan(body);
      else steps.set(head, fallingInto(level[i + 1]?.head, head.cases ? dispatch(head.pc, head.cases) : head.code));
    });
  plan(parts);
  const branchedTo = new Set(
    [...steps.values()].flat().flatMap((step) => ("to" in step ? step.to : "targets" in step ? step.targets : [])),
  );

  const code: Instruction[] = [];
  const labels: (Piece | undefined)[] = []; // where a branch to each open block or loop leads, innermost last
  const depthOf = (piece: Piece) => {
    if (!labels.includes(piece)) throw new Error("a jump has no block to leave by");
    return labels.length - 1 - labels.lastIndexOf(piece);
  };
  const emit = (read: Instruction, label?: Piece) => {
    if (read.opcode === op.block || read.opcode === op.loop || read.opcode === op.if) labels.push(label);
    if (read.opcode === op.end) labels.pop();
    code.push(read);
  };
  const writeStep = (step: Step) => {
    if ("opcode" in step) emit(step);
    else if ("to" in step) emit(instruction(step.conditional ? op.brIf : op.br, depthOf(step.to)));
    else {
      emit(instruction(op.localGet, 0));
      if (step.first > 0) code.push(instruction(op.i32Const, step.first), instruction(op.i32Sub));
      emit(instruction(op.brTable, ...step.targets.map(depthOf)));
    }
  };
  const write = (level: Part[]) => {
    const labelled = level.slice(1).filter(({ head }) => branchedTo.has(head));
    for (const { head } of labelled.toReversed()) emit(instruction(op.block), head);
    for (const part of level) {
      if (labelled.includes(part)) emit(instruction(op.end));
      if (part.body) {
        emit(instruction(op.loop), part.head);
        write(part.body);
        emit(instruction(op.end));
      } else steps.get(part.head)?.forEach(writeStep);
    }
  };
  write(parts);
  return [...code, instruction(op.unreachable), instruction(op.end)];
}

/** Tests for the usual case first, which spares it the indirect branch. */
function dispatch(usualPc: number, cases: Map<number, Piece>): Step[] {
  const usual = cases.get(usualPc);
  if (!usual) throw new Error("a table lacks its usual case");
  const others = [...cases].filter(([pc]) => pc !== usualPc);
  if (others.every(([, to]) => to === usual)) return [{ to: usual }];

  const first = Math.min(...others.map(([pc]) => pc));
  const targets: Piece[] = [];
  // A value between two cases never comes, and repeating a case compresses best.
  for (let pc = first; pc <= Math.max(...others.map(([pc]) => pc)); pc++) {
    targets.push((pc !== usualPc && cases.get(pc)) || targets[targets.length - 1]);
  }
  while (targets.length > 1 && targets.at(-1) === targets.at(-2)) targets.pop();
  const compare = usualPc > 0 ? [instruction(op.i32Const, usualPc), instruction(op.i32Ne)] : [];
  return [
    ...[instruction(op.localGet, 0), ...compare, instruction(op.if)],
    targets.length > 1 ? { first, targets } : { to: targets[0] },
    instruction(op.end),
    { to: usual },
  ];
}

/** Spells out the stores that jumps make, and drops a last jump to the piece that comes next anyway. */
function fallingInto(next: Piece | undefined, code: Step[]): Step[] {
  const steps = code.flatMap((step) =>
    "to" in step && step.pc !== undefined
      ? [instruction(op.i32Const, step.pc), instruction(op.localSet, 0), step]
      : step,
  );
  const [taken, otherwise] = [steps.at(-2), steps.at(-1)];
  if (!otherwise || !("to" in otherwise)) return steps;
  if (otherwise.to === next) return steps.slice(0, -1);
  if (!taken || !("to" in taken) || !taken.conditional || taken.to !== next) return steps;
  return [...steps.slice(0, -2), instruction(op.i32Eqz), { to: otherwise.to, conditional: true }];
}
