// Turns Tiled's XML into the shape of its JSON, so that one reader serves both.
import { at, broken, type Source, text, unexpected, within } from "./check.ts";
import { ObjectMember } from "./properties.ts";
import { Csv } from "./tile-data.ts";
import type { XmlElement } from "./xml.ts";

const words = (list: string) => new Set(list.split(/\s+/));
const NUMBERS = words(`id gid x y width height rotation opacity offsetx offsety parallaxx parallaxy tilewidth tileheight
  hexsidelength parallaxoriginx parallaxoriginy nextlayerid nextobjectid compressionlevel skewx skewy firstgid spacing
  margin tilecount columns probability tile tileid duration pixelsize`);
const FLAGS = words(`visible locked infinite repeatx repeaty wrap bold italic underline strikeout kerning hflip vflip
  dflip rotate preferuntransformed`);
const DECIMAL = /^\s*[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?\s*$/i;

function toNumber(name: string, value: string): number {
  if (DECIMAL.test(value)) return Number(value);
  throw unexpected(name, "a number", value);
}

function toFlag(name: string, value: string): boolean {
  if (value === "1" || value === "true") return true;
  if (value === "0" || value === "false") return false;
  throw unexpected(name, "1, 0, true or false", value);
}

/** What a child element adds to its parent's object. */
type Rule = (child: XmlElement, parent: Source) => void;

function push(parent: Source, key: string, item: unknown): void {
  const list = parent[key];
  if (Array.isArray(list)) list.push(item);
  else parent[key] = [item];
}

/** The child is one of a list. */
const listed =
  (key: string): Rule =>
  (child, parent) =>
    push(parent, key, convert(child));

/** The child is a field, under its own name. */
const field =
  (read: (child: XmlElement) => unknown = convert): Rule =>
  (child, parent) => {
    if (child.name in parent) throw broken(`<${child.name}> is there twice`);
    parent[child.name] = read(child);
  };

/** The child only wraps others, which are its parent's. */
const wrapper: Rule = (child, parent) => addChildren(child, parent);

const layer =
  (type: string): Rule =>
  (child, parent) => {
    const value = at(`layer "${child.attributes.name ?? ""}"`, () => convert(child));
    value.type = type;
    // Image layers once had their offset in x and y.
    if (type === "imagelayer" && value.offsetx === undefined && (value.x || value.y)) {
      Object.assign(value, { offsetx: value.x ?? 0, offsety: value.y ?? 0, x: 0, y: 0 });
    }
    push(parent, "layers", value);
  };

const object: Rule = (child, parent) => {
  try {
    push(parent, "objects", convert(child));
  } catch (error) {
    throw within(`object ${child.attributes.id ?? ""}`, error);
  }
};

const image: Rule = ({ attributes: { source = "", format = "png", trans, width, height }, children }, parent) => {
  const data = children.find(({ name }) => name === "data");
  parent.image = data ? `data:image/${format};base64,${data.text.replace(/\s/g, "")}` : source;
  if (trans) parent.transparentcolor = trans.replace(/^#?/, "#");
  if (width) parent.imagewidth = toNumber("width", width);
  if (height) parent.imageheight = toNumber("height", height);
};

const data: Rule = (child, parent) => {
  if ("data" in parent || "chunks" in parent) throw broken("<data> is there twice");
  const { encoding, compression } = child.attributes;
  const cells = ({ text, gids = [], children }: XmlElement) => {
    if (encoding === "csv") return new Csv(text);
    if (encoding) return text;
    if (text.trim()) throw broken("<data> has text but no encoding");
    const tiles = children.filter(({ name }) => name === "tile");
    return gids.concat(tiles.map(({ attributes }) => toNumber("gid", attributes.gid ?? "0")));
  };
  const chunks = child.children.filter(({ name }) => name === "chunk");
  Object.assign(parent, { encoding, compression });
  if (chunks.length > 0) parent.chunks = chunks.map((chunk) => ({ ...attributesOf(chunk), data: cells(chunk) }));
  else parent.data = cells(child);
};

const points = field(({ attributes: { points = "" } }) =>
  (points.match(/\S+/g) ?? []).map((pair) => {
    const [x, y, more] = pair.split(",");
    if (y === undefined || more !== undefined) throw unexpected("a point", "x,y", pair);
    return { x: toNumber("x", x), y: toNumber("y", y) };
  }),
);

const tile: Rule = (child, parent) => {
  const value = convert(child);
  const corners = child.attributes.terrain?.split(",");
  if (corners) value.terrain = corners.map((corner) => (corner ? toNumber("terrain", corner) : -1));
  push(parent, "tiles", value);
};

const wangTile: Rule = (child, parent) => {
  const { wangid = "" } = child.attributes;
  // Before Tiled 1.5 it was a hexadecimal number, with the first colour in the last digit.
  const colors = /^0x[\da-f]{1,8}$/i.test(wangid)
    ? Array.from({ length: 8 }, (_, i) => (Number(wangid) >>> (4 * i)) & 15)
    : wangid.split(",").map((color) => toNumber("wangid", color));
  push(parent, "wangtiles", { ...convert(child), wangid: colors });
};

const named = (parent: XmlElement, name: string) => parent.children.filter((child) => child.name === name);

function property(element: XmlElement): Source {
  const { type = "string", value = element.text, ...rest } = element.attributes;
  const read = (): unknown => {
    if (type === "int" || type === "float" || type === "object") return toNumber("value", value.trim() || "0");
    if (type === "bool") return toFlag("value", value.trim() || "false");
    if (type === "list") return named(element, "item").map(property);
    if (type !== "class") return value;
    const members = named(element, "properties").flatMap((list) => named(list, "property").map(property));
    return Object.fromEntries(
      members.map(({ name, type, value }) => [
        text("a member's name", name),
        type === "object" ? new ObjectMember(value) : value,
      ]),
    );
  };
  return { ...rest, type, value: at(rest.name === undefined ? "item" : `property "${rest.name}"`, read) };
}

const LAYERS = {
  layer: layer("tilelayer"),
  objectgroup: layer("objectgroup"),
  imagelayer: layer("imagelayer"),
  group: layer("group"),
};
const present = field(() => true);

/** The children that each element may have, besides `<properties>`. */
const RULES: Record<string, Record<string, Rule>> = {
  map: { ...LAYERS, tileset: listed("tilesets"), editorsettings: field() },
  editorsettings: { chunksize: field(), export: field() },
  group: LAYERS,
  layer: { data },
  imagelayer: { image },
  objectgroup: { object },
  object: {
    ellipse: present,
    point: present,
    capsule: present,
    polygon: points,
    polyline: points,
    text: field((child) => ({ ...convert(child), text: child.text })),
  },
  template: { tileset: field(), object: field() },
  tileset: {
    image,
    tile,
    tileoffset: field(),
    grid: field(),
    transformations: field(),
    terraintypes: wrapper,
    wangsets: wrapper,
  },
  tile: { image, animation: wrapper, objectgroup: field((child) => ({ ...convert(child), type: "objectgroup" })) },
  animation: { frame: listed("animation") },
  terraintypes: { terrain: listed("terrains") },
  wangsets: { wangset: listed("wangsets") },
  wangset: {
    wangtile: wangTile,
    wangcolor: listed("colors"),
    wangcornercolor: listed("cornercolors"),
    wangedgecolor: listed("edgecolors"),
  },
  properties: { property: (child, parent) => push(parent, "properties", property(child)) },
};

/** The elements without which a map would be wrong, were one kept unread in the wrong place. */
const CONTENT = words("layer objectgroup imagelayer group object tileset data property");

function addChildren({ name, children }: XmlElement, parent: Source): void {
  for (const child of children) {
    const rules = RULES[name];
    if (child.name === "properties") addChildren(child, parent);
    else if (rules && Object.hasOwn(rules, child.name)) rules[child.name](child, parent);
    else if (CONTENT.has(child.name)) throw broken(`<${child.name}> cannot be in <${name}>`);
    else push(parent, "xmlelements", child);
  }
}

function attributesOf({ attributes }: XmlElement): Source {
  const result: Source = {};
  for (const name in attributes) {
    const value = attributes[name];
    result[name] = NUMBERS.has(name) ? toNumber(name, value) : FLAGS.has(name) ? toFlag(name, value) : value;
  }
  return result;
}

/** The object that Tiled's JSON has for an element. Unknown attributes stay as strings, and unknown elements in `xmlelements`. */
export function convert(element: XmlElement): Source {
  const result = attributesOf(element);
  addChildren(element, result);
  return result;
}
