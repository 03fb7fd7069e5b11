import { useWorld } from "plinth-ecs/react";
import { GID, Label, Tileset } from "plinth-ecs/tiled";
import { type KeyboardEvent, type PointerEvent, type ReactNode, useEffect, useRef, useSyncExternalStore } from "react";
import { ui, useUi } from "../ui.ts";
import type { Art, Sheet } from "./art.ts";
import { CommandButton } from "./command-button.tsx";
import { flips } from "./commands.ts";
import { around, heightOf, type Point, widthOf } from "./geometry.ts";
import { useStage } from "./mounted.ts";
import type { Stage } from "./stage.ts";
import { chooseStamp, currentStamp, type Stamp, stampChanged } from "./stamp.ts";
import "./palette.css";

/** A collection is shown in rows of this many squares, each of this many pixels. */
const COLLECTION_COLUMNS = 5;
const COLLECTION_CELL = 96;
/** The most tiles that are shown of one tileset, and the longest side of their picture. */
const MOST_TILES = 65_536;
const LARGEST_PICTURE = 8192;
/** The least and the greatest width of a tile on screen. */
const [NARROWEST, WIDEST] = [14, 48];

/** Chooses a tile, and a tool that uses it if the present one does not. */
function choose(gid: number, tool: "paint" | "place", stamp?: Stamp): void {
  chooseStamp(gid, stamp);
  const present = ui.get().tool;
  const isBlock = stamp && stamp.columns * stamp.rows > 1;
  ui.set({ tool: gid === 0 || isBlock || present === "select" || present === "erase" ? tool : present });
}

/** Where a tileset's tiles go in the palette. A sheet keeps its own rows, as its tiles often join up. */
function layoutOf(sheet: Sheet) {
  const ids =
    typeof sheet.ids === "number" ? Array.from({ length: Math.min(sheet.ids, MOST_TILES) }, (_, i) => i) : sheet.ids;
  const columns = Math.min(sheet.columns, ids.length) || COLLECTION_COLUMNS;
  const rows = Math.ceil(ids.length / columns);
  const { width, height } = sheet.columns ? sheet.tile(0) : { width: COLLECTION_CELL, height: COLLECTION_CELL };
  const scale = Math.min(LARGEST_PICTURE / Math.max(columns * width, rows * height), 1);
  return { ids, columns, rows, width: width * scale || 1, height: height * scale || 1 };
}

function paint(canvas: HTMLCanvasElement, art: Art, sheet: Sheet): void {
  const { ids, columns, rows, width, height } = layoutOf(sheet);
  canvas.width = columns * width;
  canvas.height = rows * height;
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  const room = sheet.columns ? 1 : 0.88;
  context.fillStyle = "#d36bb880";
  for (const [i, id] of ids.entries()) {
    const tile = sheet.tile(id);
    const [x, y] = [(i % columns) * width, Math.floor(i / columns) * height];
    if (!tile.frame) {
      context.fillRect(x + 1, y + 1, width - 2, height - 2);
      continue;
    }
    const scale = room * Math.min(width / tile.width, height / tile.height);
    const [w, h] = [tile.width * scale, tile.height * scale];
    context.imageSmoothingEnabled = scale < 1;
    context.drawImage(art.atlas.context.canvas, ...tile.frame, x + (width - w) / 2, y + (height - h) / 2, w, h);
  }
}

function Tiles({ art, sheet, name }: { art: Art; sheet: Sheet; name: string }): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => paint(canvas.current as HTMLCanvasElement, art, sheet), [art, sheet]);
  const { ids, columns, rows, width } = layoutOf(sheet);
  const chosen = ids.indexOf((useUi("gid") & GID.tile) - sheet.firstGid);
  const stamp = useSyncExternalStore(stampChanged.subscribe, currentStamp);
  const pressed = useRef<Point>(undefined);
  const chooseAt = (index: number, block?: Stamp) =>
    index in ids && choose(sheet.firstGid + ids[index], sheet.columns ? "paint" : "place", block);
  const onPointer = ({ type, button, currentTarget, clientX, clientY, pointerId }: PointerEvent) => {
    const area = currentTarget.getBoundingClientRect();
    const line = (share: number, count: number) => Math.min(Math.max(Math.floor(share * count), 0), count - 1);
    const at = {
      x: line((clientX - area.left) / area.width, columns),
      y: line((clientY - area.top) / area.height, rows),
    };
    if (type === "pointerdown" && button === 0) {
      currentTarget.setPointerCapture(pointerId);
      pressed.current = at;
    } else if (!pressed.current || !currentTarget.hasPointerCapture(pointerId)) return;
    // A collection's tiles do not join up, so there a drag makes no block.
    const block = around(sheet.columns ? [pressed.current, at] : [at]);
    chooseAt(block.top * columns + block.left, {
      columns: widthOf(block) + 1,
      rows: heightOf(block) + 1,
      stride: columns,
    });
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[event.key];
    if (!step) return;
    event.preventDefault();
    event.stopPropagation();
    chooseAt(chosen < 0 ? 0 : chosen + step);
  };
  const percent = (part: number, whole: number) => `${(100 * part) / whole}%`;
  const marker = {
    left: percent(chosen % columns, columns),
    top: percent(Math.floor(chosen / columns), rows),
    width: percent(stamp.columns, columns),
    height: percent(stamp.rows, rows),
  };
  return (
    <div className="scroller">
      <button
        type="button"
        className={width > WIDEST ? "tiles" : "tiles crisp"}
        aria-label={`Tiles of ${name}`}
        style={{ minWidth: columns * NARROWEST, maxWidth: columns * WIDEST }}
        title={sheet.columns ? "Drag to choose a block of tiles" : undefined}
        onPointerDown={onPointer}
        onPointerMove={onPointer}
        onKeyDown={onKeyDown}
      >
        <canvas ref={canvas} />
        {chosen >= 0 && <span className="chosen" style={marker} />}
      </button>
    </div>
  );
}

function Sheets({ stage }: { stage: Stage }): ReactNode {
  const world = useWorld();
  const art = useSyncExternalStore(stage.artLoaded.subscribe, () => stage.survey.art);
  if (art.sheets.length === 0) return <p>This level has no tilesets.</p>;
  return art.sheets.map((sheet) => {
    const name = world.get(sheet.entity, Label)?.name || world.get(sheet.entity, Tileset)?.source || "Tileset";
    const isEmpty = (typeof sheet.ids === "number" ? sheet.ids : sheet.ids.length) === 0;
    return (
      <details key={sheet.entity} open>
        <summary>{name}</summary>
        {isEmpty ? <p>It has no tiles, or its file is missing.</p> : <Tiles art={art} sheet={sheet} name={name} />}
      </details>
    );
  });
}

/** The tiles of every tileset. A click chooses the one to paint or to place, and a drag chooses a block. */
export function Palette(): ReactNode {
  const stage = useStage();
  const gid = useUi("gid");
  const tool = useUi("tool");
  return (
    <div className="palette">
      <div className="brush">
        <button type="button" aria-pressed={gid === 0 && tool === "place"} onClick={() => choose(0, "place")}>
          Rectangle
        </button>
        <output>{gid ? `Tile ${gid & GID.tile}` : ""}</output>
        {flips.map((command) => (
          <CommandButton key={command.name} command={command} />
        ))}
      </div>
      <div className="sheets">{stage && <Sheets stage={stage} />}</div>
    </div>
  );
}
