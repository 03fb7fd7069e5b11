// Play mode is a snapshot, a simulation and a restore.
import { component, read, t, type World } from "plinth-ecs";
import type { Autosave } from "plinth-ecs/storage";
import { Placement } from "plinth-ecs/tiled";
import { ui } from "./ui.ts";

/** In play, the object swings this many pixels to either side. */
export const Sway = component("Sway", { x: t.f32, y: t.f32 });

/** In play, the object turns. */
export const Spin = component("Spin", { degreesPerSecond: t.f32.default(90) });

const SWAY_RADIANS_PER_SECOND = 2.5;

let stop: (() => void) | undefined;

function play(world: World, saver: Autosave): () => void {
  const sway = world.query(Placement, read(Sway)).kernel((p, s, swing) => {
    p.x = p.x.add(s.x.mul(swing));
    p.y = p.y.add(s.y.mul(swing));
  });
  const spin = world.query(Placement, read(Spin)).kernel((p, s, dt) => {
    p.rotation = p.rotation.add(s.degreesPerSecond.mul(dt));
  });
  saver.pause();
  const level = world.snapshot();
  const start = performance.now();
  const swingAt = (seconds: number) => Math.sin(seconds * SWAY_RADIANS_PER_SECOND);
  let before = 0;
  let frame = requestAnimationFrame(function step() {
    const now = (performance.now() - start) / 1000;
    sway(swingAt(now) - swingAt(before));
    spin(now - before);
    before = now;
    frame = requestAnimationFrame(step);
  });
  return () => {
    cancelAnimationFrame(frame);
    world.restore(level);
    level.dispose();
    saver.resume();
  };
}

export function togglePlay(world: World, saver: Autosave): void {
  if (stop) stop();
  stop = stop ? undefined : play(world, saver);
  ui.set({ playing: !!stop, picking: undefined });
}
