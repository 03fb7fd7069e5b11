// Go's linker starts a new data segment after every eight zeros. That shortens the file, but the addresses of
// tens of thousands of segments compress far worse than the zeros they leave out.
import { encodeNumber, list, Reader, sized } from "./binary.ts";

/** A segment is in memory 0, at an address given by `i32.const`. */
const beforeAddress = [0x00, 0x41];
const afterAddress = [0x0b];

/** The fewest zeros worth a new segment. */
const longGap = 4096;

/** Returns the memory that a data section describes, from address 0. */
export function readMemory(section: Uint8Array): Buffer {
  const reader = new Reader(section);
  const expect = (bytes: number[]) => {
    if (bytes.some((byte) => byte !== reader.byte())) throw new Error("a data segment has no constant address");
  };
  const segments = reader.list(() => {
    expect(beforeAddress);
    const address = reader.number();
    expect(afterAddress);
    return { address, bytes: reader.sized() };
  });
  const memory = Buffer.alloc(segments.reduce((end, { address, bytes }) => Math.max(end, address + bytes.length), 0));
  for (const { address, bytes } of segments) memory.set(bytes, address);
  return memory;
}

/** Returns a data section, of few segments, that describes the memory. */
export function writeMemory(memory: Uint8Array): Uint8Array {
  const spans: { start: number; end: number }[] = [];
  memory.forEach((byte, at) => {
    if (byte === 0) return;
    const last = spans.at(-1);
    if (last && at - last.end < longGap) last.end = at + 1;
    else spans.push({ start: at, end: at + 1 });
  });
  return list(
    spans.map(({ start, end }) => {
      const place = [...beforeAddress, ...encodeNumber(start, { signed: true }), ...afterAddress];
      return Buffer.concat([Uint8Array.from(place), sized(memory.subarray(start, end))]);
    }),
  );
}
