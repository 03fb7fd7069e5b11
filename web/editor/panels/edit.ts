import type { StepOptions, World } from "plinth-ecs";
import { ui } from "../ui.ts";

/** Throws unless the level may be changed now. */
export function checkEditable(world: World): void {
  if (ui.get().playing) throw new Error("Stop playing to edit the level.");
  // The edit would join that step, under its label.
  if (world.history.isOpen) throw new Error("Finish the drag first.");
}

/** Makes one undo step, or throws and changes nothing. */
export function edit(world: World, label: string, change: () => void, options?: StepOptions): void {
  checkEditable(world);
  world.transact(label, change, options);
}
