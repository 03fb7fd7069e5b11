// Defining a component, and changing the fields of one that the level already has.
import { type Component, component, type Fields, type World } from "plinth-ecs";
import { isUsersOwn } from "../catalogue.ts";
import { checkEditable } from "../edit.ts";
import { counted, inDigits } from "../names.ts";
import { convert, holdsSame } from "./convert.ts";
import { about, type FieldDraft, typeOf } from "./drafts.ts";

/** The fields that the drafts stand for. It throws what is wrong with them. */
export function fieldsOf(drafts: readonly FieldDraft[]): Fields {
  const names = drafts.map(({ name }) => name.trim());
  if (names.includes("")) throw new Error("Every field needs a name.");
  const twice = names.find((name, i) => names.indexOf(name) < i);
  if (twice) throw new Error(`Two fields are called "${twice}".`);
  return Object.fromEntries(drafts.map((draft, i) => [names[i], about(names[i], () => typeOf(draft))]));
}

export function newComponent(world: World, name: string, drafts: readonly FieldDraft[]): Component {
  if (!name) throw new Error("The component needs a name.");
  if (!isUsersOwn(name)) throw new Error(`The editor uses the name "${name}" itself.`);
  if (world.types().some((type) => type.name === name)) throw new Error(`There is already a component "${name}".`);
  return component(name, fieldsOf(drafts));
}

/** Whether the drafts are the stored fields as they are. */
export const isUnchanged = (stored: Component, drafts: readonly FieldDraft[]): boolean => {
  const [before, after] = [Object.entries(stored.fields), Object.entries(fieldsOf(drafts))];
  const kept = ([name, type]: (typeof after)[number], i: number) =>
    name === before[i][0] && drafts[i].origin?.name === name && type === drafts[i].origin.type;
  return before.length === after.length && after.every(kept);
};

/** A sentence for each field that would lose values. */
export function lossesOf(world: World, stored: Component, drafts: readonly FieldDraft[]): string[] {
  const holders = world.query(stored).entities();
  if (holders.length === 0) return [];
  return Object.entries(stored.fields).flatMap(([name, from]) => {
    const draft = drafts.find(({ origin }) => origin?.name === name);
    if (!draft) return `"${name}" is removed, with its ${counted(holders.length, "value")}.`;
    const to = typeOf(draft);
    if (holdsSame(from, to)) return [];
    const { get } = world.field(stored, name);
    const lost = holders.filter((e) => !convert(get(e), from, to).exact).length;
    if (lost === 0) return [];
    return `"${name}": ${inDigits(lost)} of ${counted(holders.length, "value")} will be rounded, cut short or reset.`;
  });
}

/** Migrates a stored component to the drafted fields. That clears the undo history, and ends `stored`. */
export function redefine(world: World, stored: Component, drafts: readonly FieldDraft[]): void {
  checkEditable(world);
  const { name, options } = stored;
  const fields = fieldsOf(drafts);
  const carried = drafts.flatMap(({ name, origin }) => (origin ? { ...origin, to: name.trim() } : []));
  const migrate = (old: Record<string, unknown>) =>
    Object.fromEntries(
      carried.map(({ name, type, to }) => [
        to,
        holdsSame(type, fields[to]) ? old[name] : convert(old[name], type, fields[to]).value,
      ]),
    );
  world.migrate(component(name, fields, { ...options, version: options.version + 1, migrate }));
}
