// Tells an edit from the traces that a world's use leaves in its scene. docs/format.md gives the layout.
import { Reader } from "../schema/decode.ts";

const HEADER_SIZE = 24;
const CHECKSUM_SIZE = 8;
/** The forms of a block in a series, besides the one that repeats a number. */
const [COUNTING, LITERAL] = [1, 2];

/** Passes a series, and returns how many numbers it has. `numbers` is filled with them. */
function passSeries(reader: Reader, numbers?: Int32Array): number {
  const count = reader.word();
  for (let done = 0; done < count;) {
    const block = reader.word();
    const [length, form] = [block >>> 2, block & 3];
    const at = reader.skip(form === LITERAL ? 4 * length : 4);
    for (let i = 0; numbers && i < length; i++) {
      numbers[done + i] = reader.view.getInt32(form === LITERAL ? at + 4 * i : at, true) + (form === COUNTING ? i : 0);
    }
    done += length;
  }
  return count;
}

function partsOf(scene: Uint8Array) {
  const view = new DataView(scene.buffer, scene.byteOffset, scene.length);
  const reader = new Reader(view, HEADER_SIZE);
  const tags = new Int32Array(view.getUint32(HEADER_SIZE, true));
  passSeries(reader, tags);
  passSeries(reader); // The highest tags of revived entities.
  const passedSince = (start: number) => scene.subarray(start, reader.at);
  const siblingsAt = reader.at;
  passSeries(reader);
  const siblings = passedSince(siblingsAt);
  const tables = reader.list(() => {
    const start = reader.at;
    const { fields } = reader.definition();
    const [rows] = reader.list(() => passSeries(reader), 3);
    reader.skip(4 * Object.keys(fields).length);
    return { rows, bytes: passedSince(start) };
  });
  return { tags, siblings, tables, columns: scene.subarray(reader.at, -CHECKSUM_SIZE) };
}

function sameBytes(a: Uint8Array, b: Uint8Array): boolean {
  if (a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}

function sameEntities(a: Int32Array, b: Int32Array): boolean {
  const living = (tags: Int32Array, slot: number) => (slot < tags.length ? Math.max(tags[slot], 0) : 0);
  for (let slot = Math.max(a.length, b.length); slot-- > 0;) if (living(a, slot) !== living(b, slot)) return false;
  return true;
}

/**
 * Whether two scenes from `save` hold the same document. The generations of empty slots do not count, nor do types
 * that only the later one has, without rows: play mode, a gizmo or a mere read adds those.
 */
export function sameDocument(earlier: Uint8Array, later: Uint8Array): boolean {
  const [a, b] = [partsOf(earlier), partsOf(later)];
  return (
    a.tables.length <= b.tables.length &&
    b.tables.every(({ rows, bytes }, i) => (i < a.tables.length ? sameBytes(a.tables[i].bytes, bytes) : rows === 0)) &&
    sameEntities(a.tags, b.tags) &&
    sameBytes(a.siblings, b.siblings) &&
    sameBytes(a.columns, b.columns)
  );
}
