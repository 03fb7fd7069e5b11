// The one module instance, which all worlds share, and the rules for calling it.
import { ERROR_CODES, KEPT_BUFFER } from "../constants.ts";
import { PlinthError } from "../error.ts";
import type { Exports } from "./exports.ts";

let exports: Exports;
/** The module's memory. These views are replaced whenever it grows, so never keep one across a call. */
export let heap: DataView;
export let heapBytes: Uint8Array;
export let heapFloats: Float64Array;
/** The addresses of Go's variables. */
export let requestSlice: number;
let replySlice: number;
export let firstTicket: number;

let moves: number;
let movesSeen = 0;
let layout = 0;

export const activity = {
  /** Changes with every call into Go, after which arrays may have moved. */
  calls: 0,
  /** True inside `batches`, whose arrays would not survive a call into Go. */
  locked: false,
  /** The innermost running `each`, which must hear of anything that may change a world. */
  loop: undefined as { disturb(): void } | undefined,
  /** Run once at the next call. Every write to a world that has subscribers is a call. */
  onCall: undefined as (() => void) | undefined,
};

export function adopt(started: Exports): void {
  exports = started;
  requestSlice = exports.requestAddress();
  replySlice = exports.replyAddress();
  firstTicket = exports.firstTicketAddress();
  moves = exports.movesAddress();
  renewViews();
}

export function renewViews(): void {
  if (!exports) return;
  const { buffer } = exports.mem;
  heap = new DataView(buffer);
  heapBytes = new Uint8Array(buffer);
  heapFloats = new Float64Array(buffer);
  layout++;
  countCall();
}

/** A number that changes when views of Go's arrays must be made again. */
export function layoutVersion(): number {
  const moved = heap.getInt32(moves, true);
  if (moved !== movesSeen) layout++;
  movesSeen = moved;
  return layout;
}

function countCall(): void {
  activity.calls = (activity.calls + 1) & 0x3fffffff;
}

/** The way to every exported function. */
export function go(): Exports {
  if (activity.locked) throw busy();
  activity.loop?.disturb();
  activity.onCall?.();
  countCall();
  return exports;
}

const busy = () =>
  new PlinthError(
    "busy",
    "inside batches, only get, has and a field's get work, on components that the world already knows",
  );

/** Returns a call's result, or throws the error that it stands for. */
export function ok(result: number): number {
  if (result < 0) throw failure(result);
  return result;
}

const failure = (result: number) => new PlinthError(ERROR_CODES[-result - 1], decoder.decode(replyBytes()));

/** A Go slice or string is an address, a length and, for a slice, a capacity: eight bytes each. */
export const startOf = (slice: number): number => heap.getUint32(slice, true);
export const lengthOf = (slice: number): number => heap.getUint32(slice + 8, true);
export const capacityOf = (slice: number): number => heap.getUint32(slice + 16, true);

export const replyStart = (): number => startOf(replySlice);
export const replyLength = (): number => lengthOf(replySlice);

// A leading U+FEFF is part of a user's string.
export const decoder = /* @__PURE__ */ new TextDecoder("utf-8", { ignoreBOM: true });

/** A view of the reply, good until the next call. */
export const replyBytes = (): Uint8Array => heapBytes.subarray(replyStart(), replyStart() + replyLength());

/** Copies the reply out of the module. */
export function takeReply(result: number): ArrayBuffer {
  ok(result);
  const { buffer } = replyBytes().slice();
  dropLargeBuffers();
  return buffer;
}

export function takeWords(result: number): number[] {
  ok(result);
  const words: number[] = [];
  for (let at = 0; at < replyLength(); at += 4) words.push(heap.getUint32(replyStart() + at, true));
  return words;
}

/** Gives a plain array, because a typed one takes a microsecond to make, and several times as long to fill. */
export function takeHandles(result: number): number[] {
  ok(result);
  const floats = heapFloats;
  const start = replyStart() >>> 3;
  const length = replyLength() >>> 3;
  const handles: number[] = new Array(length);
  for (let i = 0; i < length; i++) handles[i] = floats[start + i];
  dropLargeBuffers();
  return handles;
}

/** Keeps one large call from holding memory for good. */
export function dropLargeBuffers(): void {
  if (replyLength() > KEPT_BUFFER || lengthOf(requestSlice) > KEPT_BUFFER) go().dropBuffers();
}

/** The size of the WebAssembly module, and how much of it is in use. Collects Go's garbage to find out. */
export function memoryUsage(): { module: number; live: number } {
  return exports ? { live: go().liveBytes(), module: heap.byteLength } : { live: 0, module: 0 };
}
