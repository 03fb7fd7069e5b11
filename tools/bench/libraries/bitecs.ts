import {
  addComponent,
  addEntity,
  createWorld,
  hasComponent,
  query,
  removeComponent,
  removeEntity,
  type World,
} from "bitecs";
import type { Trial } from "../page/case.ts";
import { DT, expectMoved, lateMovers, type Movers, startingValues } from "../page/data.ts";
import { rehearse, several, shapes } from "../page/shapes.ts";
import { pointAt, pointColumns, shapeColumns } from "./columns.ts";

function useOtherShapes(world: World): void {
  const others = shapes.map((shape) => {
    const type = shapeColumns(shape);
    const spawn = () => {
      const e = addEntity(world);
      addComponent(world, e, type);
      return e;
    };
    return { type, column: type[shape.fields[0]], spawn, residents: several(spawn) };
  });
  rehearse(others, ({ type, column, spawn, residents }) => {
    for (const e of several(spawn)) removeEntity(world, e);
    for (const e of residents) {
      removeComponent(world, e, type);
      addComponent(world, e, type);
      if (hasComponent(world, e, type)) column[e] = 1;
    }
    for (const e of query(world, [type])) column[e] += 1;
  });
}

/** A world with `n` entities, room for `capacity`, and the other shapes in use. */
export function bitecsScene(n: number, movers: Movers = "all", capacity = n) {
  const world = createWorld();
  useOtherShapes(createWorld());
  const Position = pointColumns(capacity);
  const Velocity = pointColumns(capacity);
  const attach = (e: number, type: typeof Position, x: number, y: number) => {
    addComponent(world, e, type);
    type.x[e] = x;
    type.y[e] = y;
  };
  const { x, y, vx, vy } = startingValues(n);
  const entities = Array.from({ length: n }, (_, i) => {
    const e = addEntity(world);
    attach(e, Position, x[i], y[i]);
    if (movers === "all") attach(e, Velocity, vx[i], vy[i]);
    return e;
  });
  for (const i of lateMovers(n, movers)) attach(entities[i], Velocity, vx[i], vy[i]);
  const reader = (type: typeof Position) => (e: number) =>
    hasComponent(world, e, type) ? pointAt(type, e) : undefined;
  return { world, entities, Position, Velocity, attach, position: reader(Position), velocity: reader(Velocity) };
}

/** Moves entities with a loop over typed arrays. */
export function bitecsMove(n: number, movers: Movers = "all"): Trial {
  const scene = bitecsScene(n, movers);
  const { world, Position, Velocity } = scene;
  const { x, y } = Position;
  const { x: vx, y: vy } = Velocity;
  return {
    run() {
      const moving = query(world, [Position, Velocity]);
      for (let i = 0, count = moving.length; i < count; i++) {
        const e = moving[i];
        x[e] += vx[e] * DT;
        y[e] += vy[e] * DT;
      }
    },
    check: (runs) => expectMoved(scene, runs, movers),
  };
}
