import assert from "node:assert/strict";
import { test } from "node:test";
import { door, refused, sure, worldWith } from "./door-support.js";

test("queries filter, and pack lines them up", () => {
  const w = worldWith({ P: { x: "f32" }, A: {}, B: { n: "u8" } });
  const [a, b, c] = [{ A: {} }, { B: { n: 5 } }, {}].map((parts, x) => sure.spawn(w, { P: { x }, ...parts }));
  sure.setEnabled(w, b, "P", false);
  assert.deepEqual([sure.isEnabled(w, a, "P"), sure.isEnabled(w, b, "P")], [true, false]);
  for (const [options, expected] of [
    [{ exclude: ["A"] }, [b, c]],
    [{ any: ["A", "B"] }, [a, b]],
    [{ any: [["A", "B"], ["B"]] }, [b]],
    [{ whereEnabled: true }, [a, c]],
    [{ where: ["between", "P.x", 1, 2], exclude: ["B"] }, [c]],
  ]) {
    assert.deepEqual(sure.entities(w, ["P"], options), expected);
    assert.equal(sure.count(w, ["P"], options), expected.length);
  }
  assert.deepEqual(sure.query(w, ["P"], { optional: ["B"], any: ["A", "B"] }), [
    [a, { x: 0 }, null],
    [b, { x: 1 }, { n: 5 }],
  ]);
  refused("bad-value", door.query(w, ["P"], { without: ["A"] }), /no option "without"/);
  refused("bad-value", door.query(w, ["Q"]), /"Q"/);
  sure.pack(w, ["P", "B"]);
  assert.deepEqual(sure.entities(w, ["P"]), [b, a, c]);
});

test("every operation has its meaning", () => {
  const w = worldWith({ P: { x: "f64", n: "u8" } });
  sure.spawnMany(w, 2, {}, { P: { x: [6.25, -1] } });
  const value = (expression) => sure.sum(w, ["P"], expression, { where: ["gt", "P.x", 0] });
  const unary = { neg: -6.25, abs: 6.25, floor: 6, sqrt: 2.5 };
  for (const [name, result] of Object.entries(unary)) assert.equal(value([name, "P.x"]), result, name);
  const binary = { add: 8.25, sub: 4.25, mul: 12.5, div: 3.125, min: 2, max: 6.25 };
  for (const [name, result] of Object.entries(binary)) assert.equal(value([name, "P.x", 2]), result, name);
  assert.equal(value(["clamp", "P.x", 1, 3]), 3);
  const bit = (condition) => value(["select", condition, 1, 0]);
  for (const [name, bits] of Object.entries({ lt: "001", le: "011", gt: "100", ge: "110", eq: "010", ne: "101" })) {
    assert.equal([6, 6.25, 7].map((x) => bit([name, "P.x", x])).join(""), bits, name);
  }
  const [yes, no] = [6, 7].map((x) => ["gt", "P.x", x]);
  assert.deepEqual([bit(["and", yes, no]), bit(["or", yes, no]), bit(["not", no])], [0, 1, 1]);
  assert.deepEqual([sure.min(w, ["P"], "P.x"), sure.max(w, ["P"], "P.x")], [-1, 6.25]);

  for (const wrong of [[], ["add", 1], ["field", 0], ["not", 1], "P.z", yes, null]) {
    refused("bad-value", door.sum(w, ["P"], wrong));
  }
  refused("bad-value", door.run(w, ["P"], { "P.n": ["floor", "P.x"] }), /cannot hold/);
  assert.equal(sure.sum(w, ["P"], "P.n"), 0);
});
