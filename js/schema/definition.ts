import { CLASS_OPTIONS, CLASSES, NEGATED_OPTIONS, OPTIONS } from "../constants.ts";
import { badValue, callable, expected, whole, within } from "../error.ts";
import type { Binding } from "../world/binding.ts";
import { type FieldType, fieldType } from "./field-type.ts";
import type { Scalar } from "./scalars.ts";

/** A definition's fields, by name. */
export type Fields = Readonly<Record<string, FieldType>>;

/** No fields, as a tag has. */
export type NoFields = Record<never, FieldType>;

/** The whole value, as reading gives it. */
export type Value<F extends Fields> = { readonly [K in keyof F]: F[K]["types"]["value"] };

/** Some of the fields, as writing takes them. */
export type Input<F extends Fields> = keyof F extends never
  ? Record<string, never>
  : { readonly [K in keyof F]?: F[K]["types"]["input"] };

/** What every definition shows. It belongs to no world, and is matched by its name. */
export interface Definition<F extends Fields = Fields, Kind = (typeof CLASSES)[number], Options = object> {
  /** Its name, unique in a world. */
  readonly name: string;
  /** Whether it is a component, an event or a relation. */
  readonly kind: Kind;
  /** Its options, with the defaults filled in. */
  readonly options: Readonly<Options>;
  /** Its fields. */
  readonly fields: F;
  /** @internal */
  readonly shape: Shape;
}

/** A component for `spawn` or `spawnMany` to give. Calling a component makes one. */
export class Part {
  /** Only for inference; absent at run time. */
  declare readonly isPart: true;

  /** @internal */
  constructor(
    /** @internal */ readonly component: Definition,
    /** @internal */ readonly value: unknown,
    /** @internal */ readonly columns: object | undefined,
  ) {}
}

// Taken from a method, whose parameter is compared both ways, so that every component is a `Component`.
type PartMaker<F extends Fields> = {
  /** The part with these values. Fields left out take their defaults. */
  make(value?: Input<F>): Part;
}["make"];

/** How a component is saved and undone, and how its older data is brought up to date. */
export interface ComponentOptions<F extends Fields = Fields> {
  /** `false` keeps it out of files and clips, as for a selection. Alone it makes no step, and leaves the document clean. */
  save?: boolean;
  /** `false` keeps its edits out of history, as for a camera. Undoing a despawn still brings it back. */
  undo?: boolean;
  /** A whole number, 1 at first. Raise it when a field is renamed or retyped, or changes its meaning. */
  version?: number;
  /** Turns a value stored under an earlier version into one of this version. Fields left out take their defaults. */
  // biome-ignore lint/suspicious/noExplicitAny: only the program knows what its earlier versions held.
  migrate?(old: any, fromVersion: number): Input<F>;
}

/** A type of data that entities can have. Call it with a value to make a `Part`. */
export interface Component<F extends Fields = Fields>
  extends Definition<F, "component", { save: boolean; undo: boolean; version: number }>,
    PartMaker<F> {
  /** The part, for `spawnMany`, with one value for each entity in these fields. */
  columns(columns: { readonly [K in keyof F]?: ArrayLike<F[K]["types"]["input"]> }): Part;
}

/** A type of message between systems. */
export interface Event<F extends Fields = Fields> extends Definition<F, "event"> {}

/** The rules of a relation. Each is off unless given. */
export interface RelationOptions {
  /** An edge from `a` to `b` is also one from `b` to `a`. */
  symmetric?: boolean;
  /** An entity has one target at most: a new edge replaces its old one. */
  exclusive?: boolean;
  /** `exclusive`, and an edge that would close a cycle is refused. */
  tree?: boolean;
  /** Despawning a target despawns its sources. */
  cascade?: boolean;
}

/** A type of edge between entities. */
export interface Relation<F extends Fields = Fields> extends Definition<F, "relation", Required<RelationOptions>> {}

/** A definition's fields in order, for the code that converts values. */
export class Shape {
  readonly names: string[];
  readonly types: FieldType[];
  /** The scalars of the fields and their total size, if all are numbers. */
  readonly numbers: Scalar[] | undefined;
  readonly size: number;
  /** While this value lives, so do its hidden classes, and other values take them instead of becoming dictionaries. */
  readonly blank: Record<string, unknown> = {};
  /** Whether a field is named like something that every object inherits, such as `__proto__`. */
  readonly shadows: boolean;
  /** The binding used last, which spares most calls a lookup. */
  recent: Binding | undefined = undefined;
  definition!: Definition;

  constructor(
    readonly kind: Definition["kind"],
    readonly name: string,
    fields: Fields,
    /** The options, as Go has them. */
    readonly bits: number,
    readonly version: number,
    readonly migrate: ComponentOptions["migrate"],
  ) {
    if (typeof name !== "string") throw expected("a name", name);
    this.names = Object.keys(record(fields));
    this.types = this.names.map((field) => {
      try {
        return fieldType(fields[field]);
      } catch (error) {
        throw within(`${name}.${field}`, error);
      }
    });
    this.numbers = this.types.every((type) => type.scalar)
      ? this.types.map((type) => type.scalar as Scalar)
      : undefined;
    this.size = this.types.reduce((sum, type) => sum + type.size, 0);
    this.shadows = this.names.some((field) => field in {});
    this.names.forEach((field, i) => {
      const value = this.types[i].scalar ? 0.5 : null;
      Object.defineProperty(this.blank, field, { value, writable: true, enumerable: true, configurable: true });
    });
  }

  /** An object to which the fields can be assigned. */
  newValue(): Record<string, unknown> {
    return this.shadows ? { ...this.blank } : {};
  }

  indexOf(field: string): number {
    const index = this.names.indexOf(field);
    if (index < 0) throw badValue(`${this.name} has no field "${String(field)}"`);
    return index;
  }
}

/** Whether an object's prototype is null or some realm's Object.prototype. */
export const isPlain = (value: object): boolean =>
  !Object.getPrototypeOf(Object.getPrototypeOf(value) ?? Object.prototype);

/** Returns an object of named values, which an array or a Map is not. */
export function record<T>(value: T): T & Record<string, unknown> {
  if (typeof value !== "object" || !value || Symbol.iterator in value) throw expected("an object of fields", value);
  // An instance that shows no properties keeps its state out of sight, and would pass for all defaults.
  if (!isPlain(value) && Object.keys(value).length === 0) throw expected("a plain object of fields", value);
  return value as T & Record<string, unknown>;
}

/** The options that a kind of definition has, each with its bit. */
const optionsOf = (kind: Definition["kind"]) =>
  OPTIONS.map((name, i) => [name, 1 << i] as const).filter(([, bit]) => CLASS_OPTIONS[CLASSES.indexOf(kind)] & bit);

function bitsOf(kind: Definition["kind"], given: object = {}): number {
  let bits = 0;
  for (const [name, value] of Object.entries(record(given))) {
    const bit = optionsOf(kind).find((option) => option[0] === name)?.[1];
    if (!bit) throw badValue(`a ${kind} has no option "${name}"`);
    if (value !== undefined && typeof value !== "boolean") throw within(name, expected("true or false", value));
    if (value === !(bit & NEGATED_OPTIONS)) bits |= bit;
  }
  return bits;
}

export function define(
  kind: Definition["kind"],
  name: string,
  fields: Fields = {},
  bits = 0,
  version = 1,
  migrate?: ComponentOptions["migrate"],
): Definition {
  const shape = new Shape(kind, name, fields, bits, version, migrate);
  const options = Object.fromEntries(
    optionsOf(kind).map(([option, bit]) => [option, !!((bits ^ NEGATED_OPTIONS) & bit)]),
  );
  const base =
    kind === "component"
      ? Object.assign({ [name]: (value: unknown) => new Part(shape.definition, value, undefined) }[name], {
          columns: (columns: object) => new Part(shape.definition, undefined, record(columns)),
        })
      : { name };
  shape.definition = Object.assign(base, {
    kind,
    options: kind === "component" ? { ...options, version } : options,
    fields: Object.freeze({ ...fields }),
    shape,
  });
  return shape.definition;
}

/** Defines a component. Without fields it is a tag. */
export function component<F extends Fields = NoFields>(
  name: string,
  fields?: F,
  options: NoInfer<ComponentOptions<F>> = {},
): Component<F> {
  if (typeof options !== "object" || !options) throw expected("an object of options", options);
  const { version = 1, migrate, ...switches } = options;
  if (!whole(version, 2 ** 32 - 1)) throw expected("a version of at least 1", version);
  return define(
    "component",
    name,
    fields,
    bitsOf("component", switches),
    version,
    migrate && callable(migrate),
  ) as Component<F>;
}

/** Defines an event. */
export function event<F extends Fields = NoFields>(name: string, fields?: F): Event<F> {
  return define("event", name, fields) as Event<F>;
}

/** Defines a relation. Its fields are the data on each edge. */
export function relation<F extends Fields = NoFields>(
  name: string,
  fields?: F,
  options?: RelationOptions,
): Relation<F> {
  return define("relation", name, fields, bitsOf("relation", options)) as Relation<F>;
}
