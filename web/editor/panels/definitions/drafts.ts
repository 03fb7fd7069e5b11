// A field as the dialog's form has it, and the type that it stands for.
import { type FieldKind, type FieldType, type Json, t } from "plinth-ecs";
import { formatNumber, isNumber, parseNumber, rangeOf } from "../numbers.ts";
import { equal, parseJson } from "../values.ts";

export type Base = Exclude<FieldKind, "array" | "list">;

export const BASES: Record<Base, string> = {
  f64: "Number",
  i32: "Whole number",
  bool: "Yes or no",
  string: "Text",
  enum: "Choice",
  entity: "Reference",
  json: "JSON",
  f32: "Number (f32)",
  u32: "Whole (u32)",
  i16: "Whole (i16)",
  u16: "Whole (u16)",
  i8: "Whole (i8)",
  u8: "Whole (u8)",
};

/** The parts of a type, as typed. */
export interface TypeDraft {
  base: Base;
  count: "one" | "list" | "array";
  length: string;
  /** The names of a choice, with commas between them. */
  members: string;
  initial: string;
  min: string;
  max: string;
}

export interface FieldDraft extends TypeDraft {
  key: number;
  name: string;
  /** The stored field whose values this one takes over. */
  origin?: { name: string; type: FieldType };
}

let keys = 0;

const baseOf = (type: FieldType): FieldType => (type.element ? baseOf(type.element) : type);

function spellDefault({ kind, defaultValue, element }: FieldType): string {
  if (element || kind === "entity" || !defaultValue) return "";
  if (isNumber(kind)) return formatNumber(defaultValue as number, kind);
  return kind === "json" ? JSON.stringify(defaultValue) : String(defaultValue);
}

function draftOfType(type: FieldType): TypeDraft {
  const base = baseOf(type);
  const { min = "", max = "" } = { ...rangeOf(base), ...rangeOf(type) };
  return {
    base: base.kind as Base,
    count: type.kind === "list" || type.kind === "array" ? type.kind : "one",
    length: `${type.length ?? 2}`,
    members: base.members?.join(", ") ?? "",
    initial: type.defaultValue === type.members?.[0] ? "" : spellDefault(type),
    min: `${min}`,
    max: `${max}`,
  };
}

export const newDraft = (): FieldDraft => ({ ...draftOfType(t.f64), key: keys++, name: "" });

export const draftOf = (name: string, type: FieldType): FieldDraft => ({
  ...draftOfType(type),
  key: keys++,
  name,
  origin: { name, type },
});

/** Runs `read`, and names the part of the form in what it throws. */
export function about<T>(part: string, read: () => T): T {
  try {
    return read();
  } catch (cause) {
    throw new Error(`${part}: ${(cause as Error).message}`, { cause });
  }
}

export const membersOf = ({ members }: TypeDraft): string[] =>
  members.split(",").flatMap((member) => member.trim() || []);

function baseType(draft: TypeDraft): FieldType {
  if (draft.base !== "enum") return t[draft.base];
  const members = membersOf(draft);
  if (members.length === 0) throw new Error("List the choices, with commas between them.");
  if (new Set(members).size < members.length) throw new Error("A choice is listed twice.");
  return t.enum(...members);
}

function parseDefault(type: FieldType, text: string): unknown {
  if (isNumber(type.kind)) return parseNumber(text, type.kind, rangeOf(type));
  if (type.members && !type.members.includes(text)) throw new Error("It is not among the choices.");
  return type.kind === "bool" || type.kind === "json" ? parseJson(text) : text;
}

/** The type that a draft stands for. It throws what is wrong with the draft. */
export function typeOf({ key, name, origin, ...draft }: FieldDraft): FieldType {
  // The form cannot spell every stored type, such as lists of lists, so one that is left alone is kept whole.
  if (origin && equal(draft, draftOfType(origin.type))) return origin.type;

  const base = baseType(draft);
  const bound = (part: string, text: string) =>
    isNumber(base.kind) && text.trim() ? about(part, () => parseNumber(text, base.kind)) : undefined;
  const [min, max] = [bound("Min", draft.min), bound("Max", draft.max)];
  if (min !== undefined && max !== undefined && min > max) throw new Error("Min is above max.");

  let type = base;
  if (draft.count === "list") type = t.list(base);
  if (draft.count === "array") {
    const length = about("Length", () => parseNumber(draft.length, "u32", { min: 1 }));
    type = t.array(base, length);
  }
  const hints = Object.entries({ ...Object(origin?.type.hints), min, max }).filter(([, hint]) => hint !== undefined);
  if (hints.length > 0) type = type.meta(Object.fromEntries(hints) as Json);
  if (type.element || base.kind === "entity") return type;
  if (draft.initial) return type.default(about("Default", () => parseDefault(type, draft.initial)));
  // Zero may lie outside the range.
  return isNumber(base.kind) ? type.default(Math.min(Math.max(0, min ?? 0), max ?? Infinity)) : type;
}
