import type { Component, StepOptions, World } from "plinth-ecs";
import { useDerived, useWorld } from "plinth-ecs/react";
import { memo, useCallback } from "react";
import { Selected } from "../../level.ts";
import { attempt } from "../../ui.ts";
import { isStructural, isUsersOwn, meaningOf } from "../catalogue.ts";
import { edit } from "../edit.ts";
import { IconButton } from "../Icon.tsx";
import { inDigits } from "../names.ts";
import { shared } from "../values.ts";
import { subjects } from "./subjects.ts";
import { ValueEditor } from "./ValueEditor.tsx";

/** As in "Tile width" for `tileWidth`. */
const inWords = (field: string) =>
  field
    .replace(/(?<=[a-z])[A-Z](?=[a-z])/g, (capital) => ` ${capital.toLowerCase()}`)
    .replace(/(?<=[a-z])[A-Z]/g, " $&");

function summarize(world: World, name: string) {
  // A migration ends the definition that the section was rendered with.
  const type = world.types().find((type) => type.name === name) as Component | undefined;
  const holders = type ? subjects(world, type).entities() : [];
  const values = new Map<string, unknown>();
  for (const field of type && holders.length > 0 ? Object.keys(type.fields) : []) {
    const [decider, ...wanted] = meaningOf(name, field).when ?? [];
    if (decider && !wanted.includes(values.get(decider) as string)) continue;
    values.set(field, shared(holders, world.field(type as Component, field).get));
  }
  return { count: holders.length, values };
}

interface Props {
  type: Component;
  /** How many entities are inspected, with the component or without. */
  total: number;
  redefine(name: string): void;
}

/** The fields of one component. It reads again only when that component or the selection changes. */
export const Section = memo(({ type, total, redefine }: Props) => {
  const world = useWorld();
  const { name } = type;
  const read = useCallback((world: World) => summarize(world, name), [name]);
  const { count, values } = useDerived(read, { types: [type, Selected] });

  function write(field: string, value: unknown, options?: StepOptions): void {
    const access = world.field(type, field);
    const writeAll = () => {
      for (const e of subjects(world, type).entities()) access.set(e, value);
    };
    edit(world, `Set ${name}.${field}`, writeAll, options);
  }

  function remove(): void {
    edit(world, `Remove ${name}`, () => {
      for (const e of subjects(world, type).entities()) world.detach(e, type);
    });
  }

  return (
    <section data-component={name}>
      <header>
        <h3>{name}</h3>
        {count < total && <span className="share">{`${inDigits(count)} of ${inDigits(total)}`}</span>}
        {isUsersOwn(name) && (
          <IconButton icon="edit" label={`Change the fields of ${name}`} onClick={() => redefine(name)} />
        )}
        {!isStructural(name) && <IconButton icon="trash" label={`Remove ${name}`} onClick={() => attempt(remove)} />}
      </header>
      {Object.entries(type.fields).map(([field, fieldType]) => {
        if (!values.has(field)) return null;
        return (
          <div className="field" key={field} data-field={field}>
            <span className="label" title={`${field}: ${fieldType.kind}`}>
              {inWords(field)}
            </span>
            <ValueEditor
              type={fieldType}
              meaning={meaningOf(name, field)}
              label={field}
              value={values.get(field)}
              change={(value, options) => write(field, value, options)}
            />
          </div>
        );
      })}
    </section>
  );
});
