import assert from "node:assert/strict";
import { test } from "node:test";
import { trendOf } from "./trend.ts";

const series = (size: (i: number) => number, length = 30) => Array.from({ length }, (_, i) => size(i));

test("a series is level once it has filled, whatever its noise", () => {
  const filling = series((i) => (i === 25 ? 900 : Math.min(i * 10, 100) + (i % 2)));
  assert.deepEqual(trendOf(filling, 0.02), { earlier: 101, later: 101, level: true });
});

test("steady growth, late growth and a short series are not level", () => {
  for (const sizes of [series((i) => 100 + i / 4), series((i) => 100 + Math.max(i - 20, 0)), series(() => 100, 8)]) {
    assert.equal(trendOf(sizes, 0.02).level, false, `${sizes}`);
  }
});
