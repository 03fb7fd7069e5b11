import { createWorld, memoryUsage, read } from "plinth-ecs";
import { components } from "../libraries/plinth.ts";
import { expectEqual } from "./case.ts";
import { DT } from "./data.ts";

/** Spawns `n` entities with both components, and returns how many bytes the module and Go's live heap gained. */
export async function spawnGrowth(n: number, by: "spawn" | "spawnMany"): Promise<{ module: number; live: number }> {
  const { Position, Velocity } = components();
  const world = await createWorld();
  const parts = [Position({ x: 1, y: 2 }), Velocity({ x: 3, y: 4 })];
  world.spawn(...parts);
  const before = memoryUsage();
  if (by === "spawnMany") world.spawnMany(n, ...parts);
  else for (let i = 0; i < n; i++) world.spawn(...parts);
  const after = memoryUsage();
  expectEqual("the number of entities", world.query(Position, Velocity).count(), n + 1);
  return { module: after.module - before.module, live: after.live - before.live };
}

/** The milliseconds from having the binary's bytes to having spawned an entity. */
export async function startUp(): Promise<number> {
  const { Position } = components();
  const wasm = await (await fetch("/plinth/plinth.wasm")).arrayBuffer();
  const start = performance.now();
  const world = await createWorld({ wasm });
  const e = world.spawn(Position({ x: 1 }));
  const elapsed = performance.now() - start;
  expectEqual("the first entity's x", world.get(e, Position)?.x, 1);
  return elapsed;
}

/** Returns a function that runs frames of a kernel and field access, and one that gives the module's size. */
export async function steadyWorld(): Promise<{ runFrames(count: number): void; moduleSize(): number }> {
  const { Position, Velocity } = components();
  const world = await createWorld();
  const entities = world.spawnMany(1000, Position, Velocity({ x: 1, y: -1 }));
  const move = world.query(Position, read(Velocity)).kernel((p, v, dt) => {
    p.x = p.x.add(v.x.mul(dt));
  });
  const y = world.field(Position, "y");
  return {
    runFrames(count) {
      for (let frame = 0; frame < count; frame++) {
        move(DT);
        for (let i = 0; i < 10; i++) {
          const e = entities[(frame * 10 + i) % entities.length];
          const value = y.get(e);
          if (value !== undefined) y.set(e, value + 0.5);
        }
      }
    },
    moduleSize: () => memoryUsage().module,
  };
}
