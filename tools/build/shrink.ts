import { editSections, sections } from "./binary.ts";
import { shortenJumps } from "./jumps.ts";
import { readMemory, writeMemory } from "./segments.ts";
import { stripSymbols } from "./symbols.ts";

/** Returns a smaller module that does what the linked one does. With `strip`, its stack traces have no lines. */
export function shrink(module: Uint8Array, { strip }: { strip: boolean }): Uint8Array {
  return editSections(module, {
    [sections.code]: shortenJumps,
    [sections.data](section) {
      const memory = readMemory(section);
      if (strip) stripSymbols(memory);
      return writeMemory(memory);
    },
  });
}
