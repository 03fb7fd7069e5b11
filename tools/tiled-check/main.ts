// Takes every Tiled map in a folder through import and export, and has Tiled judge the result.
//
//   make tiled-check MAPS=folder
//
// It needs `tiled` and `tmxrasterizer`, and works on a copy of the folder. If the folder has a counts.tsv, with the
// columns file, layers, tiles, objects, refs, dangling_refs and flipped_tiles, each export must have those counts.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { createWorld, loadWorld } from "plinth-ecs";
import { exportTiled, importTiled } from "plinth-ecs/tiled";
import { countsOf, readCounts } from "./counts.ts";

/** Runs one of Tiled's programs, and gives the file that it wrote, or `undefined` if it failed. */
function run(program: string, args: string[], output: string): Buffer | undefined {
  const env = { ...process.env, QT_QPA_PLATFORM: "offscreen" };
  const { error, status } = spawnSync(program, [...args, output], { env, timeout: 60_000 });
  if (error) throw error;
  return status === 0 ? readFileSync(output) : undefined;
}

const drawn = (map: string) => run("tmxrasterizer", [map], `${map}.png`);
const resaved = (map: string) => run("tiled", ["--export-map", "json", map], `${map}.resaved.tmj`);

/** Checks one map, and gives the reason if Tiled could not judge it in full. */
async function check(file: string, counts: object | undefined): Promise<string | undefined> {
  const readFile = (path: string) => readFileSync(resolve(dirname(file), path), "utf8");
  const [world, again] = [await createWorld(), await createWorld()];
  await importTiled(world, readFile(file), { readFile });
  const exported = exportTiled(world);
  if (counts) assert.deepEqual(countsOf(exported), counts);
  for (const scene of [world.save(), JSON.stringify(world)]) {
    const loaded = await loadWorld(scene);
    assert.deepEqual(exportTiled(loaded), exported, "a save and load changes the export");
    loaded.dispose();
  }
  await importTiled(again, JSON.stringify(exported), { readFile });
  assert.deepEqual(exportTiled(again), exported, "a second import changes the export");
  world.dispose();
  again.dispose();

  const copy = `${file}.exported.tmj`;
  writeFileSync(copy, JSON.stringify(exported));
  if (!resaved(copy)) {
    assert.ok(!resaved(file), "Tiled reads the original, but not the export");
    return "this Tiled cannot read the original either";
  }
  const [original, ours] = [drawn(file), drawn(copy)];
  if (!original) return "this Tiled cannot draw the original";
  if (ours?.equals(original)) return undefined;
  const tileds = resaved(file) && drawn(`${file}.resaved.tmj`);
  assert.ok(tileds && ours?.equals(tileds), "Tiled draws the export differently");
  return "drawn as this Tiled's own JSON is, which is not as the original";
}

const folder = process.argv[2];
if (!folder) throw new Error("name a folder of maps: make tiled-check MAPS=folder");
const scratch = mkdtempSync(join(tmpdir(), "tiled-check-"));
cpSync(folder, scratch, { recursive: true, dereference: true });

const table = join(scratch, "counts.tsv");
const counts = readCounts(existsSync(table) ? readFileSync(table, "utf8") : "");
const isMap = (name: string) =>
  /\.tm[xj]$/.test(name) ||
  (name.endsWith(".json") && /"type"\s*:\s*"map"/.test(readFileSync(join(scratch, name), "utf8")));
const maps = new Set([...counts.keys(), ...(readdirSync(scratch, { recursive: true }) as string[]).filter(isMap)]);

let [failed, unjudged] = [0, 0];
for (const name of maps) {
  try {
    const remark = await check(join(scratch, name), counts.get(name));
    if (!remark) continue;
    unjudged++;
    console.log(`${name}: ${remark}`);
  } catch (error) {
    failed++;
    console.log(`${name}: FAILED: ${(error as Error).message}`);
  }
}
console.log(
  `${maps.size} maps: ${maps.size - failed - unjudged} drawn alike, ${unjudged} beyond this Tiled, ${failed} failed`,
);
if (failed) console.log(`The exports and pictures are in ${scratch}`);
else rmSync(scratch, { recursive: true });
process.exitCode = failed || maps.size === 0 ? 1 : 0;
