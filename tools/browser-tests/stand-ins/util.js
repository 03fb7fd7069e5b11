import assert from "node:assert/strict";

export function isDeepStrictEqual(a, b) {
  try {
    assert.deepEqual(a, b);
    return true;
  } catch {
    return false;
  }
}
