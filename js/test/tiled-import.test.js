import assert from "node:assert/strict";
import { test } from "node:test";
import { deflateSync, gzipSync } from "node:zlib";
import { createWorld, PlinthError } from "plinth-ecs";
import {
  exportTiled,
  importTiled,
  Label,
  Layer,
  Picture,
  Placement,
  Properties,
  Shape,
  Text,
  TiledMap,
  Tileset,
  Visibility,
} from "plinth-ecs/tiled";
import { lists, seeded } from "./support.js";
import { FILES, objectLayer, opened, RICH, refusesMap, tileLayer, tilesOf, tmj, tmx } from "./tiled-support.js";

const GIDS = [1, 0, 2147483649, 4026531842];
const BYTES = Buffer.from(Uint32Array.from(GIDS).buffer);
const packed = (bytes, compression) =>
  tmx(tileLayer(`\n ${bytes.toString("base64")}\n`, `encoding="base64" compression="${compression}"`));

/** A zstd frame with this header and one block: raw, or else `repeat` times its one byte. */
function zstd(header, content, repeat) {
  const block = Buffer.alloc(3);
  block.writeUIntLE(repeat ? (repeat << 3) | 3 : (content.length << 3) | 1, 0, 3);
  return Buffer.from([0x28, 0xb5, 0x2f, 0xfd, ...header, ...block, ...content]);
}

test("every encoding gives the same gids, flags included", async () => {
  const layer = { type: "tilelayer", name: "ground", width: 2, height: 2 };
  const xml = (tiles) => tmx(tileLayer(tiles)).replace(' encoding="csv"', "");
  for (const text of [
    tmx(tileLayer(`\r\n${GIDS.join(",\r\n")}\r\n`)),
    xml('\n <tile gid="1"/><tile/><tile gid="2147483649" /><tile gid="4026531842"/>'),
    xml(`<tile gid="1"/><!-- <data><tile gid="9"/> --><tile></tile><tile gid='2147483649'/><tile gid="4026531842"/>`),
    packed(BYTES, ""),
    packed(gzipSync(BYTES), "gzip"),
    packed(deflateSync(BYTES), "zlib"),
    packed(zstd([0x20, 16], BYTES), "zstd"),
    packed(zstd([0, 0], BYTES), "zstd"),
    `\uFEFF${tmj({ layers: [{ ...layer, data: GIDS }] })}`,
    tmj({ layers: [{ ...layer, encoding: "base64", data: BYTES.toString("base64") }] }),
  ]) {
    const { world, named } = await opened(text);
    assert.deepEqual(tilesOf(world, named("ground")), { "0,0": 1, "0,1": GIDS[2], "1,1": GIDS[3] }, text);
    assert.deepEqual(exportTiled(world).layers[0].data, GIDS);
  }
});

test("chunks of any size and place land on the grid, and come back", async () => {
  for (let seed = 0; seed < 20; seed++) {
    const { below } = seeded(seed);
    const [width, height] = [1 + below(50), 1 + below(50)];
    const model = {};
    const chunks = [-2, -1, 0, 1].map((column) => {
      const [x, y] = [column * width, below(200) - 100];
      const data = Array.from({ length: width * height }, () => below(3));
      for (const [i, gid] of data.entries()) if (gid) model[`${x + (i % width)},${y + Math.floor(i / width)}`] = gid;
      return { x, y, width, height, data };
    });
    const first = await opened(tmj({ infinite: true, layers: [{ type: "tilelayer", name: "ground", chunks }] }));
    const second = await opened(JSON.stringify(exportTiled(first.world)));
    for (const { world, named } of [first, second]) assert.deepEqual(tilesOf(world, named("ground")), model);
  }
});

test("layers of all kinds keep their order and their own values", async () => {
  const { world, map, named } = await opened(RICH, FILES);
  lists(world.childrenOf(null), [map]);
  lists(world.childrenOf(map), [named("ground"), named("near")]);
  lists(world.childrenOf(named("near")), [named("sky"), named("things")]);
  assert.equal(world.get(map, TiledMap).background, "#ff102030");
  const { kind, offsetX, opacity, tint } = world.get(named("near"), Layer);
  assert.deepEqual([kind, offsetX, opacity, tint], ["group", 4, 0.5, "#80ff0000"]);
  assert.deepEqual(world.get(named("near"), Visibility), { visible: false, locked: false });
  assert.deepEqual(world.get(named("sky"), Visibility), { visible: true, locked: true });
  assert.deepEqual(world.get(named("sky"), Picture), {
    image: "sky.png",
    transparent: "",
    repeatX: true,
    repeatY: false,
  });
});

test("every orientation keeps its objects' places as Tiled has them", async () => {
  for (const orientation of ["orthogonal", "isometric", "staggered", "hexagonal", "oblique"]) {
    const object = '<object id="1" name="a" gid="1" x="3" y="40" width="8" height="9" rotation="30"/>';
    const { world, named } = await opened(
      tmx(objectLayer(object), { orientation, staggeraxis: "x", hexsidelength: 6 }),
    );
    assert.deepEqual(world.get(named("a"), Placement), { x: 3, y: 40, width: 8, height: 9, rotation: 30 });
    const out = exportTiled(world);
    assert.deepEqual([out.orientation, out.staggeraxis, out.hexsidelength], [orientation, "x", 6]);
  }
});

test("objects have their shapes, and a class by either name", async () => {
  const { world, named } = await opened(RICH, FILES);
  const kinds = world.childrenOf(named("things")).map((e) => world.get(e, Shape).kind);
  lists(kinds, ["rectangle", "ellipse", "point", "polygon", "polyline", "text", "tile", "rectangle", "tile"]);
  lists(world.get(named("pond"), Shape).points, [0, 0, 4, -1.5, 2, 3]);
  assert.equal(world.get(named("lever"), Label).class, "Switch");
  assert.equal(world.get(named("gate"), Label).class, "Door");
  const { text, bold, align, size } = world.get(named("sign"), Text);
  assert.deepEqual([text, bold, align, size], ["Hi", true, "right", 16]);
  assert.equal(world.get(named("pine"), Shape).gid, 2147483656);
  assert.deepEqual(world.get(named("pine"), Placement), { x: 8, y: 9, width: 10, height: 20, rotation: 0 });
});

test("tilesets have paths relative to the map, and a collection has gaps", async () => {
  const { world, named, images, missing } = await opened(RICH, FILES);
  const { source, image, transparent, offsetY, objectAlignment } = world.get(named("props"), Tileset);
  lists(
    [source, image, transparent, offsetY, objectAlignment],
    ["sets/props.tsx", "art/props.png", "#ff00ff", -2, "top"],
  );
  assert.deepEqual(world.get(named("trees"), Tileset).tiles, [
    { id: 0, image: "oak.png", x: 0, y: 0, width: 32, height: 48 },
    { id: 7, image: "pine.png", x: 4, y: 2, width: 10, height: 20 },
  ]);
  lists(images, ["oak.png", "pine.png", "art/props.png", "sky.png"]);
  assert.deepEqual(
    missing,
    ["oak.png", "pine.png", "sky.png"].map((path) => ({ kind: "image", path })),
  );
});

test("references are entities at any depth, and 0 is none", async () => {
  const { world, named } = await opened(RICH, FILES);
  const gate = named("gate");
  assert.deepEqual(world.get(named("lever"), Properties), {
    values: [
      { name: "opens", type: "object", target: 0 },
      { name: "none", type: "object", target: 1 },
      { name: "glow", type: "color", value: "#80112233" },
      { name: "note", type: "string", value: "two\nlines & more" },
      { name: "wiring", type: "class", propertytype: "Wire", value: { to: { $object: { target: 2 } }, live: true } },
      {
        name: "route",
        type: "list",
        value: [
          { type: "object", target: 3 },
          { type: "float", value: 0.5 },
        ],
      },
    ],
    targets: [[gate], [null], [gate], [gate]],
  });
});

test("a template's gid and paths become the map's", async () => {
  const { world, named } = await opened(RICH, FILES);
  assert.equal(world.get(named("chest"), Shape).gid, 216);
  assert.deepEqual(world.get(named("chest"), Placement), { x: 10, y: 20, width: 20, height: 30, rotation: 5 });
  assert.equal(world.get(named("chest"), Properties).values[1].value, "kit/open.ogg");
});

test("a tileset that only a template names is added after every gid in use", async () => {
  const instance = objectLayer('<object id="1" template="kit/chest.tx"/>');
  const { world, named } = await opened(
    tmx(`<tileset firstgid="1" source="gone.tsx"/>${tileLayer("0,0,0,99")}${instance}`),
    FILES,
  );
  assert.equal(world.get(named("props"), Tileset).firstGid, 100);
  assert.equal(world.get(named("chest"), Shape).gid, 146);
});

test("missing files are reported once, and their references are written back", async () => {
  const objects = '<object id="1" template="a/../b.tx" x="1" y="2" rotation="0"/><object id="2" template="b.tx"/>';
  const text = tmx(`<tileset firstgid="5" source="sets\\gone.tsx"/>${tileLayer("5,6,7,8")}${objectLayer(objects)}`);
  const world = await createWorld();
  const { missing } = await importTiled(world, text, { readFile: () => Promise.reject(new Error("no such file")) });
  assert.deepEqual(missing, [
    { kind: "template", path: "b.tx" },
    { kind: "tileset", path: "sets/gone.tsx" },
  ]);
  const { tilesets, layers } = exportTiled(world);
  assert.deepEqual(tilesets, [{ firstgid: 5, source: "sets/gone.tsx" }]);
  assert.deepEqual(layers[0].data, [5, 6, 7, 8]);
  assert.deepEqual(layers[1].objects, [
    { id: 1, template: "b.tx", x: 1, y: 2, rotation: 0 },
    { id: 2, template: "b.tx", x: 0, y: 0 },
  ]);
});

test("the JSON of early versions is read", async () => {
  const tileset = {
    firstgid: 1,
    name: "old",
    tilewidth: 8,
    tileheight: 8,
    image: "a.png",
    imagewidth: 32,
    imageheight: 16,
  };
  const text = tmj({ properties: { lives: 3 }, propertytypes: { lives: "int" }, tilesets: [tileset] });
  const { world, map, named } = await opened(text);
  assert.deepEqual(world.get(map, Properties).values, [{ name: "lives", type: "int", value: 3 }]);
  const { columns, tileCount } = world.get(named("old"), Tileset);
  lists([columns, tileCount], [4, 8]);
});

test("an import reports its progress, and is one step", async () => {
  const world = await createWorld();
  const heard = [];
  await importTiled(world, RICH, { onProgress: (fraction) => heard.push(fraction) });
  lists(heard, heard.toSorted());
  lists([heard[0], heard.at(-1)], [0, 1]);
  world.undo();
  assert.equal(world.size, 0);
});

test("a broken file names its cause and changes nothing", async () => {
  const object = (fields) => tmj({ layers: [{ type: "objectgroup", name: "l", objects: [{ id: 4, ...fields }] }] });
  for (const [text, message] of [
    ["", /empty/],
    [Buffer.from("{}"), /must be text/],
    ["PK", /neither XML nor/],
    ["{}", /orientation is missing/],
    ['{"type":"tileset"}', /type must be "map"/],
    [tmj({}).slice(0, -1), /not valid JSON/],
    [RICH.slice(0, -3), /not well-formed XML/],
    ["<tileset/>", /expected a <map>/],
    [tmx("", { orientation: "round" }), /orientation must be one of/],
    [tmx("", { width: "2,5" }), /width must be a number/],
    [tmx("", { width: -1 }), /width must be a whole number/],
    [tmx('<object id="1"/>'), /<object> cannot be in <map>/],
    [tmx(tileLayer("1,2,3")), /layer "ground": the data has 3 tiles, but its declared size is 4/],
    [tmx(tileLayer("1,2,3,4,5")), /has 5 tiles/],
    [tmx(tileLayer("1,2 3,4,5")), /unexpected "3"/],
    [tmx(tileLayer("1,,3,4")), /unexpected ","/],
    [tmx(tileLayer("1,2,3,4294967296")), /a gid must be/],
    [tmx(tileLayer("!", 'encoding="base64"')), /not base64/],
    [packed(BYTES, "lzma"), /compression must be/],
    [packed(gzipSync(BYTES).subarray(0, -3), "gzip"), /gzip data is damaged/],
    [packed(deflateSync(BYTES).fill(0, deflateSync(BYTES).length - 1), "zlib"), /zlib data is damaged/],
    [packed(zstd([0x20, 16], BYTES).subarray(0, -1), "zstd"), /zstd data is damaged/],
    [object({ x: "1" }), /layer "l": object 4: x must be a number/],
    [object({ properties: [{ name: "n", type: "int", value: "3" }] }), /property "n": value must be a number/],
    [object({ properties: [{ name: "n", type: "Object ", value: 3 }] }), /type must be "object"/],
    [object({ name: "\ud800" }), /name must be a string of well-formed/],
    [tmj({ layers: [{ type: "mist" }] }), /type must be one of/],
    [`<!DOCTYPE map [<!ENTITY a "b">]><map orientation="&a;"/>`, /undefined entity/],
  ]) {
    await refusesMap(text, message);
  }
  await refusesMap(RICH, /^sets\/props.tsx: not well-formed/, { files: { ...FILES, "sets/props.tsx": "<tileset" } });
});

test("a layer that unpacks past its declared size is refused", async () => {
  const large = Buffer.alloc(1 << 22);
  for (const text of [
    packed(gzipSync(large), "gzip"),
    packed(deflateSync(Buffer.alloc(17)), "zlib"),
    packed(zstd([0xa0, 0, 0, 0, 0x70], [0], 1000), "zstd"),
    packed(zstd([0, 0], [0], 1000), "zstd"),
  ]) {
    await refusesMap(text, /layer "ground": the data unpacks past its declared size of 4 tiles/);
  }
});

test("what is past a limit is refused", async () => {
  const code = "limit";
  await refusesMap(packed(zstd([0, 0xa0], BYTES), "zstd"), /window/, { code });
  await refusesMap(tmj({ layers: [{ type: "tilelayer", width: 1e5, height: 1e5, data: [] }] }), /cells/, { code });
  await refusesMap(tmx("<group>".repeat(5000) + "</group>".repeat(5000)), /nest/, { code });
  const nested = (open, close) => tmj({ layers: 0 }).replace(":0}", `:${open.repeat(5000)}[]${close.repeat(5000)}}`);
  await refusesMap(nested('[{"type":"group","layers":', "}]"), /nest/, { code });
  await refusesMap(nested("[", "]").replace("layers", "extra"), /nest/, { code });
});

test("a damaged map is refused cleanly, or else survives a round trip", async () => {
  const json = JSON.stringify(exportTiled((await opened(RICH, FILES)).world));
  const values = ["null", "-1", "1e99", "0.5", '""', '"x"', "[]", "{}", "[null]", "true", '"__proto__"', '"0"', '"7"'];
  const readFile = (path) => FILES[path];
  let accepted = 0;
  for (let seed = 0; seed < 600; seed++) {
    const { pick } = seeded(seed);
    const original = pick([RICH, json]);
    const { 0: token, index } = pick([...original.matchAll(/"[^"]*"|-?[\d.]+|true|false|<[^<>]*\/>|\[[^[\]]*\]/g)]);
    const text = original.slice(0, index) + pick(["", token + token, ...values]) + original.slice(index + token.length);
    const [world, again] = [await createWorld(), await createWorld()];
    const error = await importTiled(world, text, { readFile }).then(
      () => undefined,
      (thrown) => thrown,
    );
    if (error) {
      assert.ok(error instanceof PlinthError, `seed ${seed}: ${error.stack}`);
      assert.equal(world.size, 0);
    } else {
      accepted++;
      await importTiled(again, JSON.stringify(exportTiled(world)), { readFile });
      assert.deepEqual(exportTiled(again), exportTiled(world), `seed ${seed}`);
    }
    world.dispose();
    again.dispose();
  }
  assert.ok(accepted > 100 && accepted < 500, `${accepted} were accepted`);
});
