// The JSON form of a scene. It is made from, and read into, a scratch world by ordinary calls, which check it.
import { MAX_ENTITIES } from "../constants.ts";
import { badValue, expected, PlinthError, within } from "../error.ts";
import { go, ok, takeHandles } from "../module/instance.ts";
import { requestHandles } from "../module/request.ts";
import { type Component, type Definition, type Relation, record } from "../schema/definition.ts";
import { listOf } from "../schema/encode.ts";
import type { Entity, Json } from "../schema/field-type.ts";
import { Graph, Parent } from "../world/graph.ts";
import { Link } from "../world/link.ts";
import { mapValues, only, parse, readDefinition, readRecord, spellDefinition, spellRecord } from "./json-values.ts";

const FORMAT = "plinth-scene";
const VERSION = 1;

/** A scene as JSON. docs/scenes.md describes it. */
export type SceneJson = { readonly [key: string]: Json };

type Spelled = { id: Entity; components: Record<string, Json>; disabled?: string[]; children?: Entity[] };

function usingScratch<Result>(made: number, use: (world: Graph) => Result): Result {
  const world = new Graph(new Link(made));
  try {
    return use(world);
  } finally {
    world.dispose();
  }
}

function edgesOf(world: Graph, relation: Relation): Entity[] {
  const { id } = world.link.bind(relation, "relation");
  return takeHandles(go().edges(id));
}

export function toJson(link: Link): SceneJson {
  return usingScratch(go().reload(link.id), (world) => {
    const stored = world.types().filter(({ name }) => name !== Parent.name && name !== "Transient");
    const types = stored.sort((a, b) => (a.name < b.name ? -1 : 1));
    const bySlot: Spelled[] = [];
    for (const id of world.entities()) bySlot[id % MAX_ENTITIES] = { id, components: {} };
    const edges: [string, Json][] = [];
    for (const type of types) {
      if (type.kind === "relation") edges.push([type.name, spellEdges(world, type)]);
      else spellComponent(world, type as Component, bySlot);
    }
    const entities = Object.values(bySlot);
    for (const entity of entities) if (world.childCount(entity.id)) entity.children = world.childrenOf(entity.id);
    return {
      format: FORMAT,
      version: VERSION,
      types: Object.fromEntries(types.map((type) => [type.name, spellDefinition(type)])),
      roots: world.childrenOf(null),
      entities,
      edges: Object.fromEntries(edges),
    };
  });
}

function spellComponent(world: Graph, type: Component, bySlot: Spelled[]): void {
  for (const [e, copy] of world.query(type)) {
    const entity = bySlot[e % MAX_ENTITIES];
    const value = spellRecord(type.shape, copy);
    // Assigning to this one name would set the prototype.
    if (type.name === "__proto__") entity.components = { ...entity.components, [type.name]: value };
    else entity.components[type.name] = value;
    if (!world.isEnabled(e, type)) entity.disabled = [...(entity.disabled ?? []), type.name];
  }
}

function spellEdges(world: Graph, type: Relation): Json {
  const ends = edgesOf(world, type);
  return Array.from({ length: ends.length / 2 }, (_, i) => {
    const [from, to] = [ends[2 * i], ends[2 * i + 1]];
    const value = type.shape.names.length > 0 && {
      value: spellRecord(type.shape, world.getRelation(from, type, to) ?? {}),
    };
    return { from, to, ...value };
  });
}

/** Returns Go's number for a new world. The program's own types stand in for those that the file does not describe. */
export function fromJson(source: string | object, known: readonly Definition[]): number {
  try {
    const parsed = record(typeof source === "string" ? parse(source) : source);
    if (parsed.format !== FORMAT) throw badValue(`it lacks "format": "${FORMAT}", so it is not a Plinth scene`);
    if (parsed.version !== VERSION) {
      throw (parsed.version as number) > VERSION
        ? badValue(`it has format version ${parsed.version}, from a newer Plinth; this one reads version ${VERSION}`)
        : within("version", expected(`${VERSION}`, parsed.version));
    }
    return build(only(parsed, "format", "version", "types", "roots", "entities", "edges"), known);
  } catch (error) {
    // Text that is not JSON is a SyntaxError, and types nested without end are a RangeError.
    if (error instanceof PlinthError && error.code === "busy") throw error;
    throw new PlinthError("bad-scene", `the JSON scene cannot be loaded: ${(error as Error).message}`, {
      cause: error,
    });
  }
}

function build(
  { types = {}, roots = [], entities = [], edges = {} }: Record<string, unknown>,
  known: readonly Definition[],
): number {
  const described = Object.values(mapValues(record(types), readDefinition));
  const byName = new Map([...known, ...described].map((type) => [type.name, type]));
  const named = <Type>(name: unknown, kind: Definition["kind"]) => {
    const type = byName.get(name as string);
    if (type?.kind !== kind) throw badValue(`the ${kind} "${name}" is not among the scene's types`);
    return type as Definition & Type;
  };
  const all = Array.from(listOf(entities), (entity) => only(entity, "id", "components", "disabled", "children"));
  const size = requestHandles(all.map(({ id }) => id as Entity));

  return usingScratch(go().withEntities(size), (world) => {
    const place = (children: unknown, parent: Entity | null) => {
      for (const child of listOf(children) as Entity[]) {
        if (world.has(child, Parent)) throw badValue(`entity ${child} is listed in the tree twice`);
        world.setParent(child, parent);
      }
    };
    for (const type of described) world.link.bind(type, type.kind);
    place(roots, null);
    for (const { id, components = {}, disabled = [], children = [] } of all) {
      const e = id as Entity;
      try {
        const given = record(components);
        for (const name in given) {
          const type = named<Component>(name, "component");
          world.attach(e, type, readRecord(type.shape, given[name]));
        }
        for (const name of listOf(disabled) as string[])
          world.setEnabled(e, named<Component>(name, "component"), false);
        place(children, e);
      } catch (error) {
        throw (error as Error).message.startsWith(`entity ${e}`) ? error : within(`entity ${e}`, error);
      }
    }
    for (const [name, given] of Object.entries(record(edges))) {
      const [type, list] = [named<Relation>(name, "relation"), listOf(given) as unknown[]];
      for (const edge of list) {
        const { from, to, value = {} } = only(edge, "from", "to", "value");
        world.relate(from as Entity, type, to as Entity, readRecord(type.shape, value));
      }
      if (edgesOf(world, type).length < 2 * list.length)
        throw badValue(`${name} has an edge twice, or two that exclude each other`);
    }
    // This marks the types as a file's, for the checks that guard against a renamed field.
    return ok(go().reload(world.link.id));
  });
}
