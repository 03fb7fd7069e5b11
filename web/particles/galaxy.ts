import { component, createWorld, event, read, t } from "plinth-ecs";

/** The size of the sky, in the units of Position. The galaxy's centre is at the origin. */
export const WIDTH = 1080;
/** See `WIDTH`. */
export const HEIGHT = 900;

/** Where a star is. */
export const Position = component("Position", { x: t.f32, y: t.f32 });
/** How far it moves in a second. */
export const Velocity = component("Velocity", { x: t.f32, y: t.f32 });
/** The light that it adds to its pixel. */
export const Light = component("Light", { r: t.u8, g: t.u8, b: t.u8 });
/** Marks the stars of the last box. */
export const Selected = component("Selected");
/** Sent for whatever the user does. */
export const Action = event("Action", { verb: t.enum("Spawned", "Despawned", "Selected"), count: t.u32 });

/** A rectangle of the sky, edges included. */
export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** Radians a second. A pull in proportion to distance gives every orbit this rate, so the arms never smear. */
const SPIN = 0.35;

/** A random number near zero, roughly normal. */
function scatter(): number {
  return Math.random() + Math.random() + Math.random() - 1.5;
}

/** The components of `n` stars along two spiral arms, warm at the core and blue at the rim. */
function stars(n: number) {
  const [x, y, vx, vy] = Array.from({ length: 4 }, () => new Float32Array(n));
  const [r, g, b] = Array.from({ length: 3 }, () => new Uint8Array(n));
  for (let i = 0; i < n; i++) {
    const out = Math.random() ** 1.15;
    const angle = (i % 2) * Math.PI - out * 7 + scatter() * (Math.random() < 0.3 ? 2.2 : 0.45);
    const across = out * 400 * Math.cos(angle) + scatter() * 26;
    const down = out * 400 * Math.sin(angle) + scatter() * 26;
    // The disc is tilted, so its circles are seen as ellipses.
    x[i] = across * 1.2;
    y[i] = down * 0.85 - across * 0.3;
    vx[i] = SPIN * -down * 1.2;
    vy[i] = SPIN * (across * 0.85 + down * 0.3);
    const brightness = 0.35 + 0.65 * Math.random() ** 2;
    r[i] = brightness * (150 - 70 * out);
    g[i] = brightness * (80 + 75 * out);
    b[i] = brightness * (45 + 210 * Math.sqrt(out) * Math.min(1, out * 2.5));
  }
  return [Position.columns({ x, y }), Velocity.columns({ x: vx, y: vy }), Light.columns({ r, g, b })];
}

/** Creates an empty world, and the things that the page can do to it. */
export async function createGalaxy() {
  const world = await createWorld();
  const selection = world.query(Selected);

  const despawn = (entities: ReturnType<typeof selection.entities>) => {
    world.despawnMany(entities);
    world.send(Action, { verb: "Despawned", count: entities.length });
  };

  return {
    world,
    selection,
    shining: world.query(read(Position), read(Light)),
    highlighted: world.query(read(Selected), read(Position)),

    /** Advances every star by `dt` seconds. The function is traced once; the loop runs in Go. */
    step: world.query(Position, Velocity).kernel((p, v, dt) => {
      const pull = dt.mul(SPIN * SPIN);
      v.x = v.x.sub(p.x.mul(pull));
      v.y = v.y.sub(p.y.mul(pull));
      p.x = p.x.add(v.x.mul(dt));
      p.y = p.y.add(v.y.mul(dt));
    }),

    spawn(count: number) {
      world.spawnMany(count, ...stars(count));
      world.send(Action, { verb: "Spawned", count });
    },

    despawnSome: (count: number) => despawn(world.query(Position).entities().slice(-count)),

    despawnSelected: () => despawn(selection.entities()),

    select({ left, top, right, bottom }: Box) {
      for (const e of selection.entities()) world.detach(e, Selected);
      const inside = world
        .query(Position)
        .where((p) => p.x.between(left, right).and(p.y.between(top, bottom)))
        .entities();
      for (const e of inside) world.attach(e, Selected);
      world.send(Action, { verb: "Selected", count: inside.length });
    },
  };
}

/** What `createGalaxy` gives. */
export type Galaxy = Awaited<ReturnType<typeof createGalaxy>>;
