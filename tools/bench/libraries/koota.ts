import { createQuery, createWorld, type Entity, trait, type World } from "koota";
import type { Trial } from "../page/case.ts";
import { DT, expectMoved, startingValues } from "../page/data.ts";
import { filled, rehearse, several, shapes } from "../page/shapes.ts";

function useOtherShapes(world: World) {
  const others = shapes.map((shape) => {
    const type = trait(filled(shape, 0));
    const value = filled(shape, 1);
    return { world, type, key: shape.fields[0], value, residents: several(() => world.spawn(type(value))) };
  });
  rehearse(others, ({ type, key, value, residents }) => {
    for (const e of several(() => world.spawn(type(value)))) e.destroy();
    for (const e of residents) {
      e.remove(type);
      e.add(type(value));
      if (e.isAlive()) e.set(type, { [key]: (e.get(type)?.[key] ?? 0) + 1 });
    }
    world.query(type).updateEach(
      ([row]) => {
        row[key] += 1;
      },
      { changeDetection: "always" },
    );
    world.query(type).useStores(([store], entities) => {
      for (const e of entities) store[key][e.id()] += 1;
    });
  });
  return others;
}

/** A world with `n` entities, and the other shapes in use. */
export function kootaScene(n: number, movers: "all" | "none" = "all") {
  const world = createWorld();
  const others = useOtherShapes(createWorld());
  const Position = trait({ x: 0, y: 0 });
  const Velocity = trait({ x: 0, y: 0 });
  const { x, y, vx, vy } = startingValues(n);
  const entities = Array.from({ length: n }, (_, i) => {
    const e = world.spawn(Position({ x: x[i], y: y[i] }));
    if (movers === "all") e.add(Velocity({ x: vx[i], y: vy[i] }));
    return e;
  });
  return {
    world,
    others,
    entities,
    Position,
    Velocity,
    position: (e: Entity) => e.get(Position),
    velocity: (e: Entity) => e.get(Velocity),
  };
}

/** Moves entities by writing to the stores directly. */
export function kootaMove(n: number): Trial {
  const scene = kootaScene(n);
  const moving = createQuery(scene.Position, scene.Velocity);
  const move = ([{ x, y }, { x: vx, y: vy }]: Record<"x" | "y", number[]>[], entities: readonly Entity[]) => {
    for (let i = 0, count = entities.length; i < count; i++) {
      const e = entities[i].id();
      x[e] += vx[e] * DT;
      y[e] += vy[e] * DT;
    }
  };
  return { run: () => scene.world.query(moving).useStores(move), check: (runs) => expectMoved(scene, runs) };
}
