// The level editor's canvas, without its panels, driven by pointer events.
import { createWorld, type World } from "plinth-ecs";
import { Chunk, Layer, Placement, Shape, TiledMap, Visibility } from "plinth-ecs/tiled";
import type { Point } from "../../../web/editor/canvas/geometry.ts";
import { Input } from "../../../web/editor/canvas/input.ts";
import { Stage } from "../../../web/editor/canvas/stage.ts";
import { openFiles } from "../../../web/editor/files/documents.ts";
import { mapOf, selection } from "../../../web/editor/level.ts";
import { COLUMNS, drawTileset, ROWS, TILE } from "../../../web/editor/sample/art.ts";
import { buildEmptyLevel } from "../../../web/editor/sample/levels.ts";
import { ui } from "../../../web/editor/ui.ts";
import { expectEqual } from "./case.ts";
import { shuffled } from "./data.ts";

const [WIDTH, HEIGHT] = [1280, 720];
const TILES = 24;

async function show(world: World): Promise<Stage> {
  const stage = await Stage.create(world, WIDTH, HEIGHT);
  stage.canvas.style.cssText = "position: fixed; left: 0; top: 0";
  document.body.append(stage.canvas);
  await stage.ready;
  return stage;
}

/** Reading a pixel waits until the frame has been rasterised. */
function centerPixel({ canvas }: Stage): string {
  const gl = canvas.getContext("webgl2") as WebGL2RenderingContext;
  const pixel = new Uint8Array(4);
  gl.readPixels(WIDTH / 2, HEIGHT / 2, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
  return pixel.join();
}

/** The milliseconds from being given a TMX file of 1000 by 1000 tiles, in CSV, to having its first frame's pixels. */
export async function openLargeMap(): Promise<number> {
  const gids = Array.from({ length: 1_000_000 }, (_, i) => 1 + ((i * 7 + (i >> 9)) % TILES));
  const size = `tilewidth="${TILE}" tileheight="${TILE}"`;
  const text = `<map version="1.10" orientation="orthogonal" width="1000" height="1000" ${size}>
    <tileset firstgid="1" name="Tiles" ${size} columns="${COLUMNS}" tilecount="${COLUMNS * ROWS}">
      <image source="tiles.png" width="${COLUMNS * TILE}" height="${ROWS * TILE}"/>
    </tileset>
    <layer id="1" name="Ground" width="1000" height="1000"><data encoding="csv">${gids}</data></layer>
  </map>`;
  const files = [new File([text], "large.tmx"), new File([new Uint8Array(await drawTileset())], "tiles.png")];
  const world = await createWorld();
  const stage = await show(world);

  const start = performance.now();
  await openFiles(
    world,
    files.map((file) => ({ path: file.name, file })),
  );
  await stage.ready;
  stage.draw();
  const pixel = centerPixel(stage);
  const elapsed = performance.now() - start;

  expectEqual("the number of chunks", world.query(Chunk).count(), 32 * 32);
  world.despawnMany(world.query(Chunk).entities());
  await Promise.resolve();
  stage.draw();
  expectEqual("whether the tiles had been drawn", pixel !== centerPixel(stage), true);
  return elapsed;
}

/** 400 by 250 tile objects, one in each cell, spawned in no order. */
async function crowdedWorld(): Promise<World> {
  const world = await createWorld();
  await buildEmptyLevel(world);
  world.set(mapOf(world), TiledMap, { width: 400, height: 250 });
  const [layer] = world
    .query(Layer)
    .where(({ kind }) => kind.eq("objects"))
    .entities();
  for (const cell of shuffled(100_000)) {
    const place = Placement({
      x: (cell % 400) * TILE,
      y: Math.floor(cell / 400 + 1) * TILE,
      width: TILE,
      height: TILE,
    });
    world.setParent(world.spawn(Visibility, place, Shape({ kind: "tile", gid: 1 + (cell % TILES) })), layer);
  }
  return world;
}

/** Milliseconds of script, from the event to the end of its frame's draw calls. */
export type EditTimes = Record<"select" | "drag" | "undo", number[]>;

/** Selects 1,000 of 100,000 objects with a box, drags them and undoes that: at actual size, and with all in view. */
export async function editCrowd(): Promise<Record<"close" | "whole", EditTimes>> {
  const stage = await show(await crowdedWorld());
  const input = new Input(stage);
  ui.set({ snap: false });
  stage.camera.look(stage.camera.center, 1);
  const close = await edit(stage, 20);
  // Without a GPU, a frame with every object in view takes long to rasterise, so there are fewer.
  stage.fit();
  const whole = await edit(stage, 5);
  input.destroy();
  return { close, whole };
}

async function edit(stage: Stage, rounds: number): Promise<EditTimes> {
  const { world, camera, canvas } = stage;
  stage.draw();
  const send = (type: string, cell: Point, altKey = false) => {
    const { x, y } = camera.toScreen({ x: (cell.x + 0.5) * TILE, y: (cell.y + 0.5) * TILE });
    canvas.dispatchEvent(new PointerEvent(type, { clientX: x, clientY: y, pointerId: 1, altKey }));
  };
  const frame = async (act: () => void) => {
    // The rasteriser shares the processor, so it finishes first.
    centerPixel(stage);
    const start = performance.now();
    act();
    await Promise.resolve();
    stage.draw();
    return performance.now() - start;
  };
  const sumOfX = () => world.query(Placement).sum(({ x }) => x);
  const before = sumOfX();
  const times: EditTimes = { select: [], drag: [], undo: [] };
  for (let round = 0; round < rounds; round++) {
    // Each box holds none of the objects of the one before.
    const corner = { x: round % 2 ? 160 : 200, y: 112 };
    const select = () => {
      send("pointerdown", corner, true);
      for (const type of ["pointermove", "pointerup"]) send(type, { x: corner.x + 39, y: corner.y + 24 });
    };
    times.select.push(await frame(select));
    expectEqual("the number selected", selection(world).length, 1000);

    const grip = { x: corner.x + 10, y: corner.y + 10 };
    send("pointerdown", grip);
    for (const by of [2, 4]) {
      times.drag.push(await frame(() => send("pointermove", { x: grip.x + by, y: grip.y + by })));
    }
    send("pointerup", grip);
    expectEqual("the distance dragged", sumOfX() - before, 1000 * 4 * TILE);

    times.undo.push(await frame(() => world.undo()));
    expectEqual("the distance after undo", sumOfX() - before, 0);
  }
  return times;
}
