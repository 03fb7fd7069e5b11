import { World } from "miniplex";
import type { Trial } from "../page/case.ts";
import { DT, expectMoved, type Point, startingValues } from "../page/data.ts";
import { filled, rehearse, several, shapes } from "../page/shapes.ts";

/** An entity is an object, and its components are its properties. */
export interface Entity {
  position?: Point;
  velocity?: Point;
  [shape: `other${string}`]: Record<string, number>;
}

function useOtherShapes(world: World<Entity>): void {
  const others = shapes.map((shape) => {
    const name = `other${shape.name}` as const;
    const spawn = () => world.add<Entity>({ [name]: filled(shape, 1) });
    return { shape, name, key: shape.fields[0], spawn, residents: several(spawn) };
  });
  rehearse(others, ({ shape, name, key, spawn, residents }) => {
    for (const e of several(spawn)) world.remove(e);
    for (const e of residents) {
      world.removeComponent(e, name);
      world.addComponent(e, name, filled(shape, 1));
      if (world.has(e)) e[name][key] += 1;
    }
    for (const e of world.with(name)) e[name][key] += 1;
  });
}

/** A world with `n` entities, and the other shapes in use. */
export function miniplexScene(n: number) {
  const world = new World<Entity>();
  useOtherShapes(new World<Entity>());
  const { x, y, vx, vy } = startingValues(n);
  const entities = Array.from({ length: n }, (_, i) =>
    world.add<Entity>({ position: { x: x[i], y: y[i] }, velocity: { x: vx[i], y: vy[i] } }),
  );
  return {
    world,
    entities,
    position: (e: Entity) => (world.has(e) ? e.position : undefined),
    velocity: (e: Entity) => (world.has(e) ? e.velocity : undefined),
  };
}

/** Moves entities with a loop over their objects. */
export function miniplexMove(n: number): Trial {
  const scene = miniplexScene(n);
  const moving = scene.world.with("position", "velocity");
  return {
    run() {
      // Its manual recommends for…of, but indexing is several times faster.
      const { entities } = moving;
      for (let i = 0, count = entities.length; i < count; i++) {
        const { position, velocity } = entities[i];
        position.x += velocity.x * DT;
        position.y += velocity.y * DT;
      }
    },
    check: (runs) => expectMoved(scene, runs),
  };
}
