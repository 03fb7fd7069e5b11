import { readNames, readSections, sections, writeSections } from "./binary.ts";
import { rewriteCode } from "./code.ts";
import { readMemory, writeMemory } from "./segments.ts";
import { stripSymbols } from "./symbols.ts";

/**
 * Returns a smaller and quicker module that does what the linked one does. With `strip`, Go's stack traces have no
 * lines and the engine's have no names.
 */
export function shrink(module: Uint8Array, { strip }: { strip: boolean }): Uint8Array {
  const parts = readSections(module);
  const names = parts.map(readNames).find(Boolean);
  if (!names) throw new Error("the module has no names: link it without -s");
  for (const part of parts) {
    if (part.id === sections.code) part.bytes = rewriteCode(part.bytes, names);
    if (part.id === sections.data) {
      const memory = readMemory(part.bytes);
      if (strip) stripSymbols(memory);
      part.bytes = writeMemory(memory);
    }
  }
  return writeSections(strip ? parts.filter((part) => !readNames(part)) : parts);
}
