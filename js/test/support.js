import assert from "node:assert/strict";
import { component, PlinthError, t } from "plinth-ecs";

export const Position = component("Position", { x: t.f32, y: t.f32 });
export const Velocity = component("Velocity", { x: t.f32, y: t.f32 });
export const Name = component("Name", { text: t.string });
export const Door = component("Door", { name: t.string, opens: t.entity, keys: t.list(t.entity) });
export const Hidden = component("Hidden");

/** Asserts that a call throws a PlinthError with this code, and with a message that matches. */
export function refuses(code, call, message = /./) {
  assert.throws(call, (error) => {
    assert.ok(error instanceof PlinthError, error);
    assert.equal(error.code, code, error.message);
    assert.match(error.message, message);
    return true;
  });
}

/** Asserts that a list of handles has these entities, in this order. */
export function lists(actual, expected, message) {
  assert.deepEqual([...actual], [...expected], message);
}

/** A seeded source of random choices. */
export function seeded(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1) || 1;
  const below = (n) => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 0) % n;
  };
  return { below, pick: (list) => list[below(list.length)], chance: (percent) => below(100) < percent };
}
