import { useWorld } from "plinth-ecs/react";
import { useEffect } from "react";
import { Selected } from "../level.ts";

/** While `active`, calls `drop` when the selection changes, for work that was begun for the selection as it was. */
export function useDropWithSelection(active: boolean, drop: () => void): void {
  const world = useWorld();
  useEffect(() => {
    if (!active) return;
    return world.subscribe(({ cause, types }) => (cause === "load" || types.includes(Selected.name)) && drop());
  }, [world, active, drop]);
}
