// A world as plain data.
import { Parent, Transient } from "plinth-ecs";
import { components, relations } from "./types.js";
import { defaultsOf, hasReferences, mapEntities, same } from "./values.js";

const NONE = [];
const referring = [...components, ...relations].filter((type) => type !== Parent && hasReferences(type));
const tableOf = (types, make) => new Map(types.map((type) => [type, make(type)]));

let clock = 0;

/** A number that is greater than all before it. */
export const tick = () => ++clock;

/** Whether two cells, either of which may be absent, hold the same. */
export const sameCell = (a, b) => a === b || (!!a && !!b && a.enabled === b.enabled && same(a.value, b.value));

/** Values, cells and the lists in maps are never changed in place, so a clone can share them. */
export class State {
  alive = new Set();
  /** For each component, its entities in row order, and each one's `{ value, enabled, stamp }`. */
  rows = tableOf(components, () => []);
  cells = tableOf(components, () => new Map());
  /** By parent, with `null` for the roots. */
  children = new Map();
  /** For each relation, each entity's `{ to, value }`s and its sources. A symmetric edge is here in both directions. */
  outgoing = tableOf(relations, () => new Map());
  incoming = tableOf(relations, () => new Map());
  /** Two states with one number have the same entities, tree and edges. */
  graph = 0;
  /** When each entity last lost each component, and the cell that it lost by a despawn. A clone starts without. */
  removed = tableOf(components, () => new Map());

  clone() {
    return new State().copyFrom(this);
  }

  copyFrom(other) {
    this.rows = tableOf(components, (type) => [...other.rows.get(type)]);
    this.cells = tableOf(components, (type) => new Map(other.cells.get(type)));
    return this.copyGraph(other);
  }

  copyGraph(other) {
    this.alive = new Set(other.alive);
    this.children = new Map(other.children);
    this.outgoing = tableOf(relations, (type) => new Map(other.outgoing.get(type)));
    this.incoming = tableOf(relations, (type) => new Map(other.incoming.get(type)));
    this.graph = other.graph;
    return this;
  }

  /** Takes on another state, as writes to whatever differs. */
  become(other) {
    const earlier = this.cells;
    this.copyFrom(other);
    for (const [type, cells] of this.cells) {
      for (const [e, cell] of earlier.get(type)) if (!cells.has(e)) this.#noteRemoval(e, type, cell);
      for (const [e, removal] of this.removed.get(type)) if (this.alive.has(e)) removal.buried = undefined;
      for (const [e, cell] of cells) {
        const was = earlier.get(type).get(e);
        if (was !== cell) cells.set(e, sameCell(was, cell) ? was : { ...cell, stamp: tick() });
      }
    }
  }

  cell = (e, type) => this.cells.get(type).get(e);
  has = (e, type) => this.cells.get(type).has(e);
  get = (e, type) => this.cell(e, type)?.value;

  /** Writes some fields. An entity that lacks the component gets it, with defaults for the others. */
  write(e, type, fields, enabled) {
    const was = this.cell(e, type);
    if (!was) this.rows.get(type).push(e);
    const value = { ...(was?.value ?? defaultsOf(type)), ...fields };
    this.cells.get(type).set(e, { value, enabled: enabled ?? was?.enabled ?? true, stamp: tick() });
  }

  remove(e, type) {
    const [rows, cell] = [this.rows.get(type), this.cell(e, type)];
    if (!cell) return false;
    rows[rows.indexOf(e)] = rows.at(-1);
    rows.pop();
    this.cells.get(type).delete(e);
    this.#noteRemoval(e, type, cell);
    return true;
  }

  #noteRemoval(e, type, cell) {
    this.removed.get(type).set(e, { stamp: tick(), buried: this.alive.has(e) ? undefined : cell });
  }

  spawn(e) {
    this.alive.add(e);
    this.graph = tick();
  }

  /** These entities and all that a despawn takes with them. */
  withDependents(entities) {
    const all = new Set(entities);
    const cascading = relations.filter((type) => type.options.cascade);
    for (const e of all) {
      for (const other of [...this.childrenOf(e), ...cascading.flatMap((type) => this.sources(e, type))])
        all.add(other);
    }
    return all;
  }

  /** Removes a set of entities, and every mention of them. */
  erase(gone) {
    if (gone.size === 0) return;
    for (const e of gone) {
      this.alive.delete(e);
      for (const type of components) this.remove(e, type);
      this.children.delete(e);
      for (const type of relations) {
        for (const to of this.targets(e, type)) this.unrelate(e, type, to);
        for (const from of this.sources(e, type)) this.unrelate(from, type, e);
      }
    }
    for (const [parent, list] of this.children)
      this.children.set(
        parent,
        keep(list, (e) => !gone.has(e)),
      );
    for (const type of referring) {
      const cleared = (value) => mapEntities(type, value, (e) => (gone.has(e) ? null : e));
      for (const [e, { value }] of this.cells.get(type) ?? NONE) {
        if (cleared(value) !== value) this.write(e, type, cleared(value));
      }
      for (const [e, edges] of this.outgoing.get(type) ?? NONE) {
        for (const { to, value } of edges) if (cleared(value) !== value) this.relate(e, type, to, cleared(value));
      }
    }
    this.graph = tick();
  }

  /** `undefined` for an entity with no place in the tree. */
  parentOf = (e) => this.get(e, Parent)?.entity;
  childrenOf = (parent) => this.children.get(parent) ?? NONE;
  isWithin = (e, root) => !!e && (e === root || this.isWithin(this.parentOf(e), root));

  /** Gives an entity a place, which is the last if `index` is left out; or none, for the parent `undefined`. */
  place(e, parent, index) {
    const earlier = this.parentOf(e);
    const earlierIndex = this.childrenOf(earlier).indexOf(e);
    if (earlierIndex >= 0) this.children.set(earlier, this.childrenOf(earlier).toSpliced(earlierIndex, 1));
    this.graph = tick();
    if (parent === undefined) return this.remove(e, Parent);
    const at = index ?? this.childrenOf(parent).length;
    this.children.set(parent, this.childrenOf(parent).toSpliced(at, 0, e));
    if (parent !== earlier || at !== earlierIndex) this.write(e, Parent, { entity: parent });
  }

  edges = (from, type) => this.outgoing.get(type).get(from) ?? NONE;
  edge = (from, type, to) => this.edges(from, type).find((edge) => edge.to === to);
  targets = (from, type) => this.edges(from, type).map((edge) => edge.to);
  sources = (to, type) => this.incoming.get(type).get(to) ?? NONE;

  relate(a, type, b, value) {
    const ends = directions(a, type, b);
    if (!this.edge(a, type, b) && (type.options.exclusive || type.options.tree)) {
      for (const [from] of ends) for (const to of this.targets(from, type)) this.unrelate(from, type, to);
    }
    for (const [from, to] of ends) {
      const edges = this.edges(from, type);
      const at = edges.findIndex((edge) => edge.to === to);
      this.outgoing.get(type).set(from, edges.toSpliced(at < 0 ? edges.length : at, 1, { to, value }));
      if (at < 0) this.incoming.get(type).set(to, [...this.sources(to, type), from]);
    }
    this.graph = tick();
  }

  unrelate(a, type, b) {
    for (const [from, to] of directions(a, type, b)) {
      setList(
        this.outgoing.get(type),
        from,
        keep(this.edges(from, type), (edge) => edge.to !== to),
      );
      setList(
        this.incoming.get(type),
        to,
        keep(this.sources(to, type), (e) => e !== from),
      );
    }
    this.graph = tick();
  }

  /** For each entity, the set of those that name it in a field or have an edge to it. */
  referrers() {
    const all = new Map([...this.alive].map((e) => [e, new Set()]));
    const noting = (from) => (to) => all.get(to).add(from) && to;
    for (const type of referring) {
      for (const [e, { value }] of this.cells.get(type) ?? NONE) mapEntities(type, value, noting(e));
    }
    for (const [type, outgoing] of this.outgoing) {
      for (const [e, edges] of outgoing) {
        for (const { to, value } of edges) [noting(e)(to), mapEntities(type, value, noting(e))];
      }
    }
    return all;
  }

  /** The entities that have `Transient`, and their descendants. */
  transients() {
    const all = new Set(this.rows.get(Transient));
    for (const e of all) for (const child of this.childrenOf(e)) all.add(child);
    return all;
  }

  /** What a save holds. */
  document() {
    const document = this.clone();
    document.erase(this.transients());
    for (const type of components.filter(({ options }) => options.save === false)) {
      for (const e of this.rows.get(type)) document.remove(e, type);
    }
    return document;
  }

  /** Whether nothing tells the entities, tree and edges of two states apart. */
  hasGraphOf(other) {
    const links = (state, e) => [
      state.childrenOf(e),
      relations.map((type) => [state.edges(e, type), state.sources(e, type)]),
    ];
    const agree = (e) => (!e || other.alive.has(e)) && same(links(this, e), links(other, e));
    return this.graph === other.graph || (this.alive.size === other.alive.size && [null, ...this.alive].every(agree));
  }

  /** The entities whose cells of a component are not one object in both states. */
  rewritten(other, type) {
    const [mine, theirs] = [this.cells.get(type), other.cells.get(type)];
    const gained = other.rows.get(type).filter((e) => !mine.has(e));
    return [...this.rows.get(type).filter((e) => mine.get(e) !== theirs.get(e)), ...gained];
  }

  /** The entities whose cells of a component differ between the states. */
  differing(other, type) {
    return this.rewritten(other, type).filter((e) => !sameCell(this.cell(e, type), other.cell(e, type)));
  }
}

const keep = (list, test) => (list.every(test) ? list : list.filter(test));
const setList = (map, key, list) => (list.length > 0 ? map.set(key, list) : map.delete(key));

function directions(a, type, b) {
  const forward = [a, b];
  return type.options.symmetric && a !== b ? [forward, [b, a]] : [forward];
}
