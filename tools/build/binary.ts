// Just enough of the WebAssembly binary format to rewrite a module's code and data.

/** Reads bytes and LEB128 numbers in order. */
export class Reader {
  readonly bytes: Uint8Array;
  at: number;

  constructor(bytes: Uint8Array, at = 0) {
    this.bytes = bytes;
    this.at = at;
  }

  get done(): boolean {
    return this.at === this.bytes.length;
  }

  byte(): number {
    if (this.at >= this.bytes.length) throw new Error("the module ends too soon");
    return this.bytes[this.at++];
  }

  /** Reads an unsigned number, or a signed one that is not negative. */
  number(): number {
    for (let value = 0, scale = 1; ; scale *= 128) {
      const byte = this.byte();
      value += (byte & 127) * scale;
      if (byte < 128) return value;
    }
  }

  take(length: number): Uint8Array {
    if (this.at + length > this.bytes.length) throw new Error("the module ends too soon");
    this.at += length;
    return this.bytes.subarray(this.at - length, this.at);
  }

  /** Reads bytes that follow their length. */
  sized(): Uint8Array {
    return this.take(this.number());
  }

  /** Reads items that follow their count. */
  list<T>(item: () => T): T[] {
    return Array.from({ length: this.number() }, item);
  }
}

/** Encodes a number that is not negative. In a signed place, the top bit of the last byte is its sign. */
export function encodeNumber(value: number, { signed = false } = {}): number[] {
  if (value < (signed ? 64 : 128)) return [value];
  return [(value & 127) | 128, ...encodeNumber(value >>> 7, { signed })];
}

/** Puts their length in front of bytes. */
export function sized(bytes: Uint8Array): Uint8Array {
  return Buffer.concat([Uint8Array.from(encodeNumber(bytes.length)), bytes]);
}

/** Joins items behind their count. */
export function list(items: Uint8Array[]): Uint8Array {
  return Buffer.concat([Uint8Array.from(encodeNumber(items.length)), ...items]);
}

/** The ids of the sections that the build reads. */
export const sections = { custom: 0, code: 10, data: 11 };

/** A section of a module. */
export interface Section {
  id: number;
  bytes: Uint8Array;
}

/** A module starts with its magic number and version. */
const preamble = Buffer.from("\0asm\x01\0\0\0");

/** Splits a module into its sections. */
export function readSections(module: Uint8Array): Section[] {
  const reader = new Reader(module, preamble.length);
  const found: Section[] = [];
  while (!reader.done) found.push({ id: reader.byte(), bytes: reader.sized() });
  return found;
}

/** Joins sections into a module. */
export function writeSections(parts: Section[]): Uint8Array {
  return Buffer.concat([preamble, ...parts.flatMap(({ id, bytes }) => [Uint8Array.of(id), sized(bytes)])]);
}

/** Returns the names of functions by index, if this is the section that Go's linker writes them in. */
export function readNames({ id, bytes }: Section): Map<number, string> | undefined {
  const reader = new Reader(bytes);
  const text = () => Buffer.from(reader.sized()).toString();
  if (id !== sections.custom || text() !== "name") return;
  reader.byte(); // the kind of names, and then their length
  reader.number();
  return new Map(reader.list(() => [reader.number(), text()]));
}
