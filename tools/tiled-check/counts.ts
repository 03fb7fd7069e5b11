// Counts what an exported map holds, without the importer's help.

interface Item {
  type?: string;
  value?: unknown;
}

interface Owner {
  id?: number;
  properties?: Item[];
  layers?: Owner[];
  objects?: Owner[];
  data?: number[];
  chunks?: { data: number[] }[];
}

const COLUMNS = ["layers", "tiles", "objects", "refs", "dangling_refs", "flipped_tiles"];

/** The expected counts by file, from a table with tabs and a heading. */
export function readCounts(table: string): Map<string, object> {
  const [heading = [], ...rows] = table.split(/\r?\n/).flatMap((line) => (line ? [line.split("\t")] : []));
  const countsIn = (row: string[]) => COLUMNS.map((column) => [column, Number(row[heading.indexOf(column)])]);
  return new Map(rows.map((row) => [row[heading.indexOf("file")], Object.fromEntries(countsIn(row))]));
}

const layersIn = ({ layers = [] }: Owner): Owner[] => layers.flatMap((layer) => [layer, ...layersIn(layer)]);

function referencesIn(value: unknown): unknown[] {
  if (typeof value !== "object" || !value) return [];
  const item = value as Item;
  return item.type === "object" ? [item.value].filter(Boolean) : Object.values(value).flatMap(referencesIn);
}

/** The counts of an exported map. */
export function countsOf(map: Owner): object {
  const layers = layersIn(map);
  const objects = layers.flatMap((layer) => layer.objects ?? []);
  const tiles = layers
    .flatMap((layer) => layer.data ?? layer.chunks?.flatMap(({ data }) => data) ?? [])
    .filter(Boolean);
  const references = [map, ...layers, ...objects].flatMap(({ properties }) => referencesIn(properties));
  const ids = new Set<unknown>(objects.map(({ id }) => id));
  return {
    layers: layers.length,
    tiles: tiles.length,
    objects: objects.length,
    refs: references.length,
    dangling_refs: references.filter((id) => !ids.has(id)).length,
    flipped_tiles: tiles.filter((gid) => gid >= 2 ** 28).length,
  };
}
