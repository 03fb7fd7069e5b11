import assert from "node:assert/strict";
import { createWorld, PlinthError } from "plinth-ecs";
import { Chunk, importTiled, Label } from "plinth-ecs/tiled";

/** A TMX map of 2×2 tiles, unless its attributes say otherwise. */
export function tmx(content, attributes = {}) {
  const all = { orientation: "orthogonal", width: 2, height: 2, tilewidth: 16, tileheight: 16, ...attributes };
  const list = Object.entries(all).map(([name, value]) => `${name}="${value}"`);
  return `<?xml version="1.0" encoding="UTF-8"?>\n<map ${list.join(" ")}>${content}</map>`;
}

/** The same as TMJ. */
export const tmj = (fields) =>
  JSON.stringify({
    type: "map",
    orientation: "orthogonal",
    width: 2,
    height: 2,
    tilewidth: 16,
    tileheight: 16,
    ...fields,
  });

export const objectLayer = (objects) => `<objectgroup id="1" name="things">${objects}</objectgroup>`;

export const tileLayer = (data, attributes = 'encoding="csv"') =>
  `<layer id="2" name="ground" width="2" height="2"><data ${attributes}>${data}</data></layer>`;

/** Imports a map into a new world. `files` has the texts of other files by path. */
export async function opened(text, files = {}) {
  const world = await createWorld();
  const result = await importTiled(world, text, { readFile: (path) => files[path], exists: (path) => path in files });
  const named = (name) => world.entities().find((e) => world.get(e, Label)?.name === name);
  return { world, named, ...result };
}

/** The tiles of a layer, by "x,y". */
export function tilesOf(world, layer) {
  const tiles = {};
  for (const { x, y, gids } of world.childrenOf(layer).map((e) => world.get(e, Chunk))) {
    for (const [i, gid] of gids.entries()) if (gid) tiles[`${x + (i % 32)},${y + (i >> 5)}`] = gid;
  }
  return tiles;
}

/** Asserts that an import is refused with such a message, and that the world and its history are as they were. */
export async function refusesMap(text, message, { code = "bad-value", files = {} } = {}) {
  const world = await createWorld();
  world.spawn(Label({ name: "before" }));
  const before = JSON.stringify(world);
  await assert.rejects(importTiled(world, text, { readFile: (path) => files[path] }), (error) => {
    assert.ok(error instanceof PlinthError, error);
    assert.match(error.message, message);
    assert.equal(error.code, code);
    return true;
  });
  assert.equal(JSON.stringify(world), before);
  assert.equal(world.history.canUndo, false);
  world.dispose();
}

export const TILESET = `<tileset name="props" tilewidth="8" tileheight="12" tilecount="64" columns="8" objectalignment="top">
  <tileoffset x="1" y="-2"/><image source="../art/./props.png" trans="ff00ff" width="64" height="96"/></tileset>`;

export const TEMPLATE = `<template><tileset firstgid="1" source="../sets/props.tsx"/>
  <object name="chest" type="Loot" gid="47" width="20" height="30" rotation="5"><properties>
    <property name="gold" type="int" value="10"/><property name="sound" type="file" value="open.ogg"/>
  </properties></object></template>`;

export const FILES = { "sets/props.tsx": TILESET, "kit/chest.tx": TEMPLATE, "art/props.png": "" };

/** A map with some of everything, for `FILES`. */
export const RICH = tmx(
  `<editorsettings><export target="out.tmj" format="json"/></editorsettings>
  <properties><property name="start" type="object" value="2"/><property name="lost" type="object" value="21"/></properties>
  <tileset firstgid="1" name="trees" tilewidth="32" tileheight="48" tilecount="2" columns="0">
    <tile id="0" class="Oak"><image source="oak.png" width="32" height="48"/>
      <animation><frame tileid="0" duration="100"/><frame tileid="7" duration="50"/></animation></tile>
    <tile id="7" x="4" y="2" width="10" height="20"><image source="pine.png" width="32" height="40"/></tile>
    <wangsets><wangset name="paths" type="corner" tile="-1"><wangcolor name="mud" color="#ff0000" tile="-1"/>
      <wangtile tileid="0" wangid="0,1,0,1,0,1,0,1"/></wangset></wangsets>
  </tileset>
  <tileset firstgid="170" source="sets/props.tsx"/>
  ${tileLayer("1,0,2147483649,170")}
  <group id="3" name="near" offsetx="4" opacity="0.5" visible="0" tintcolor="#80ff0000" mode="add">
    <imagelayer id="4" name="sky" repeatx="1" locked="1"><image source="./sky.png"/></imagelayer>
    ${objectLayer(`
      <object id="1" name="lever" class="Switch" x="1.5" y="2" width="3" height="4" rotation="90"><properties>
        <property name="opens" type="object" value="2"/>
        <property name="none" type="object" value="0"/>
        <property name="glow" type="color" value="#80112233"/>
        <property name="note">two\nlines &amp; more</property>
        <property name="wiring" type="class" propertytype="Wire"><properties>
          <property name="to" type="object" value="2"/><property name="live" type="bool" value="true"/>
        </properties></property>
        <property name="route" type="list"><item type="object" value="2"/><item type="float" value="0.5"/></property>
      </properties></object>
      <object id="2" name="gate" type="Door" x="0" y="0" width="5" height="5"><ellipse/></object>
      <object id="3" name="spot" x="1" y="1"><point/></object>
      <object id="4" name="pond" x="1" y="1"><polygon points="0,0 4,-1.5 2,3"/></object>
      <object id="5" name="fence" x="1" y="1"><polyline points="0,0 9,9"/></object>
      <object id="6" name="sign" x="1" y="1" width="40" height="9"><text bold="1" underline="1" halign="right">Hi</text></object>
      <object id="7" name="pine" gid="2147483656" x="8" y="9"/>
      <object id="8" name="pill" x="0" y="0" width="9" height="3" opacity="0.5"><capsule/></object>
      <object id="9" template="kit/chest.tx" x="10" y="20"/>`)}
  </group>
  <weather kind="rain"/>`,
  { nextobjectid: 20, nextlayerid: 5, backgroundcolor: "#ff102030", author: "me" },
);
