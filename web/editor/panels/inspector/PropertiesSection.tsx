import { type Entity, type StepOptions, t, type World } from "plinth-ecs";
import { useDerived, useWorld } from "plinth-ecs/react";
import { Properties } from "plinth-ecs/tiled";
import { type FormEvent, memo, useState } from "react";
import { Selected } from "../../level.ts";
import { attempt } from "../../ui.ts";
import { edit } from "../edit.ts";
import { IconButton } from "../Icon.tsx";
import { TextInput } from "../TextInput.tsx";
import { MIXED } from "../values.ts";
import {
  hasProperty,
  PROPERTY_TYPES,
  removeProperty,
  renameProperty,
  type SharedProperty,
  setProperty,
  sharedProperties,
} from "./properties.ts";
import { subjects } from "./subjects.ts";
import { Paged, ValueEditor } from "./ValueEditor.tsx";

const readAll = (world: World) => sharedProperties(world, subjects(world, Properties).entities());

/** Tiled's custom properties. With several entities, one that only some have is mixed, and an edit gives it to all. */
export const PropertiesSection = memo(({ total }: { total: number }) => {
  const world = useWorld();
  const properties = useDerived(readAll, { types: [Properties, Selected] });
  const [added, setAdded] = useState({ name: "", type: "string" });

  function editEach(label: string, change: (e: Entity) => void, options?: StepOptions): void {
    edit(world, label, () => subjects(world).entities().forEach(change), options);
  }

  function checkNew(name: string): void {
    if (!name.trim()) throw new Error("A property needs a name.");
    if (properties.some((other) => other.name === name)) throw new Error(`There is already a property "${name}".`);
  }

  function add(event: FormEvent): void {
    event.preventDefault();
    attempt(() => {
      const { name, type } = added;
      checkNew(name);
      editEach(`Add property ${name}`, (e) =>
        setProperty(world, e, name, type, PROPERTY_TYPES.get(type)?.defaultValue),
      );
      setAdded({ name: "", type });
    });
  }

  function rename(from: string, name: string): void {
    if (name === from) return;
    checkNew(name);
    editEach(`Rename property ${from}`, (e) => hasProperty(world, e, from) && renameProperty(world, e, from, name));
  }

  const row = ({ name, type, value, count }: SharedProperty) => (
    <div className="field" key={name} data-property={name}>
      <span className="label">
        <TextInput
          label={`Name of ${name}`}
          title={type === MIXED ? name : `${name}: ${type}`}
          text={name}
          commit={(typed) => rename(name, typed)}
        />
      </span>
      {type === MIXED ? (
        <span className="fixed">Mixed types</span>
      ) : (
        <ValueEditor
          type={PROPERTY_TYPES.get(type) ?? t.json}
          meaning={{ color: type === "color" }}
          label={name}
          value={count < total ? MIXED : value}
          change={(next, options) =>
            editEach(`Set property ${name}`, (e) => setProperty(world, e, name, type, next), options)
          }
        />
      )}
      <IconButton
        icon="trash"
        label={`Remove ${name}`}
        onClick={() => attempt(() => editEach(`Remove property ${name}`, (e) => removeProperty(world, e, name)))}
      />
    </div>
  );

  return (
    <section data-component={Properties.name}>
      <header>
        <h3>Properties</h3>
      </header>
      <Paged count={properties.length} row={(i) => row(properties[i])} />
      <form className="field" onSubmit={add}>
        <input
          aria-label="New property"
          placeholder="New property"
          autoComplete="off"
          value={added.name}
          onChange={(event) => setAdded({ ...added, name: event.target.value })}
        />
        <select
          aria-label="Type of the new property"
          value={added.type}
          onChange={(event) => setAdded({ ...added, type: event.target.value })}
        >
          {Array.from(PROPERTY_TYPES.keys(), (type) => (
            <option key={type}>{type}</option>
          ))}
        </select>
        <IconButton type="submit" icon="add" label="Add property" disabled={!added.name} />
      </form>
    </section>
  );
});
