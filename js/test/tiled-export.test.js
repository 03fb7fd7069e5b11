import assert from "node:assert/strict";
import { test } from "node:test";
import { component, createWorld, loadWorld, Transient, t } from "plinth-ecs";
import {
  Chunk,
  exportTiled,
  importTiled,
  Label,
  Layer,
  Placement,
  Properties,
  Shape,
  TiledMap,
  Tileset,
  Visibility,
} from "plinth-ecs/tiled";
import { lists, refuses } from "./support.js";
import { FILES, objectLayer, opened, RICH, tileLayer, tmx } from "./tiled-support.js";

const objectsOf = (world) => exportTiled(world).layers[1].layers[1].objects;
const valuesOf = ({ properties }) => Object.fromEntries(properties.map(({ name, value }) => [name, value]));

function add(world, parent, ...parts) {
  const e = world.spawn(...parts);
  world.setParent(e, parent);
  return e;
}

const chunk = (x, y, tiles = {}) => Chunk({ x, y, gids: Object.assign(new Uint32Array(1024), tiles) });

test("what is not interpreted is written back, also after a save and load", async () => {
  const { world } = await opened(RICH, FILES);
  const map = exportTiled(world);
  assert.equal(map.author, "me");
  assert.deepEqual(map.editorsettings, { export: { target: "out.tmj", format: "json" } });
  assert.deepEqual(map.xmlelements, [{ name: "weather", attributes: { kind: "rain" }, children: [], text: "" }]);
  assert.equal(map.layers[1].mode, "add");
  assert.deepEqual(map.tilesets[0].wangsets[0].wangtiles, [{ tileid: 0, wangid: [0, 1, 0, 1, 0, 1, 0, 1] }]);
  const animation = [
    { tileid: 0, duration: 100 },
    { tileid: 7, duration: 50 },
  ];
  assert.deepEqual(map.tilesets[0].tiles, [
    { id: 0, type: "Oak", image: "oak.png", imagewidth: 32, imageheight: 48, animation },
    { id: 7, image: "pine.png", imagewidth: 32, imageheight: 40, x: 4, y: 2, width: 10, height: 20 },
  ]);
  const [, , , , , sign, pine, pill] = objectsOf(world);
  assert.deepEqual(sign.text, { text: "Hi", bold: true, underline: true, halign: "right" });
  lists([pine.gid, pill.capsule, pill.opacity], [2147483656, true, 0.5]);
  for (const scene of [world.save(), JSON.stringify(world)]) assert.deepEqual(exportTiled(await loadWorld(scene)), map);
});

test("copies get fresh ids wherever they are, and references follow the entities", async () => {
  const { world, named } = await opened(RICH, FILES);
  const [lever, gate] = world.duplicate([named("lever"), named("gate")]);
  world.setParent(lever, named("things"), 0);
  world.setParent(gate, named("things"), 1);
  const objects = objectsOf(world);
  // The map has a reference to an object 21 that it lacks.
  lists(
    objects.map(({ id }) => id),
    [20, 22, 1, 2, 3, 4, 5, 6, 7, 8, 9],
  );
  const references = ({ opens, none, wiring, route }) => [opens, none, wiring.to, route[0].value];
  lists(references(valuesOf(objects[0])), [22, 0, 22, 22]);
  lists(references(valuesOf(objects[2])), [2, 0, 2, 2]);
  assert.deepEqual(valuesOf(exportTiled(world)), { start: 2, lost: 21 });

  world.duplicate([named("near")]);
  const { layers, nextlayerid, nextobjectid } = exportTiled(world);
  lists([layers[2].id, ...layers[2].layers.map(({ id }) => id), nextlayerid, nextobjectid], [5, 6, 7, 8, 34]);
});

test("transient entities are left out, and a reference to one or to the despawned is none", async () => {
  const { world, named } = await opened(RICH, FILES);
  world.attach(named("gate"), Transient);
  assert.equal(objectsOf(world).length, 8);
  assert.equal(valuesOf(objectsOf(world)[0]).opens, 0);
  world.despawn(named("gate"));
  assert.equal(valuesOf(objectsOf(world)[0]).opens, 0);
  for (const name of ["near", "trees"]) world.attach(named(name), Transient);
  const { layers, tilesets } = exportTiled(world);
  lists([layers.length, tilesets.length], [1, 1]);
});

test("an instance writes only what differs from its template", async () => {
  const { world, named } = await opened(RICH, FILES);
  const chest = named("chest");
  const link = { id: 9, template: "kit/chest.tx", x: 10, y: 20 };
  assert.deepEqual(objectsOf(world)[8], link);
  const [gold, sound] = world.get(chest, Properties).values;
  world.set(chest, Placement, { width: 21, rotation: 0 });
  world.set(chest, Shape, { gid: 2147483648 + 216 });
  world.set(chest, Properties, { values: [{ ...gold, value: 11 }, sound] });
  const changed = { width: 21, height: 30, rotation: 0, gid: 2147483864, properties: [{ ...gold, value: 11 }] };
  assert.deepEqual(objectsOf(world)[8], { ...link, ...changed });
});

test("an instance that Tiled could not make from its template is written in full", async () => {
  for (const [type, fields] of [
    [Label, { name: "" }],
    [Properties, { values: [] }],
    [Shape, { kind: "rectangle" }],
  ]) {
    const { world, named } = await opened(RICH, FILES);
    world.set(named("chest"), type, fields);
    const { template, width, type: className } = objectsOf(world)[8];
    lists([template, width, className], [undefined, 20, "Loot"]);
  }
});

test("chunks may be added, empty or outside a finite map", async () => {
  const { world, map, named } = await opened(tmx(tileLayer("1,0,0,0")));
  for (const part of [chunk(0, 0, { 1: 5, 2: 6 }), chunk(-32, 0, { 31: 7 }), chunk(64, 64)])
    add(world, named("ground"), part);
  assert.deepEqual(exportTiled(world).layers[0].data, [1, 5, 0, 0]);
  world.set(map, TiledMap, { width: 3 });
  assert.deepEqual(exportTiled(world).layers[0].data, [1, 5, 6, 0, 0, 0]);
  world.set(map, TiledMap, { infinite: true });
  const { chunks, startx, width } = exportTiled(world).layers[0];
  assert.deepEqual(
    chunks.map(({ x, data }) => [x, data.filter(Boolean)]),
    [
      [-32, [7]],
      [0, [1, 5, 6]],
    ],
  );
  lists([startx, width], [-32, 64]);
});

test("a map made from nothing is complete", async () => {
  const world = await createWorld();
  const map = world.spawn(TiledMap({ width: 1, height: 1, tileWidth: 8, tileHeight: 8 }), Label);
  const tiles = { tileWidth: 8, tileHeight: 8, columns: 2, tileCount: 6, spacing: 1, margin: 2 };
  world.spawn(Tileset({ firstGid: 1, image: "a.png", ...tiles }), Label({ name: "a" }));
  add(world, map, Label({ name: "ground" }), Visibility, Layer);
  const first = add(world, add(world, map, Layer({ kind: "objects" })), Placement({ x: 1 }), Shape({ kind: "point" }));
  add(world, first, Placement({ x: 2 }), Shape);
  const { tilesets, layers, nextlayerid, nextobjectid } = exportTiled(world);
  lists([tilesets[0].imagewidth, tilesets[0].imageheight, nextlayerid, nextobjectid], [21, 30, 3, 3]);
  const layer = { x: 0, y: 0, visible: true, opacity: 1 };
  const object = { name: "", type: "", visible: true, y: 0, width: 0, height: 0, rotation: 0 };
  const objects = [
    { ...object, id: 1, x: 1, point: true },
    { ...object, id: 2, x: 2 },
  ];
  assert.deepEqual(layers, [
    { ...layer, id: 1, name: "ground", type: "tilelayer", width: 1, height: 1, data: [0] },
    { ...layer, id: 2, name: "", type: "objectgroup", draworder: "topdown", objects },
  ]);
});

test("a program's saved components become class properties", async () => {
  const Guard = component("Guard", { speed: t.f64, watches: t.entity, route: t.list(t.u8), notes: t.json });
  const Selected = component("Selected", {}, { save: false });
  const { world, named } = await opened(RICH, FILES);
  world.attach(named("spot"), Guard, { speed: 1.5, watches: named("gate"), route: [3], notes: { a: 1 } });
  world.attach(named("spot"), Selected);
  world.attach(named("ground"), component("Solid"));
  const value = { speed: 1.5, watches: 2, route: [{ type: "int", value: 3 }], notes: '{"a":1}' };
  assert.deepEqual(objectsOf(world)[2].properties, [{ name: "Guard", type: "class", propertytype: "Guard", value }]);
  assert.deepEqual(valuesOf(exportTiled(world).layers[0]), { Solid: {} });
});

test("each of several maps has its own tilesets, which go with it", async () => {
  const { world, map } = await opened(RICH, FILES);
  const other = await importTiled(world, tmx('<tileset firstgid="1" source="b.tsx"/>'));
  refuses("bad-value", () => exportTiled(world), /2 maps/);
  assert.deepEqual(exportTiled(world, other.map).tilesets, [{ firstgid: 1, source: "b.tsx" }]);
  world.despawnMany([map, other.map]);
  assert.equal(world.size, 0);
  refuses("bad-value", () => exportTiled(world), /no map/);
  refuses("bad-value", () => exportTiled(world, map), /not a map/);
});

test("what Tiled cannot hold is refused, not dropped", async () => {
  const { world, map, named } = await opened(tmx(objectLayer('<object id="1" name="a"/>')));
  world.set(named("a"), Placement, { x: Number.NaN });
  refuses("bad-value", () => exportTiled(world), /layer "things": object 1: x must be a number/);
  world.setParent(named("a"), map);
  refuses("bad-value", () => exportTiled(world), /"a": an object must be under an object layer/);
});
