import assert from "node:assert/strict";
import { test } from "node:test";
import { list, Reader, sized, writeSections } from "./binary.ts";
import { rewriteFunction } from "./code.ts";
import { type Instruction, instruction, op, readInstruction } from "./instructions.ts";
import { simplify } from "./peephole.ts";

const bytesOf = (hex: string) => Buffer.from(hex.replaceAll(" ", ""), "hex");
const encode = (code: Instruction[]) => Buffer.from(code.flatMap(({ bytes }) => Array.from(bytes)));

function parse(hex: string): Instruction[] {
  const reader = new Reader(bytesOf(hex));
  const code: Instruction[] = [];
  while (!reader.done) code.push(readInstruction(reader));
  return code;
}

// The functions that a made-up function imports. `visit` returns a condition, and the others whether to unwind.
const [visit, call, panic, leaf, deferReturn] = [0, 1, 2, 3, 4];
const callees = { neverReturn: new Set([panic]), neverUnwind: new Set([leaf]), deferReturn };

function seeded(seed: number): (below: number) => number {
  let state = seed;
  return (below) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return (state >>> 8) % below;
  };
}

/** Returns a function in Go's form whose pieces jump anywhere, and the values of local 0 that it may start with. */
function randomFunction(random: (below: number) => number): { code: Instruction[]; starts: number[] } {
  const count = 2 + random(14);
  const table = Array.from({ length: count }, (_, i) => Array<number>(1 + random(3)).fill(i)).flat();
  const code = [...parse("2300 2101 0240 0340"), ...parse("0240".repeat(count)), instruction(op.localGet, 0)];
  code.push(instruction(op.brTable, ...table), instruction(op.end));
  const starts = [0];
  for (let i = 0; i < count; i++) {
    const loop = count - 1 - i;
    const ask = [instruction(op.i32Const, i), instruction(op.call, visit)];
    const jump = (depth: number) => [
      instruction(op.i32Const, table.indexOf(random(count))),
      instruction(op.localSet, 0),
      instruction(op.br, loop + depth),
    ];
    const calling = (callee: number, depth = 0) => [
      ...[instruction(op.i32Const, i), instruction(op.call, callee), ...parse("2300 2101")],
      instruction(op.brIf, loop + 1 + depth),
    ];
    const guarded = (body: Instruction[]) => [...ask, instruction(op.if), ...body, instruction(op.end)];
    const resumedAfter = (callee: number) => {
      if (callee === deferReturn) starts.push(table.lastIndexOf(i));
      starts.push(table.indexOf(i + 1));
      return calling(callee);
    };
    const kinds = [
      () => [],
      () => guarded(jump(1)),
      () => [...guarded(jump(1)), ...jump(0)],
      () => [...guarded(calling(panic, 1)), ...guarded(jump(1))],
      () => [...ask, instruction(op.drop), ...jump(0)],
      () => resumedAfter(call),
      () => resumedAfter(random(3) ? call : deferReturn),
      () => calling(leaf),
      () => guarded(parse("4100 0f")),
    ];
    code.push(...(i === count - 1 ? parse("4100 0f") : kinds[random(kinds.length)]()), instruction(op.end));
  }
  return { code: [...code, ...parse("00 0b 4101 0b")], starts };
}

/** Runs a function from each start, and returns the calls that it makes and its results. */
function trace(code: Instruction[], starts: number[], seed: number): string[] {
  const imports = [visit, call, panic, leaf, deferReturn].map((index) => bytesOf(`016d 013${index} 0000`));
  const module = writeSections([
    { id: 1, bytes: bytesOf("01 60 017f 017f") },
    { id: 2, bytes: list(imports) },
    { id: 3, bytes: bytesOf("01 00") },
    { id: 6, bytes: bytesOf("01 7f01 4100 0b") },
    { id: 7, bytes: bytesOf("01 0166 0005") },
    { id: 10, bytes: list([sized(Buffer.concat([bytesOf("01 017f"), encode(code)]))]) },
  ]);
  const random = seeded(seed);
  const log: string[] = [];
  const enough = new Error("a loop may have no end");
  const answers = [() => random(2), () => Number(random(8) === 0), () => 1, () => 0, () => random(2)];
  const functions = answers.map((answer, index) => (piece: number) => {
    if (log.push(`${index} from ${piece}`) % 50 === 0) throw enough;
    return answer();
  });
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(Uint8Array.from(module)), {
    m: Object.fromEntries(functions.entries()),
  });
  for (const start of [...starts, ...starts]) {
    try {
      log.push(`returns ${(exports.f as (pc: number) => number)(start)}`);
    } catch (error) {
      if (error !== enough) throw error;
    }
  }
  return log;
}

test("a rewritten function takes the same path, from its start and wherever it resumes", () => {
  for (let seed = 1; seed <= 500; seed++) {
    const { code, starts } = randomFunction(seeded(seed));
    const rewritten = rewriteFunction(code, callees);
    assert.notDeepEqual(encode(rewritten), encode(code), `seed ${seed}`);
    assert.deepEqual(trace(rewritten, starts, seed), trace(code, starts, seed), `seed ${seed}`);
  }
});

/** A function with a jump table of two pieces, and the given code in the first. */
const functionWith = (code: string) => parse(`2300 2101 0340 0240 0240 2000 0e01 0001 0b ${code} 0b 4100 0f 0b 00 0b`);

test("a loop without calls becomes a plain loop", () => {
  const rewritten = rewriteFunction(functionWith("2001 0440 4100 2100 0c02 0b"), callees);
  assert.deepEqual(encode(rewritten), bytesOf("2300 2101 0240 0240 0b 0340 2001 0d00 0c01 0b 0b 4100 0f 00 0b"));
});

for (const [name, code] of [
  ["jumps to a computed target", "2001 2100 0c01"],
  ["reads its target", "2000 1a"],
  ["leaves a piece's block by itself", "0c00"],
]) {
  test(`a function that ${name} stays as it is`, () => {
    assert.deepEqual(rewriteFunction(functionWith(code), callees), functionWith(code));
  });
}

for (const [name, before, expected = before] of [
  ["a load from the stack takes the offset", "2001 ad 4208 7c a7 290302", "2001 29030a"],
  ["so does a store", "2001 ad 4208 7c a7 2002 4201 7c 370300", "2001 2002 4201 7c 370308"],
  ["a negative offset stays", "2001 ad 4278 7c a7 290300"],
  ["an address that is not on the stack stays", "2002 ad 4208 7c a7 290300"],
  ["an address that is computed with stays", "2001 ad 4208 7c a7 4101 6a 290300"],
  ["an address that is stored stays", "2002 2001 ad 4208 7c a7 360200"],
  ["an address that is kept stays", "2001 ad 4208 7c a7 2203 290300"],
  ["a condition is not widened and negated twice", "2002 50 ad 50 45 0d00", "2002 50 0d00"],
  ["a value that is negated twice stays", "2001 45 45 2101"],
]) {
  test(name, () => assert.deepEqual(encode(simplify(parse(before))), bytesOf(expected)));
}

test("an unknown instruction stops the build", () => {
  assert.throws(() => parse("fe00"), /unknown instruction/);
});
