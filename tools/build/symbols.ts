// Go's symbol table serves both the runtime and people, and `-ldflags=-s -w` leaves all of it in. This file drops
// what only adds detail to a stack trace: files, lines, arguments and inlined calls. Function names stay, as does
// everything that the collector, stack growth and recover read. Each entry dropped gets the value that means "none".
//
// The layouts are those of pcHeader, moduledata and _func in Go's package runtime.
import { Reader } from "./binary.ts";

/** The release whose runtime this file was checked against. */
export const checkedRelease = "go1.27.";

const magic = Buffer.from([0xf1, 0xff, 0xff, 0xff, 0, 0, 1, 8]);
const header = { functionCount: 8, names: 32, units: 40, pcTables: 56, functions: 64 };
const moduleData = { funcdata: 344 };
const func = {
  name: 4,
  stack: 16,
  file: 20,
  line: 24,
  pcdataCount: 28,
  unit: 32,
  startLine: 36,
  id: 40,
  funcdataCount: 43,
  size: 44,
};
const wrapperId = 23;

// Unsafe points matter only to preemption by signal, which WebAssembly lacks.
const details = { pcdata: [0, 3], funcdata: [5, 6] }; // unsafe points, and arguments
const detailsAndInlining = { pcdata: [...details.pcdata, 2], funcdata: [...details.funcdata, 3] };
const noFuncdata = 0xffffffff;

/** Removes the details from the symbol table in a module's initial memory. Nothing else moves. */
export function stripSymbols(memory: Buffer): void {
  const word = (at: number) => memory.readUInt32LE(at);
  const start = findOnly(memory, magic);
  const part = (name: keyof typeof header) => start + word(start + header[name]);
  const module = findOnly(memory, Buffer.from(BigUint64Array.from([start, part("names")], BigInt).buffer));

  // The lists of files lie between these two.
  memory.fill(0, part("units"), part("pcTables"));

  const names = new Set<number>();
  const tables: number[] = [];
  const funcdataKept = new Map<number, boolean>();
  for (let i = 0; i < word(start + header.functionCount); i++) {
    const at = part("functions") + word(part("functions") + 8 * i + 4);
    for (const field of [func.file, func.line, func.unit, func.startLine]) memory.writeUInt32LE(0, at + field);
    names.add(word(at + func.name));
    tables.push(at + func.stack);

    // Recover counts the calls since the panic, leaving out wrappers but not what is inlined in them.
    const dropped = memory[at + func.id] === wrapperId ? details : detailsAndInlining;
    let slot = at + func.size;
    for (let kind = 0; kind < word(at + func.pcdataCount); kind++, slot += 4) {
      if (dropped.pcdata.includes(kind)) memory.writeUInt32LE(0, slot);
      else tables.push(slot);
    }
    for (let kind = 0; kind < memory[at + func.funcdataCount]; kind++, slot += 4) {
      const kept = !dropped.funcdata.includes(kind);
      funcdataKept.set(word(slot), kept || funcdataKept.get(word(slot)) === true);
      if (!kept) memory.writeUInt32LE(noFuncdata, slot);
    }
  }
  funcdataKept.delete(noFuncdata);
  clearFuncdata(memory.subarray(word(module + moduleData.funcdata)), funcdataKept);
  clearNames(memory.subarray(part("names"), part("units")), names);
  compactTables(memory, memory.subarray(part("pcTables"), part("functions")), tables);
}

function findOnly(memory: Buffer, bytes: Buffer): number {
  const at = memory.indexOf(bytes);
  if (at < 0 || memory.includes(bytes, at + 1)) throw new Error("cannot find Go's symbol table");
  return at;
}

/** Clears the entries, given by offset, that are not kept. Each reaches to the next, so the last one stays. */
function clearFuncdata(funcdata: Buffer, kept: Map<number, boolean>): void {
  const offsets = [...kept.keys()].sort((a, b) => a - b);
  for (let i = 1; i < offsets.length; i++) {
    if (!kept.get(offsets[i - 1])) funcdata.fill(0, offsets[i - 1], offsets[i]);
  }
}

/** Clears all names but those at the given offsets. A zero ends each name. */
function clearNames(names: Buffer, kept: Set<number>): void {
  const before = Buffer.from(names);
  names.fill(0);
  for (const at of kept) before.copy(names, at, at, before.indexOf(0, at));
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
