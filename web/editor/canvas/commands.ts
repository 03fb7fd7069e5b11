// What the toolbar and the keyboard can do.
import { GID } from "plinth-ecs/tiled";
import { type Tool, type Ui, ui } from "../ui.ts";
import type { Stage } from "./stage.ts";

export interface Command {
  name: string;
  /** As `KeyboardEvent.key` has them, in lower case. The first is shown. */
  keys: string[];
  hint?: string;
  /** An SVG path in a square of 16. */
  icon?: string;
  run(stage: Stage): void;
  /** Of a tool or a switch: whether it is on. */
  isOn?(state: Ui): boolean;
}

const tool = (tool: Tool, name: string, key: string, hint: string, icon: string): Command => ({
  name,
  keys: [key],
  hint,
  icon,
  run: () => ui.set({ tool }),
  isOn: (state) => state.tool === tool,
});

const toggle = (setting: "grid" | "snap", name: string, key: string, hint: string, icon: string): Command => ({
  name,
  keys: [key],
  hint,
  icon,
  run: () => ui.set({ [setting]: !ui.get()[setting] }),
  isOn: (state) => state[setting],
});

const flip = (flag: number, name: string, key: string, icon: string): Command => ({
  name,
  keys: [key],
  hint: "Mirrors the tile to paint or to place",
  icon,
  run: () => ui.set({ gid: ui.get().gid && (ui.get().gid ^ flag) >>> 0 }),
  isOn: ({ gid }) => (gid & flag) !== 0,
});

export const tools = [
  tool("select", "Select", "v", "Shift adds or removes; Alt always drags a box", "M3.5 2v11l3-3 2 4.5 2-1-2-4.3h4z"),
  tool("place", "Place", "o", "Adds the chosen tile as an object, or a rectangle", "M2.5 2.5h11v11h-11zM8 5v6M5 8h6"),
  tool("paint", "Paint", "b", "Shift paints a block; a right click picks a tile", "M2 14l1-4 8-8 3 3-8 8zM9.5 3.5l3 3"),
  tool("erase", "Erase", "e", "Shift erases a block", "M14 13.5H5L1.5 10 9 2.5l5 5-6 6M5 6.5l5 5"),
  tool("fill", "Fill", "f", "Replaces a patch of one tile", "M5 1.5l7 7-5 5-5-5 5-5M2 8.5h10M14 11.5v2.5"),
];

export const switches = [
  toggle("grid", "Grid", "g", "Shows the cells", "M5.5 2v12M10.5 2v12M2 5.5h12M2 10.5h12"),
  toggle(
    "snap",
    "Snap",
    "s",
    "Hold Ctrl for the opposite",
    "M3 2v6a5 5 0 0 0 10 0V2h-3v6a2 2 0 0 1-4 0V2zM3 5h3M10 5h3",
  ),
];

export const flips = [
  flip(GID.flipX, "Flip across", "x", "M8 1v14M5.5 4v8h-4zM10.5 4v8h4z"),
  flip(GID.flipY, "Flip down", "y", "M1 8h14M4 5.5h8v-4zM4 10.5h8v4z"),
];

export const zoomOut: Command = {
  name: "Zoom out",
  keys: ["-"],
  icon: "M3 8h10",
  run: (stage) => stage.camera.step(-1),
};

export const zoomIn: Command = {
  name: "Zoom in",
  keys: ["+", "="],
  icon: "M3 8h10M8 3v10",
  run: (stage) => stage.camera.step(1),
};

export const actualSize: Command = {
  name: "Actual size",
  keys: ["1"],
  run: ({ camera }) => camera.look(camera.center, 1),
};

export const fit: Command = {
  name: "Fit",
  keys: ["0"],
  hint: "Shows the whole map",
  icon: "M2 6V2h4M10 2h4v4M14 10v4h-4M6 14H2v-4",
  run: (stage) => stage.fit(),
};

export const commands = [...tools, ...switches, ...flips, zoomOut, zoomIn, actualSize, fit];
