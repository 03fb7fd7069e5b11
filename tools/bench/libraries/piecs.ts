import { buildQuery, createEntitySystem, World } from "piecs";
import type { Trial } from "../page/case.ts";
import { DT, expectMoved, startingValues } from "../page/data.ts";
import { rehearse, several, shapes } from "../page/shapes.ts";
import { pointAt, pointColumns, shapeColumns } from "./columns.ts";

function useOtherShapes(world: World): void {
  const others = shapes.map((shape) => {
    const id = world.createComponentId();
    const prefab = world.prefabricate([id]);
    const spawn = () => world.createEntity(prefab);
    return { id, prefab, column: shapeColumns(shape)[shape.fields[0]], spawn, residents: several(spawn) };
  });
  rehearse(others, ({ id, prefab, column, spawn, residents }) => {
    for (const e of several(spawn)) world.deleteEntity(e);
    for (const e of residents) {
      world.removeComponent(e, id);
      world.addComponent(e, id);
    }
    for (let i = 0; i < prefab.entities.length; i++) column[prefab.entities[i]] += 1;
  });
}

/** A world with `n` entities, room for `capacity`, and the other shapes in use. */
export function piecsScene(n: number, movers: "all" | "none" = "all", capacity = n) {
  const world = new World();
  useOtherShapes(new World());
  const Position = { id: world.createComponentId(), ...pointColumns(capacity) };
  const Velocity = { id: world.createComponentId(), ...pointColumns(capacity) };
  const { x, y } = Position;
  const { x: vx, y: vy } = Velocity;
  const still = world.prefabricate([Position.id]);
  const mover = world.prefabricate([Position.id, Velocity.id]);
  const moving = buildQuery((q) => q.every(Position.id, Velocity.id));
  // piecs keeps a query up to date only for a system.
  world.registerSystem(createEntitySystem(() => {}, moving)).initialize();

  const start = startingValues(n);
  const entities = Array.from({ length: n }, (_, i) => {
    const e = world.createEntity(movers === "all" ? mover : still);
    x[e] = start.x[i];
    y[e] = start.y[i];
    vx[e] = movers === "all" ? start.vx[i] : 0;
    vy[e] = movers === "all" ? start.vy[i] : 0;
    return e;
  });
  const reader = (type: typeof Position) => (e: number) =>
    world.hasComponent(e, type.id) ? pointAt(type, e) : undefined;
  return {
    world,
    entities,
    Position,
    Velocity,
    mover,
    countMoving: () => moving.archetypes.reduce((sum, archetype) => sum + archetype.entities.length, 0),
    position: reader(Position),
    velocity: reader(Velocity),
  };
}

/** Moves entities with a loop over their archetype, which is faster than the same loop inside `world.update`. */
export function piecsMove(n: number): Trial {
  const scene = piecsScene(n);
  const { mover, Position, Velocity } = scene;
  const { x, y } = Position;
  const { x: vx, y: vy } = Velocity;
  return {
    run() {
      const { entities } = mover;
      for (let i = 0, count = entities.length; i < count; i++) {
        const e = entities[i];
        x[e] += vx[e] * DT;
        y[e] += vy[e] * DT;
      }
    },
    check: (runs) => expectMoved(scene, runs),
  };
}
