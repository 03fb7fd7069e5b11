// The block of a tileset that the paint tool lays down. `ui.gid` is its top left tile.
import { GID } from "plinth-ecs/tiled";
import { ui } from "../ui.ts";
import { Signal } from "./signal.ts";

export interface Stamp {
  columns: number;
  rows: number;
  /** The columns of its tileset. */
  stride: number;
}

export const ONE_TILE: Stamp = { columns: 1, rows: 1, stride: 0 };

let chosen = { stamp: ONE_TILE, tile: 0 };

export const stampChanged = new Signal();

/** The stamp, which is one tile again once another has been chosen. */
export const currentStamp = (): Stamp => (chosen.tile === (ui.get().gid & GID.tile) ? chosen.stamp : ONE_TILE);

export function chooseStamp(gid: number, stamp = ONE_TILE): void {
  chosen = { stamp, tile: gid & GID.tile };
  ui.set({ gid });
  stampChanged.emit();
}

/** The gid at a column and a row of a stamp that repeats without end. A flip mirrors the whole stamp. */
export function gidAt({ columns, rows, stride }: Stamp, gid: number, column: number, row: number): number {
  const along = (at: number, size: number, flag: number) => {
    const index = at - size * Math.floor(at / size);
    return gid & flag ? size - 1 - index : index;
  };
  return gid && gid + along(column, columns, GID.flipX) + stride * along(row, rows, GID.flipY);
}
