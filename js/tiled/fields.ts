// Which key of Tiled's JSON each component field has. Import and export both work from these tables.
import type { Component, Fields, FieldType, Value } from "plinth-ecs";
import { flag, number, type Source, signed, text, unexpected, unsigned } from "./check.ts";
import { Label, Layer, Picture, Placement, Text, TiledMap, Tileset, Visibility } from "./components.ts";

type Check = (key: string, value: unknown) => unknown;

const CHECKS: Record<string, Check> = { bool: flag, f64: number, i32: signed, u32: unsigned, string: text };

function checkOf({ kind, members }: FieldType): Check {
  if (!members) return CHECKS[kind];
  return (key, value) => {
    if (members.includes(value as string)) return value;
    throw unexpected(key, `one of ${members.join(", ")}`, value);
  };
}

/** Converts some fields of a component. A key that ends in `!` is written even when it has its default. */
export class Table<F extends Fields> {
  readonly keys: string[];
  readonly #rows: { name: string; key: string; always: boolean; usual: unknown; check: Check }[];

  constructor(component: Component<F>, keys: { [Name in keyof F]?: string }) {
    this.#rows = Object.entries(keys as Record<string, string>).map(([name, key]) => ({
      name,
      key: key.replace("!", ""),
      always: key.endsWith("!"),
      usual: component.fields[name].defaultValue,
      check: checkOf(component.fields[name]),
    }));
    this.keys = this.#rows.map(({ key }) => key);
  }

  /** The checked fields, with defaults for those that the source leaves out. */
  read(from: Source): Value<F> {
    const value: Source = {};
    for (const { name, key, usual, check } of this.#rows) {
      const given = from[key];
      value[name] = given === undefined ? usual : check(key, given);
    }
    return value as Value<F>;
  }

  /** Adds the fields to `to`. An absent component counts as its defaults. */
  write(value: Partial<Value<F>> | undefined, to: Source): Source {
    for (const { name, key, always, usual, check } of this.#rows) {
      const held = value?.[name] ?? usual;
      if (always || held !== usual) to[key] = check(key, held);
    }
    return to;
  }
}

export const MAP = new Table(TiledMap, {
  orientation: "orientation!",
  renderOrder: "renderorder!",
  width: "width!",
  height: "height!",
  tileWidth: "tilewidth!",
  tileHeight: "tileheight!",
  infinite: "infinite!",
  hexSideLength: "hexsidelength",
  staggerAxis: "staggeraxis",
  staggerIndex: "staggerindex",
  background: "backgroundcolor",
});
export const TILESET = new Table(Tileset, {
  tileWidth: "tilewidth!",
  tileHeight: "tileheight!",
  spacing: "spacing!",
  margin: "margin!",
  columns: "columns!",
  tileCount: "tilecount!",
  image: "image",
  transparent: "transparentcolor",
  objectAlignment: "objectalignment",
});
export const TILE_OFFSET = new Table(Tileset, { offsetX: "x!", offsetY: "y!" });
export const MAP_LABEL = new Table(Label, { name: "name", class: "class" });
export const LABEL = new Table(Label, { name: "name!", class: "class" });
export const OBJECT_LABEL = new Table(Label, { name: "name!", class: "type!" });
export const VISIBILITY = new Table(Visibility, { visible: "visible!", locked: "locked" });
export const LAYER = new Table(Layer, {
  opacity: "opacity!",
  offsetX: "offsetx",
  offsetY: "offsety",
  parallaxX: "parallaxx",
  parallaxY: "parallaxy",
  tint: "tintcolor",
  drawOrder: "draworder",
});
export const PICTURE = new Table(Picture, {
  image: "image!",
  transparent: "transparentcolor",
  repeatX: "repeatx",
  repeatY: "repeaty",
});
export const PLACEMENT = new Table(Placement, {
  x: "x!",
  y: "y!",
  width: "width!",
  height: "height!",
  rotation: "rotation!",
});
export const TEXT = new Table(Text, {
  text: "text!",
  font: "fontfamily",
  size: "pixelsize",
  color: "color",
  wrap: "wrap",
  bold: "bold",
  italic: "italic",
  align: "halign",
  verticalAlign: "valign",
});

/** The `type` of each kind of layer. */
export const LAYER_TYPES = { tiles: "tilelayer", objects: "objectgroup", image: "imagelayer", group: "group" } as const;

/** Makes the function that gives what an object has besides these keys, or `undefined` if there is nothing. */
export function restAfter(...keys: string[][]): (from: Source) => Source | undefined {
  const known = new Set(keys.flat());
  return (from) => {
    let rest: Source | undefined;
    for (const key in from) {
      if (known.has(key)) continue;
      rest ??= Object.create(null) as Source;
      rest[key] = from[key];
    }
    return rest;
  };
}
