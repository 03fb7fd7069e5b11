// Go's symbol table serves both the runtime and people, and `-ldflags=-s -w` leaves all of it in. This file drops
// what only adds detail to a stack trace: files, lines and arguments. Function names stay, as does everything that
// the collector, stack growth and recover read. Each entry dropped gets the value that means "none" to the runtime.
//
// The layouts are those of pcHeader and _func in Go's package runtime.
import { Reader } from "./binary.ts";

/** The release whose runtime this file was checked against. */
export const checkedRelease = "go1.27.";

const magic = Buffer.from([0xf1, 0xff, 0xff, 0xff, 0, 0, 1, 8]);
const header = { functionCount: 8, units: 40, pcTables: 56, functions: 64 };
const func = { stack: 16, file: 20, line: 24, pcdataCount: 28, unit: 32, startLine: 36, funcdataCount: 43, size: 44 };

// Unsafe points matter only to preemption by signal, which WebAssembly lacks.
const pcdata = { unsafePoints: 0, liveArguments: 3 };
const funcdata = { arguments: 5, liveArguments: 6 };
const noFuncdata = 0xffffffff;

/** Removes the details from the symbol table in a module's initial memory. Nothing else moves. */
export function stripSymbols(memory: Buffer): void {
  const start = memory.indexOf(magic);
  if (start < 0 || memory.includes(magic, start + 1)) throw new Error("cannot find Go's symbol table");
  const word = (at: number) => memory.readUInt32LE(at);
  const pcTables = start + word(start + header.pcTables);
  const functions = start + word(start + header.functions);

  // The lists of files lie between these two.
  memory.fill(0, start + word(start + header.units), pcTables);

  const references: number[] = [];
  for (let i = 0; i < word(start + header.functionCount); i++) {
    const at = functions + word(functions + 8 * i + 4);
    for (const field of [func.file, func.line, func.unit, func.startLine]) memory.writeUInt32LE(0, at + field);
    references.push(at + func.stack);

    let slot = at + func.size;
    for (let kind = 0; kind < word(at + func.pcdataCount); kind++, slot += 4) {
      if (Object.values(pcdata).includes(kind)) memory.writeUInt32LE(0, slot);
      else references.push(slot);
    }
    for (let kind = 0; kind < memory[at + func.funcdataCount]; kind++, slot += 4) {
      if (Object.values(funcdata).includes(kind)) memory.writeUInt32LE(noFuncdata, slot);
    }
  }
  compactTables(memory, memory.subarray(pcTables, functions), references);
}

/** Keeps the tables whose offsets are stored at the given addresses, and updates those offsets. */
function compactTables(memory: Buffer, tables: Buffer, references: number[]): void {
  const before = Uint8Array.from(tables);
  tables.fill(0);
  const moved = new Map([[0, 0]]); // offset 0 means no table
  let end = 1;
  for (const at of references) {
    const from = memory.readUInt32LE(at);
    let to = moved.get(from);
    if (to === undefined) {
      const table = tableAt(before, from);
      to = end;
      moved.set(from, to);
      tables.set(table, to);
      end += table.length;
    }
    memory.writeUInt32LE(to, at);
  }
}

/** A table is pairs of steps, in value and in program counter. After the first pair, a value step of 0 ends it. */
function tableAt(tables: Uint8Array, start: number): Uint8Array {
  const reader = new Reader(tables, start);
  reader.number();
  do reader.number();
  while (reader.number() !== 0);
  return tables.subarray(start, reader.at);
}
