// Writes a call's request straight into the module's memory.
import { expected, PlinthError } from "../error.ts";
import { go, heap, heapBytes, heapFloats, lengthOf, ok, requestSlice, startOf } from "./instance.ts";

export const encoder = /* @__PURE__ */ new TextEncoder();
const request = { start: 0, size: 0, capacity: 0, serial: 0 };

/** Starts a request, and returns the serial number that `finish` wants. */
export function begin(): number {
  request.start = startOf(requestSlice);
  request.capacity = lengthOf(requestSlice);
  request.size = 0;
  request.serial = (request.serial + 1) & 0x3fffffff;
  return request.serial;
}

/** Returns the request's size, unless a getter in the user's value has begun another since. */
export function finish(serial: number): number {
  if (serial !== request.serial) throw new PlinthError("busy", "a getter used a world while its value was being read");
  return request.size;
}

export const written = (): number => request.size;

export function rewind(size: number): void {
  request.size = size;
}

/** Appends room and returns its address. This may replace the heap's views, so call it before naming one. */
export function claim(bytes: number): number {
  const offset = request.size;
  if (offset + bytes > request.capacity) grow(offset + bytes);
  request.size = offset + bytes;
  return request.start + offset;
}

function grow(size: number): void {
  ok(go().growRequest(size));
  request.start = startOf(requestSlice);
  request.capacity = lengthOf(requestSlice);
}

export function writeByte(value: number): void {
  const at = claim(1);
  heap.setUint8(at, value);
}

export function writeWord(value: number): void {
  const at = claim(4);
  heap.setUint32(at, value, true);
}

export function writeFloat(value: number): void {
  const at = claim(8);
  heap.setFloat64(at, value, true);
}

export function writeWords(words: readonly number[]): void {
  writeWord(words.length);
  for (const word of words) writeWord(word);
}

export function writeBytes({ buffer, byteOffset, byteLength }: ArrayBufferView): void {
  const at = claim(byteLength);
  heapBytes.set(new Uint8Array(buffer, byteOffset, byteLength), at);
}

/** Leaves room for the length of what follows, for `closeSized` to fill in. */
export function openSized(): number {
  claim(4);
  return request.size;
}

export function closeSized(opened: number): void {
  heap.setUint32(request.start + opened - 4, request.size - opened, true);
}

export function writeText(text: unknown): void {
  if (typeof text !== "string") throw expected("a string", text);
  const opened = openSized();
  if (!writeShortAscii(text)) {
    // UTF-8 cannot hold half a surrogate pair, and the encoder would silently replace it.
    if (/\p{Cs}/u.test(text)) throw expected("well-formed Unicode", text);
    rewind(opened);
    writeBytes(encoder.encode(text));
  }
  closeSized(opened);
}

// Calling the encoder costs more than copying a name by hand.
function writeShortAscii(text: string): boolean {
  if (text.length > 64) return false;
  const at = claim(text.length);
  let bits = 0;
  for (let i = 0; i < text.length; i++) {
    const unit = text.charCodeAt(i);
    heapBytes[at + i] = unit;
    bits |= unit;
  }
  return bits < 128;
}

/** What Go takes for a handle. It refuses NaN as it does any made-up one, where WebAssembly would coerce a string. */
export const handle = (e: unknown): number => (typeof e === "number" ? e : Number.NaN);

/** `handle` for an entity or `null`, which Go takes as zero. */
export const handleOrNone = (e: unknown): number => (e === null ? 0 : handle(e) || Number.NaN);

/** Makes a list of handles the request, and returns its size. */
export function requestHandles(entities: Iterable<number>): number {
  if (typeof entities !== "object" || !entities?.[Symbol.iterator]) throw expected("a list of entities", entities);
  if (entities instanceof Float64Array) return requestBytes(entities);
  const list: readonly unknown[] = Array.isArray(entities) ? entities : [...entities];
  const { length } = list;
  const serial = begin();
  const start = claim(length * 8) >>> 3;
  const floats = heapFloats;
  for (let i = 0; i < length; i++) {
    const e = list[i];
    if (typeof e !== "number") throw expected("an entity in the list", e);
    // A getter in the list may have used a world, which can move the request.
    if (serial === request.serial) floats[start + i] = e;
  }
  return finish(serial);
}

/** Makes some bytes the request, and returns its size. */
export function requestBytes(bytes: ArrayBufferView): number {
  begin();
  writeBytes(bytes);
  return request.size;
}
