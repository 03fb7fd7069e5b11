// World transforms down the tree, by Plinth and by a scene graph in plain JavaScript.
import { component, t } from "plinth-ecs";
import { type Case, expectEqual, type Trial } from "../page/case.ts";
import { parentOf } from "../page/tree.ts";
import { plinthScene } from "./plinth.ts";

type Matrix = Record<"a" | "b" | "c" | "d" | "x" | "y", number>;

interface Transforms {
  setX(node: number, x: number): void;
  propagate(): void;
  matrix(node: number): Matrix | undefined;
}

/** A node's local transform at first. Every value is exact in an f32. */
function startOf(node: number) {
  return { x: node % 17, y: node % 13, rotation: (node % 7) / 8, scaleX: 1 + (node % 3) / 8, scaleY: 1 };
}

async function plinthTransforms(n: number): Promise<Transforms> {
  const { world, entities } = await plinthScene(n, "none");
  const Local = component("Local", { x: t.f32, y: t.f32, rotation: t.f32, scaleX: t.f32, scaleY: t.f32 });
  const Placed = component("Placed", { a: t.f32, b: t.f32, c: t.f32, d: t.f32, x: t.f32, y: t.f32 });
  for (const [i, e] of entities.entries()) {
    world.attach(e, Local, startOf(i));
    world.setParent(e, i > 0 ? entities[parentOf(i)] : null);
  }
  const x = world.field(Local, "x");
  return {
    setX: (node, value) => x.set(entities[node], value),
    propagate: () => world.propagate(Local, Placed),
    matrix: (node) => world.get(entities[node], Placed),
  };
}

/** Keeps its local matrix, so that a walk does no trigonometry, and flags that let a walk pass clean subtrees. */
class SceneNode {
  readonly children: SceneNode[] = [];
  // Starting as NaN makes the engine keep these as floats.
  a = Number.NaN;
  b = Number.NaN;
  c = Number.NaN;
  d = Number.NaN;
  x = Number.NaN;
  y = Number.NaN;
  localA = Number.NaN;
  localB = Number.NaN;
  localC = Number.NaN;
  localD = Number.NaN;
  localX = Number.NaN;
  localY = Number.NaN;
  moved = true;
  movedBelow = true;
  readonly parent: SceneNode | undefined;

  constructor(node: number, parent: SceneNode | undefined) {
    const { x, y, rotation, scaleX, scaleY } = startOf(node);
    const [sin, cos] = [Math.sin(rotation), Math.cos(rotation)];
    [this.localA, this.localB, this.localC, this.localD] = [cos * scaleX, sin * scaleX, -sin * scaleY, cos * scaleY];
    [this.localX, this.localY] = [x, y];
    this.parent = parent;
    parent?.children.push(this);
  }

  setX(x: number): void {
    this.localX = x;
    this.moved = true;
    for (let up = this.parent; up && !up.movedBelow; up = up.parent) up.movedBelow = true;
  }

  update(up: SceneNode, upMoved: boolean): void {
    const moved = upMoved || this.moved;
    if (moved) {
      this.a = up.a * this.localA + up.c * this.localB;
      this.b = up.b * this.localA + up.d * this.localB;
      this.c = up.a * this.localC + up.c * this.localD;
      this.d = up.b * this.localC + up.d * this.localD;
      this.x = up.a * this.localX + up.c * this.localY + up.x;
      this.y = up.b * this.localX + up.d * this.localY + up.y;
    }
    this.moved = this.movedBelow = false;
    const { children } = this;
    for (let i = 0; i < children.length; i++) {
      const child = children[i];
      if (moved || child.moved || child.movedBelow) child.update(this, moved);
    }
  }
}

function plainTransforms(n: number): Transforms {
  const nodes: SceneNode[] = [];
  for (let i = 0; i < n; i++) nodes.push(new SceneNode(i, i > 0 ? nodes[parentOf(i)] : undefined));
  const stage = Object.assign(new SceneNode(0, undefined), { a: 1, b: 0, c: 0, d: 1, x: 0, y: 0 });
  return {
    setX: (node, x) => nodes[node].setX(x),
    propagate: () => nodes[0].update(stage, false),
    matrix: (node) => nodes[node],
  };
}

/** Where a point of a node lies in the world, worked out without matrices. */
function carry(node: number, xs: Float64Array, point: number[]): number[] {
  const { y, rotation, scaleX, scaleY } = startOf(node);
  const [u, v, sin, cos] = [point[0] * scaleX, point[1] * scaleY, Math.sin(rotation), Math.cos(rotation)];
  const above = [xs[node] + u * cos - v * sin, y + u * sin + v * cos];
  return node === 0 ? above : carry(parentOf(node), xs, above);
}

/** Each run gives the next `count` of `movers` another x, and brings the world transforms up to date. */
function moving({ setX, propagate, matrix }: Transforms, n: number, movers: number[], count: number): Trial {
  const xs = new Float64Array(n).map((_, node) => startOf(node).x);
  let next = 0;
  propagate();
  return {
    run() {
      for (let i = 0; i < count; i++) {
        const node = movers[next++ % movers.length];
        xs[node] = (xs[node] + 1) % 1021;
        setX(node, xs[node]);
      }
      propagate();
    },
    check() {
      for (let node = 0; node < n; node++) {
        const { a, b, c, d, x, y } = matrix(node) as Matrix;
        const [u, v] = carry(node, xs, [30, 70]);
        const error = Math.hypot(a * 30 + c * 70 + x - u, b * 30 + d * 70 + y - v);
        expectEqual(`whether node ${node} is in place`, error < 0.01, true);
      }
    },
  };
}

/** The entrants of a race in which `count` of the movers among `n` nodes move in each run. */
export function transformEntrants(movers: (n: number) => number[], count: number): Pick<Case, "plinth" | "peers"> {
  return {
    plinth: async (n) => moving(await plinthTransforms(n), n, movers(n), count),
    peers: { plain: (n) => moving(plainTransforms(n), n, movers(n), count) },
  };
}
