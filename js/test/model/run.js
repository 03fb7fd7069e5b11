// A world and its model, and the random choices that actions make among their content.
import assert from "node:assert/strict";
import { Transient } from "plinth-ecs";
import { State } from "./state.js";
import { Local, narrow, writable } from "./types.js";
import { isNumber, mapValues, randomValue } from "./values.js";

export class Run {
  state = new State();
  /** Every handle that the world has given. */
  given = new Set();
  /** Versions that were noted, for `changedSince`. */
  marks = [];
  /** How many loop bodies, steps and listeners the present action is inside. */
  depth = 0;
  #handles = [];
  #accessors = new Map();

  /**
   * `profile` has the `size` that the world tends to, and whether it has `transients`.
   * `act(run, kinds)` does one random action, of one of those kinds if they are given.
   * `grow(place)` may make the module's memory grow.
   */
  constructor(world, { random, profile, act, grow }) {
    Object.assign(this, { world, random, profile, grow, perform: act });
  }

  act = (kinds) => this.perform(this, kinds);

  /** Does up to `most` actions inside the present one. */
  nest(most, kinds) {
    this.depth++;
    for (let n = this.depth > 4 ? 0 : 1 + this.random.below(most); n > 0; n--) this.act(kinds);
    this.depth--;
  }

  born(e) {
    assert.ok(e && !this.given.has(e), `the handle ${e} was given twice`);
    this.given.add(e);
    this.#handles.push(e);
    this.state.spawn(e);
  }

  /** After a load. */
  startAfresh(state) {
    Object.assign(this, { state, given: new Set(state.alive), marks: [] });
    this.#handles = [...state.alive];
  }

  /** A living entity, or `undefined` if there is none. */
  entity = () => {
    for (let i = 0; i < 8; i++) {
      const e = this.random.pick(this.#handles);
      if (this.state.alive.has(e)) return e;
    }
    return this.random.pick([...this.state.alive]);
  };

  /** A handle that is not alive: most often one that was. */
  dead() {
    const e = this.random.pick(this.#handles) ?? 1;
    return this.state.alive.has(e) ? this.random.pick([0, 7, -e, e + 0.5, e + 2 ** 44, Number.NaN]) : e;
  }

  /** An entity that has the component, or `undefined`. */
  owner = (type) => this.random.pick(this.state.rows.get(type));

  component = () => (this.profile.transients && this.random.chance(4) ? Transient : this.random.pick(writable));

  /** The component's usual definition, or sometimes one of fewer fields. */
  definition = (type) => (this.random.chance(20) && narrow.get(type)) || type;

  /** A value for one field. Those of `Local` are tame, so that transforms can be compared. */
  value = (type, name) =>
    type === Local ? (1 + this.random.below(4)) / 2 : randomValue(type.fields[name], this.random, this.entity);

  /** Values for some of a definition's fields. */
  fields(type) {
    const names = Object.keys(type.fields).filter(() => this.random.chance(60));
    return Object.fromEntries(names.map((name) => [name, this.value(type, name)]));
  }

  /** The same values, with lists in either of the forms that calls take. */
  input = (fields) =>
    mapValues(fields, (value) => (ArrayBuffer.isView(value) && this.random.chance(50) ? [...value] : value));

  /** The name of a field, or of one that passes a test. */
  fieldName(type, test = () => true) {
    return this.random.pick(Object.keys(type.fields).filter((name) => test(type.fields[name])));
  }

  numberName = (type) => this.fieldName(type, isNumber);

  /** `world.field`, mostly kept from long ago, so that it outlives growth, undo and loading. */
  accessor(type, name) {
    const key = `${type.name}.${name}`;
    if (!this.#accessors.has(key) || this.random.chance(1)) this.#accessors.set(key, this.world.field(type, name));
    return this.#accessors.get(key);
  }
}
