// What the buttons and the shortcuts do.
import type { World } from "plinth-ecs";
import type { Autosave } from "plinth-ecs/storage";
import { copy, duplicate, nudge, paste, remove, selectAll } from "../edits.ts";
import { exportImages, exportMap, newLevel, openFiles, saveScene } from "../files/documents.ts";
import { droppedFiles, pickFiles } from "../files/transfer.ts";
import { togglePlay } from "../play.ts";
import { attempt, notify, ui } from "../ui.ts";

export interface Command {
  label: string;
  /** `Mod` is Control, or Command on a Mac. */
  keys?: readonly string[];
  run(world: World, saver: Autosave): unknown;
}

export const commands = {
  new: { label: "New", run: newLevel },
  open: { label: "Open", keys: ["Mod+O"], run: async (world) => openFiles(world, await pickFiles(false)) },
  folder: { label: "Open folder", run: async (world) => openFiles(world, await pickFiles(true)) },
  save: { label: "Save", keys: ["Mod+S"], run: saveScene },
  export: { label: "Export to Tiled", keys: ["Mod+E"], run: exportMap },
  images: { label: "Export images", run: exportImages },
  undo: { label: "Undo", keys: ["Mod+Z"], run: (world) => world.undo() },
  redo: { label: "Redo", keys: ["Mod+Shift+Z", "Mod+Y"], run: (world) => world.redo() },
  duplicate: { label: "Duplicate", keys: ["Mod+D"], run: duplicate },
  delete: { label: "Delete", keys: ["Delete", "Backspace"], run: (world) => remove(world) },
  selectAll: { label: "Select all", keys: ["Mod+A"], run: selectAll },
  play: { label: "Play", keys: ["Mod+Enter"], run: togglePlay },
} satisfies Record<string, Command>;

const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** A drag, long work, a question and play mode each have the level to themselves. */
function isFree(world: World, command?: Command): boolean {
  const { playing, progress } = ui.get();
  return (
    !world.history.isOpen &&
    !progress &&
    !document.querySelector("dialog[open]") &&
    (!playing || command === commands.play)
  );
}

export function perform(command: Command, world: World, saver: Autosave): void {
  if (isFree(world, command)) attempt(() => command.run(world, saver));
}

const isTyping = ({ target }: Event) =>
  target instanceof Element && target.matches("input:not([type=checkbox], [type=range]), textarea, select");

function keysOf({ ctrlKey, metaKey, shiftKey, altKey, key }: KeyboardEvent): string {
  const name = key.length === 1 ? key.toUpperCase() : key;
  return [(ctrlKey || metaKey) && "Mod", altKey && "Alt", shiftKey && "Shift", name].filter(Boolean).join("+");
}

/** Connects the keyboard, the clipboard and dropped files. */
export function listen(world: World, saver: Autosave): void {
  addEventListener("keydown", (event) => {
    const command = Object.values<Command>(commands).find(({ keys }) => keys?.includes(keysOf(event)));
    const arrow = !event.altKey && ARROWS[event.key];
    // Leaving a field commits what was typed in it, which a save must include.
    if (isTyping(event) && command === commands.save) (event.target as HTMLElement).blur();
    else if (event.defaultPrevented || isTyping(event) || !(command || arrow)) return;
    event.preventDefault();
    if (command) perform(command, world, saver);
    else if (arrow && isFree(world)) attempt(() => nudge(world, ...arrow, event.shiftKey));
  });

  for (const type of ["copy", "cut", "paste"] as const) {
    document.addEventListener(type, (event) => {
      const { clipboardData } = event;
      if (!clipboardData || isTyping(event) || !isFree(world)) return;
      attempt(() => {
        if (type === "paste") return paste(world, clipboardData.getData("text/plain"));
        const clip = getSelection()?.toString() ? undefined : copy(world);
        if (!clip) return;
        event.preventDefault();
        clipboardData.setData("text/plain", clip);
        if (type === "cut") remove(world, "Cut");
      });
    });
  }

  addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  addEventListener("drop", (event) => {
    const { dataTransfer } = event;
    if (!dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    if (isFree(world)) attempt(async () => openFiles(world, await droppedFiles(dataTransfer)));
    else notify("Stop playing, or finish what is open, before opening files.");
  });

  addEventListener("beforeunload", (event) => saver.state.status === "failed" && event.preventDefault());
}
