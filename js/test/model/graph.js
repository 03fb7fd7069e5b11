// Actions on the tree and on relations.
import assert from "node:assert/strict";
import { Parent } from "plinth-ecs";
import { refuses } from "../support.js";
import { closesLoop } from "./check.js";
import { Local, Placed, relations } from "./types.js";
import { assertMembers, assertSame, defaultsOf } from "./values.js";

export function setParent(run) {
  const { world, state, random } = run;
  const [child, [first]] = [run.entity(), state.alive];
  if (!child) return;
  const parent = random.pick([null, first, run.entity(), run.entity(), state.parentOf(child) ?? null]);
  if (state.isWithin(parent, child)) return refuses("cycle", () => world.setParent(child, parent));
  const siblings = state.childrenOf(parent).filter((e) => e !== child).length;
  if (random.chance(5)) return refuses("bad-value", () => world.setParent(child, parent, siblings + 1));
  const index = random.pick([undefined, 0, random.below(siblings + 1), random.below(siblings + 1)]);
  world.setParent(child, parent, index);
  state.place(child, parent, index);
}

export function unplace(run) {
  const e = run.entity();
  if (!e) return;
  assertSame(run.world.detach(e, Parent), run.state.place(e, undefined), "detach Parent", e);
}

export function relate(run) {
  const { world, state, random } = run;
  const [from, type] = [run.entity(), random.pick(relations)];
  if (!from) return;
  const to = (random.chance(20) && random.pick(state.targets(from, type))) || run.entity();
  if (closesLoop(state, from, type, to)) return refuses("cycle", () => world.relate(from, type, to));
  const fields = run.fields(type);
  assertSame(world.relate(from, type, to, fields), !!state.edge(from, type, to), "relate", from, type.name, to);
  state.relate(from, type, to, { ...defaultsOf(type), ...fields });
}

export function unrelate(run) {
  const { world, state, random } = run;
  const [from, type] = [run.entity(), random.pick(relations)];
  if (!from) return;
  const to = random.pick(state.targets(from, type)) ?? run.entity();
  const existed = !!state.edge(from, type, to);
  assertSame([world.related(from, type, to), world.unrelate(from, type, to)], [existed, existed], from, type.name, to);
  if (existed) state.unrelate(from, type, to);
}

export function readTree(run) {
  const { world, state, random } = run;
  const given = [run.entity(), run.dead(), run.entity(), run.entity()].filter((e) => e !== undefined);
  const order = new Set();
  const place = (e) => state.alive.has(e) && [place(state.parentOf(e)), order.add(e)];
  given.forEach(place);
  assertSame([...world.depthOrder(given)], [...order], "depthOrder");
  const [parent, start, count] = [state.parentOf(given[0]) ?? null, random.below(5), random.below(5)];
  assertSame(world.childrenOf(parent, start, start + count), state.childrenOf(parent).slice(start, start + count));
}

function transformOf(state, e) {
  if (!e) return { x: 0, y: 0, a: 1, b: 0, c: 0, d: 1, rotation: 0 };
  const [up, own] = [transformOf(state, state.parentOf(e)), state.get(e, Local)];
  if (!own) return up;
  const turn = (u, v) => [up.a * u + up.c * v, up.b * u + up.d * v];
  const [sin, cos] = [Math.sin(own.rotation), Math.cos(own.rotation)];
  const [x, y] = turn(own.x, own.y);
  const [a, b] = turn(cos * own.scaleX, sin * own.scaleX);
  const [c, d] = turn(-sin * own.scaleY, cos * own.scaleY);
  return { x: x + up.x, y: y + up.y, a, b, c, d, rotation: up.rotation + own.rotation };
}

export function propagate(run) {
  const { world, state, random } = run;
  const owners = state.rows.get(Local);
  if (owners.length > 0 && random.chance(20)) world.detach(random.pick(owners), Placed);
  world.propagate(Local, Placed);
  assertMembers(world.query(Placed).entities(), owners, "the entities with a transform");
  for (const e of owners) {
    const actual = world.get(e, Placed);
    for (const [name, expected] of Object.entries(transformOf(state, e))) {
      assert.ok(Math.abs(actual[name] - expected) < 1e-9, `Placed.${name} of ${e} is ${actual[name]}, not ${expected}`);
    }
  }
  const [version, moved] = [world.version(Placed), run.owner(Local)];
  if (!moved) return;
  world.set(moved, Local, { y: 2 });
  state.write(moved, Local, { y: 2 });
  world.propagate(Local, Placed);
  const subtree = owners.filter((e) => state.isWithin(e, moved));
  assertMembers(world.changedSince(Placed, version), subtree, "what propagate wrote");
}
