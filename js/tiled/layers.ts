// Reads and checks a map's layers, at any depth.
import type { Value } from "plinth-ecs";
import { at, deeper, type Source, sources, unexpected, unsigned } from "./check.ts";
import type { Label, Layer, Picture, TiledMap, Visibility } from "./components.ts";
import { LABEL, LAYER, LAYER_TYPES, PICTURE, restAfter, VISIBILITY } from "./fields.ts";
import { resolve } from "./paths.ts";
import { PROPERTY_KEYS, readProperties } from "./properties.ts";
import { Budget, type Cells, readChunks } from "./tile-data.ts";

type Kind = keyof typeof LAYER_TYPES;

/** A layer that has been read and checked, all but its objects. */
export interface LayerPlan {
  /** Its group's place in the list, or -1. */
  parent: number;
  id: number;
  label: Value<typeof Label.fields>;
  visibility: Value<typeof Visibility.fields>;
  layer: Value<typeof Layer.fields>;
  picture: Value<typeof Picture.fields> | undefined;
  chunks: Cells[];
  objects: Source[];
  properties: Source[];
  kept: Source | undefined;
}

const KINDS = new Map(Object.entries(LAYER_TYPES).map(([kind, type]) => [type as unknown, kind as Kind]));
const COMMON = [...LABEL.keys, ...VISIBILITY.keys, ...LAYER.keys, ...PROPERTY_KEYS, "id", "type"];
const REST = {
  tiles: restAfter(COMMON, ["data", "chunks", "encoding", "compression", "width", "height", "startx", "starty"]),
  objects: restAfter(COMMON, ["objects"]),
  image: restAfter(COMMON, PICTURE.keys),
  group: restAfter(COMMON, ["layers"]),
};

/** Every layer, each group before its content. */
export function readLayers(layers: unknown, map: Value<typeof TiledMap.fields>): LayerPlan[] {
  const plans: LayerPlan[] = [];
  const budget = new Budget();

  function read(from: Source, parent: number, depth: number): void {
    const kind = KINDS.get(from.type);
    if (!kind) throw unexpected("type", `one of ${[...KINDS.keys()].join(", ")}`, from.type);
    const picture = kind === "image" ? PICTURE.read(from) : undefined;
    const { width = map.width, height = map.height } = from;
    const ownSize = kind === "tiles" && !map.infinite && (width !== map.width || height !== map.height);
    plans.push({
      parent,
      id: unsigned("id", from.id ?? 0),
      label: LABEL.read(from),
      visibility: VISIBILITY.read(from),
      layer: { ...LAYER.read(from), kind },
      picture: picture && { ...picture, image: resolve("", picture.image) },
      chunks: kind === "tiles" ? readChunks({ ...from, width, height }, map.infinite, budget) : [],
      objects: kind === "objects" ? sources("objects", from.objects) : [],
      properties: readProperties(from, ""),
      kept: ownSize ? { ...REST[kind](from), width, height } : REST[kind](from),
    });
    if (kind === "group") readAll(from.layers, plans.length - 1, deeper(depth));
  }

  function readAll(list: unknown, parent: number, depth: number): void {
    for (const layer of sources("layers", list)) at(placeOf(layer.name), () => read(layer, parent, depth));
  }

  readAll(layers, -1, 0);
  return plans;
}

/** How an error names a layer. */
export const placeOf = (name: unknown): string => `layer "${typeof name === "string" ? name : ""}"`;
