import { component, createWorld, read, t } from "plinth-ecs";

const Position = component("Position", { x: t.f32 });
const Velocity = component("Velocity", { x: t.f32 });

async function move() {
  const world = await createWorld();
  world.spawn(Position({ x: 1 }), Velocity({ x: 1 }));
  world.spawn(Position({ x: 5 }));
  world.spawn(Position({ x: 10 }), Velocity({ x: 2 }));
  const moving = world.query(Position, read(Velocity));
  moving.kernel((p, v, dt) => {
    p.x = p.x.add(v.x.mul(dt));
  })(2);
  return `${moving.count()} of ${world.size} moved, to ${Array.from(moving, ([, p]) => p.x).join(" and ")}`;
}

/** Runs a query, and describes its result or its failure. */
export const report = () => move().catch((error) => `${error.code}: ${error.message}`);
