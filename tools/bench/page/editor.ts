// The whole level editor, with its panels and its autosave, driven by pointer events.
import "../../../web/editor/theme.css";
import { createWorld, type World } from "plinth-ecs";
import { WorldProvider } from "plinth-ecs/react";
import { type Autosave, autosave, deleteDocument } from "plinth-ecs/storage";
import { Chunk, Label, Layer, Placement, Shape, TiledMap, Visibility } from "plinth-ecs/tiled";
import { createElement } from "react";
import { createRoot } from "react-dom/client";
import type { Point } from "../../../web/editor/canvas/geometry.ts";
import { useStage } from "../../../web/editor/canvas/mounted.ts";
import type { Stage } from "../../../web/editor/canvas/stage.ts";
import { openFiles } from "../../../web/editor/files/documents.ts";
import { mapOf, selection } from "../../../web/editor/level.ts";
import { COLUMNS, drawTileset, ROWS, TILE } from "../../../web/editor/sample/art.ts";
import { buildEmptyLevel } from "../../../web/editor/sample/levels.ts";
import { App } from "../../../web/editor/shell/App.tsx";
import { ui } from "../../../web/editor/ui.ts";
import { expectEqual } from "./case.ts";
import { shuffled } from "./data.ts";

const TILES = 24;

/** Mounts the editor, at a size that leaves its canvas about 1280 by 720 pixels. */
async function show(world: World): Promise<{ stage: Stage; saver: Autosave }> {
  const styles = Object.assign(document.createElement("link"), { rel: "stylesheet", href: "/plinth/editor.css" });
  await new Promise((onload) => document.head.append(Object.assign(styles, { onload })));
  const element = Object.assign(document.createElement("div"), { id: "editor" });
  element.style.cssText = "width: 1862px; height: 804px";
  document.body.append(element);
  await deleteDocument("benchmark");
  const saver = autosave(world, "benchmark");
  const stage = await new Promise<Stage>((found) => {
    function Probe(): null {
      const mounted = useStage();
      if (mounted) found(mounted);
      return null;
    }
    const app = createElement(WorldProvider, { world }, createElement(App, { saver }), createElement(Probe));
    createRoot(element).render(app);
  });
  await stage.ready;
  return { stage, saver };
}

/** Waits for the world's batch and for the renders that it causes, all of which are microtasks. */
async function rendered(): Promise<void> {
  for (let turn = 0; turn < 16; turn++) await Promise.resolve();
}

const textOf = (selector: string) => document.querySelector(selector)?.textContent;

/** Reading a pixel waits until the frame has been rasterised. */
function centerPixel({ canvas }: Stage): string {
  const gl = canvas.getContext("webgl2") as WebGL2RenderingContext;
  const pixel = new Uint8Array(4);
  gl.readPixels(canvas.width / 2, canvas.height / 2, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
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
  await buildEmptyLevel(world);
  world.history.markSaved();
  const { stage } = await show(world);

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
  await rendered();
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
    world.setParent(world.spawn(Label, Visibility, place, Shape({ kind: "tile", gid: 1 + (cell % TILES) })), layer);
  }
  return world;
}

/** Milliseconds of script, from the event to the end of the panels' renders and the frame's draw calls. */
export type EditTimes = Record<"select" | "drag" | "undo", number[]>;

/** Selects 1,000 of 100,000 objects with a box, drags them and undoes that: at actual size, and with all in view. */
export async function editCrowd(): Promise<Record<"close" | "whole", EditTimes>> {
  const { stage, saver } = await show(await crowdedWorld());
  ui.set({ snap: false });
  stage.camera.look(stage.camera.center, 1);
  const close = await edit(stage, saver, 20);
  // Without a GPU, a frame with every object in view takes long to rasterise, so there are fewer.
  stage.fit();
  const whole = await edit(stage, saver, 5);
  return { close, whole };
}

async function edit(stage: Stage, saver: Autosave, rounds: number): Promise<EditTimes> {
  const { world, camera, canvas } = stage;
  stage.draw();
  const { left, top } = canvas.getBoundingClientRect();
  const send = (type: string, cell: Point, altKey = false) => {
    const { x, y } = camera.toScreen({ x: (cell.x + 0.5) * TILE, y: (cell.y + 0.5) * TILE });
    canvas.dispatchEvent(new PointerEvent(type, { clientX: left + x, clientY: top + y, pointerId: 1, altKey }));
  };
  const frame = async (act: () => void) => {
    // The browser lays out the page between frames. The rasteriser shares the processor, so it finishes first.
    canvas.getBoundingClientRect();
    centerPixel(stage);
    const start = performance.now();
    act();
    await rendered();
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
    expectEqual("the inspector's title", textOf(".inspector strong"), "1,000 items selected");

    const grip = { x: corner.x + 10, y: corner.y + 10 };
    send("pointerdown", grip);
    for (const by of [2, 4]) {
      times.drag.push(await frame(() => send("pointermove", { x: grip.x + by, y: grip.y + by })));
    }
    send("pointerup", grip);
    expectEqual("the distance dragged", sumOfX() - before, 1000 * 4 * TILE);

    times.undo.push(await frame(() => world.undo()));
    expectEqual("the distance after undo", sumOfX() - before, 0);
    expectEqual("the step undone", textOf(".history-list .undone"), "Move 1000 objects");
    // A user's pause, in which the autosave catches up.
    await saver.flush();
  }
  return times;
}
