import { component, createWorld, read, t } from "plinth-ecs";
import type { Trial } from "../page/case.ts";
import { DT, expectMoved, lateMovers, type Movers, startingValues } from "../page/data.ts";
import { filled, RESIDENTS, rehearse, several, shapes } from "../page/shapes.ts";

/**
 * Defines the two components. This must not run in a peer's page: once `{ x, y }` has held anything but numbers,
 * the engine boxes the numbers of every object of that shape.
 */
export function components() {
  return {
    Position: component("Position", { x: t.f32, y: t.f32 }),
    Velocity: component("Velocity", { x: t.f32, y: t.f32 }),
  };
}

type World = Awaited<ReturnType<typeof createWorld>>;

function useOtherShapes(world: World): void {
  const others = shapes.map((shape) => {
    const type = component(shape.name, Object.fromEntries(shape.fields.map((field) => [field, t[shape.type]])));
    const [key] = shape.fields;
    const value = filled(shape, 1);
    const residents = several(() => world.spawn(type(value)));
    const reset = world.query(type).kernel((row, to) => {
      row[key] = row[key].min(to);
    });
    return { type, key, value, residents, reset, field: world.field(type, key) };
  });
  rehearse(others, ({ type, key, value, residents, reset, field }) => {
    const version = world.version(type);
    for (const e of several(() => world.spawn(type(value)))) world.despawn(e);
    world.despawnMany(world.spawnMany(RESIDENTS, type.columns({ [key]: new Uint8Array(RESIDENTS) })));
    for (const e of residents) {
      world.detach(e, type);
      world.attach(e, type, value);
      world.set(e, type, { [key]: (world.get(e, type)?.[key] ?? 0) + 1 });
      field.set(e, (field.get(e) ?? 0) + 1);
    }
    const query = world.query(type);
    query.each((_, row) => {
      row[key] += 1;
    });
    query.batches((n, rows) => {
      for (let i = 0; i < n; i++) rows[key][i] += 1;
    });
    reset(1);
    query.where((row) => row[key].between(0, 9)).entities();
    world.changedSince(type, version);
  });
}

/** A world with `n` entities, and the other shapes in use. */
export async function plinthScene(n: number, movers: Movers = "all") {
  const world = await createWorld();
  useOtherShapes(await createWorld());
  const { Position, Velocity } = components();
  const { x, y, vx, vy } = startingValues(n);
  const entities =
    movers === "all"
      ? world.spawnMany(n, Position.columns({ x, y }), Velocity.columns({ x: vx, y: vy }))
      : world.spawnMany(n, Position.columns({ x, y }));
  for (const i of lateMovers(n, movers)) world.attach(entities[i], Velocity, { x: vx[i], y: vy[i] });
  return {
    world,
    entities,
    Position,
    Velocity,
    moving: world.query(Position, read(Velocity)),
    position: (e: number) => world.get(e, Position),
    velocity: (e: number) => world.get(e, Velocity),
  };
}

/** Moves entities with a kernel. */
export async function plinthMove(n: number, movers: Movers = "all", { pack = false } = {}): Promise<Trial> {
  const scene = await plinthScene(n, movers);
  if (pack) scene.moving.pack();
  const move = scene.moving.kernel((p, v, dt) => {
    p.x = p.x.add(v.x.mul(dt));
    p.y = p.y.add(v.y.mul(dt));
  });
  return { run: () => move(DT), check: (runs) => expectMoved(scene, runs, movers) };
}
