// Decompression that stops as soon as the output passes the size that the layer declares.
import { Decompress } from "fzstd";
import { Inflate } from "pako";
import { PlinthError } from "plinth-ecs";
import { broken, tooMuch, unexpected } from "./check.ts";

type Sink = (bytes: Uint8Array) => void;

/** The window that zstd asks for at its highest ordinary level, when it is not told the size. */
const USUAL_WINDOW = 8 << 20;

const overflow = (size: number) => broken(`the data unpacks past its declared size of ${size / 4} tiles`);

function inflate(packed: Uint8Array, size: number, sink: Sink): void {
  const stream = new Inflate({ chunkSize: Math.min(size + 1, 1 << 16) });
  stream.onData = sink;
  if (!stream.push(packed, true)) throw new Error(stream.msg);
}

/** The decoder allocates the window that each frame asks for, so there may be one frame, with a modest window. */
function checkFrame(packed: Uint8Array, size: number): void {
  const read = (start: number, length: number) =>
    packed.subarray(start, start + length).reduceRight((sum, byte) => sum * 256 + byte, 0);
  if (read(0, 4) !== 0xfd2fb528) throw new Error("incorrect header");
  const flags = packed[4];
  const single = (flags >> 5) & 1;
  const sizeAt = 6 - single + [0, 1, 2, 4][flags & 3];
  const sizeLength = [single, 2, 4, 8][flags >> 6];
  if (read(sizeAt, sizeLength) + (sizeLength === 2 ? 256 : 0) > size) throw overflow(size);
  if (!single && 2 ** (10 + (packed[5] >> 3)) > Math.max(2 * size, USUAL_WINDOW)) {
    throw tooMuch("the zstd window is far larger than the layer");
  }
  let end = sizeAt + sizeLength;
  for (let last = 0; !last && end < packed.length;) {
    const block = read(end, 3);
    last = block & 1;
    end += 3 + (((block >> 1) & 3) === 1 ? 1 : block >> 3);
  }
  if (end + (flags & 4) !== packed.length) throw new Error("it is not one whole frame");
}

function unzstd(packed: Uint8Array, size: number, sink: Sink): void {
  checkFrame(packed, size);
  new Decompress(sink).push(packed, true);
}

/** Unpacks at most `size` bytes. */
export function unpack(packed: Uint8Array, compression: unknown, size: number): Uint8Array {
  const decode = compression === "zstd" ? unzstd : compression === "zlib" || compression === "gzip" ? inflate : null;
  if (!decode) throw unexpected("compression", "gzip, zlib or zstd", compression);
  const bytes = new Uint8Array(size);
  let length = 0;
  try {
    decode(packed, size, (more) => {
      if (length + more.length > size) throw overflow(size);
      bytes.set(more, length);
      length += more.length;
    });
  } catch (error) {
    throw error instanceof PlinthError
      ? error
      : broken(`the ${compression} data is damaged: ${(error as Error).message}`);
  }
  return bytes.subarray(0, length);
}
