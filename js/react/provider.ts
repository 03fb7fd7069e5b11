import { createContext, createElement, type ReactElement, type ReactNode, useContext, useEffect } from "react";
import { badValue, expected } from "../error.ts";
import { World } from "../world/world.ts";
import { Hub } from "./hub.ts";

const Context = /* @__PURE__ */ createContext<Hub | undefined>(undefined);
const hubs = /* @__PURE__ */ new WeakMap<World, Hub>();

/** What a `WorldProvider` takes. */
export interface WorldProviderProps {
  /** The world that the hooks read. The provider never disposes of it. */
  world: World;
  /** The components that may use the hooks. */
  children?: ReactNode;
}

/** Gives a world to the hooks below it. */
export function WorldProvider({ world, children }: WorldProviderProps): ReactElement {
  if (!(world instanceof World)) throw expected("a world, as from await createWorld()", world);
  const hub = hubs.get(world) ?? new Hub(world);
  hubs.set(world, hub);
  // Keeps the subscription open while hooks come and go.
  useEffect(() => hub.watch([], () => {}), [hub]);
  return createElement(Context.Provider, { value: hub }, children);
}

/** @internal */
export function useHub(): Hub {
  const hub = useContext(Context);
  if (!hub) throw badValue("Plinth's hooks need a <WorldProvider> above them");
  return hub;
}

/** The provider's world, for writing to. Changes inside it render nothing. */
export function useWorld(): World {
  return useHub().world;
}
