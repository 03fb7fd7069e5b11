"use client";

export { useComponent, useComponents, useField, useHas, useIsAlive } from "./components.ts";
export { type DerivedOptions, type HistoryState, useDerived, useHistory } from "./derived.ts";
export { useChildCount, useChildren, useParent, useSources, useTargets } from "./graph.ts";
export { useWorld, WorldProvider, type WorldProviderProps } from "./provider.ts";
export { useQuery } from "./query.ts";
export type { MaybeEntity } from "./reading.ts";
