import type { World } from "plinth-ecs";
import { useWorld } from "plinth-ecs/react";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { Input } from "./input.ts";
import { mount } from "./mounted.ts";
import { Stage } from "./stage.ts";
import "./viewport.css";

/** Keeps a stage in `host`, and of its size, until the signal. */
async function show(world: World, host: HTMLElement, signal: AbortSignal): Promise<void> {
  const stage = await Stage.create(world, host.clientWidth, host.clientHeight);
  if (signal.aborted) return stage.destroy();
  const input = new Input(stage);
  const observer = new ResizeObserver(() => {
    stage.camera.resize(host.clientWidth, host.clientHeight);
    // A frame later, the old picture would be seen stretched.
    stage.draw();
  });
  stage.canvas.ariaLabel = "Level";
  host.append(stage.canvas);
  observer.observe(host);
  mount(stage);
  signal.addEventListener("abort", () => {
    mount(undefined);
    observer.disconnect();
    input.destroy();
    stage.destroy();
  });
}

/** The level, and the tools that work on it. It fills its parent. */
export function Viewport(): ReactNode {
  const world = useWorld();
  const host = useRef<HTMLDivElement>(null);
  const [failure, setFailure] = useState("");
  useEffect(() => {
    const ending = new AbortController();
    show(world, host.current as HTMLElement, ending.signal).catch((error: Error) => setFailure(error.message));
    return () => ending.abort();
  }, [world]);
  return (
    <div className="viewport" ref={host}>
      {failure && <p role="alert">The level cannot be drawn, which needs WebGL 2. {failure}</p>}
    </div>
  );
}
