// New, Open, Save and Export. A level is made whole in a scratch world before it replaces the open one.
import { createWorld, loadWorld, type World } from "plinth-ecs";
import { type Autosave, autosave, loadDocument } from "plinth-ecs/storage";
import { exportTiled, importTiled, Label, TiledMap } from "plinth-ecs/tiled";
import { Asset, mapOf } from "../level.ts";
import { buildEmptyLevel, buildSampleLevel } from "../sample/levels.ts";
import { ask } from "../shell/ask.ts";
import { notify, ui } from "../ui.ts";
import { addImages, isImage } from "./images.ts";
import { baseName, download, finder, type Given } from "./transfer.ts";

const AUTOSAVE_KEY = "level";

/** A level that came from the autosave may be in no file, though it has not changed since. */
let onlyAutosaved = false;

export const isUnsaved = (world: World): boolean => onlyAutosaved || world.history.dirty;

export const titleOf = (world: World): string => world.get(mapOf(world), Label)?.name || "Untitled";

/** Shows progress, and lets the browser paint it. */
async function report(label: string, done: number): Promise<void> {
  ui.set({ progress: { label, done } });
  await new Promise((resolve) => setTimeout(resolve));
}

async function working<Result>(label: string, work: () => Result | Promise<Result>): Promise<Result> {
  try {
    await report(label, 0);
    return await work();
  } finally {
    ui.set({ progress: undefined });
  }
}

async function built(build: (scratch: World) => Promise<void>): Promise<Uint8Array> {
  const scratch = await createWorld();
  try {
    await build(scratch);
    return scratch.save();
  } finally {
    scratch.dispose();
  }
}

async function replace(world: World, scene: Uint8Array): Promise<void> {
  if (isUnsaved(world)) {
    const answer = await ask(`"${titleOf(world)}" has not been saved to a file.`, ["Save first", "Discard"]);
    if (answer < 0) return;
    if (answer === 0) await saveScene(world);
  }
  // Handles start afresh, so the active layer would be some other entity.
  ui.set({ layer: undefined, gid: 0, picking: undefined, tool: "select" });
  onlyAutosaved = false;
  await world.load(scene);
}

/** Opens the autosaved level, or else the sample, and keeps it saved. */
export async function start(world: World): Promise<Autosave> {
  try {
    onlyAutosaved = await loadDocument(world, AUTOSAVE_KEY);
  } catch (error) {
    notify(`The autosaved level could not be opened, and is left as it is: ${(error as Error).message}`);
  }
  if (!onlyAutosaved) await world.load(await built(buildSampleLevel));
  return autosave(world, AUTOSAVE_KEY);
}

export async function newLevel(world: World): Promise<void> {
  await replace(world, await built(buildEmptyLevel));
}

async function readScene({ file }: Given): Promise<Uint8Array> {
  const scratch = await loadWorld(file);
  try {
    if (scratch.query(TiledMap).count() !== 1) throw new Error("it is a Plinth scene, but not a level");
    return scratch.save();
  } finally {
    scratch.dispose();
  }
}

async function readMap(scratch: World, given: Given, files: readonly Given[], warnings: string[]): Promise<void> {
  const find = finder(files, given);
  const label = `Opening ${given.file.name}`;
  const { map, missing, images } = await importTiled(scratch, await given.file.text(), {
    readFile: (path) => find(path)?.text(),
    exists: (path) => !!find(path),
    onProgress: (done) => ui.set({ progress: { label, done: done * 0.8 } }),
  });
  await report(label, 0.8);
  for (const path of new Set(images)) {
    const file = find(path);
    if (file) scratch.spawn(Asset({ path, bytes: new Uint8Array(await file.arrayBuffer()) }));
  }
  const own = scratch.get(map, Label);
  scratch.attach(map, Label, { ...own, name: own?.name || given.file.name.replace(/\.\w+$/, "") });
  if (missing.length > 0) warnings.push(`Not found: ${missing.map(({ kind, path }) => `${kind} ${path}`).join(", ")}.`);
}

/** A `.json` file may be a scene, a map, or something of the game's own. */
async function kindOf({ path, file }: Given): Promise<"scene" | "map" | undefined> {
  const text = /\.json$/i.test(path) ? await file.text() : "";
  if (/\.plinth$/i.test(path) || /"format"\s*:\s*"plinth-scene"/.test(text)) return "scene";
  return /\.tm[xj]$/i.test(path) || /"layers"\s*:/.test(text) ? "map" : undefined;
}

/** Opens the level among some files. With none among them, their images are added to the open level. */
export async function openFiles(world: World, files: readonly Given[]): Promise<void> {
  if (files.length === 0) return;
  const kinds = await working("Looking for a level", () => Promise.all(files.map(kindOf)));
  const levels = files.filter((_, i) => kinds[i]).sort((a, b) => a.path.localeCompare(b.path));
  if (levels.length === 0) {
    if (!files.some(isImage)) throw new Error("Open a .plinth scene, a Tiled .tmx or .tmj map, or a tileset's image.");
    return working("Adding images", () => addImages(world, files.filter(isImage)));
  }
  const paths = levels.map(({ path }) => path);
  const chosen = levels[levels.length > 1 ? await ask("Which level?", paths) : 0];
  if (!chosen) return;
  const warnings: string[] = [];
  const read = () =>
    kinds[files.indexOf(chosen)] === "scene" ? readScene(chosen) : built((w) => readMap(w, chosen, files, warnings));
  const scene = await working(`Opening ${chosen.file.name}`, read).catch((cause: Error) => {
    throw new Error(`${chosen.file.name} could not be opened: ${cause.message}`, { cause });
  });
  await replace(world, scene);
  warnings.forEach(notify);
}

export function saveScene(world: World): Promise<void> {
  return working("Saving", () => {
    download(`${titleOf(world)}.plinth`, world.save());
    onlyAutosaved = false;
    world.history.markSaved();
  });
}

export function exportMap(world: World): Promise<void> {
  return working("Exporting", () => download(`${titleOf(world)}.tmj`, JSON.stringify(exportTiled(world))));
}

/** Tiled looks for the images beside the map. */
export function exportImages(world: World): void {
  for (const [, { path, bytes }] of world.query(Asset)) download(baseName(path), bytes as Uint8Array<ArrayBuffer>);
}
