// The state of the editor itself. Everything about the level is in the world.
import type { Entity } from "plinth-ecs";
import { useSyncExternalStore } from "react";

export type Tool = "select" | "place" | "paint" | "erase" | "fill";

export interface Ui {
  tool: Tool;
  /** The tile to paint or to place. Placing zero makes a rectangle. */
  gid: number;
  /** The layer that tools work on. It may have been despawned since. */
  layer: Entity | undefined;
  grid: boolean;
  snap: boolean;
  /** While true the level is being simulated, and nothing may edit it. */
  playing: boolean;
  /** Set while a field of the inspector waits for a click on an entity. It takes that click in place of selecting. */
  picking: ((e: Entity) => void) | undefined;
  /** What long work is going on, and how much of it is done, from 0 to 1. */
  progress: { label: string; done: number } | undefined;
  /** Messages for the user, until they are dismissed. */
  notices: readonly string[];
}

let state: Ui = {
  tool: "select",
  gid: 0,
  layer: undefined,
  grid: true,
  snap: true,
  playing: false,
  picking: undefined,
  progress: undefined,
  notices: [],
};
const listeners = new Set<() => void>();

export const ui = {
  get: (): Ui => state,
  set(changes: Partial<Ui>): void {
    state = { ...state, ...changes };
    for (const listener of listeners) listener();
  },
  subscribe(listener: () => void): () => void {
    listeners.add(listener);
    return () => listeners.delete(listener);
  },
};

export const useUi = <Key extends keyof Ui>(key: Key): Ui[Key] => useSyncExternalStore(ui.subscribe, () => state[key]);

export function notify(message: string): void {
  ui.set({ notices: [...state.notices.filter((notice) => notice !== message), message] });
}

/** Runs what the user asked for, and tells them if it is refused. */
export async function attempt(action: () => unknown): Promise<void> {
  try {
    await action();
  } catch (error) {
    notify((error as Error).message);
  }
}
