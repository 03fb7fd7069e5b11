import type { Component, World } from "plinth-ecs";
import { useDerived, useWorld } from "plinth-ecs/react";
import { Label, Layer, Shape } from "plinth-ecs/tiled";
import { useCallback, useLayoutEffect, useRef, useState } from "react";
import { attempt, useUi } from "../../ui.ts";
import { inspectable, isStructural } from "../catalogue.ts";
import { DefinitionDialog } from "../definitions/DefinitionDialog.tsx";
import { edit } from "../edit.ts";
import { Icon } from "../Icon.tsx";
import { counted, KIND_NAMES, kindOf, nameOf } from "../names.ts";
import { PropertiesSection } from "./PropertiesSection.tsx";
import { Section } from "./Section.tsx";
import { subjects } from "./subjects.ts";
import "../panels.css";
import "./inspector.css";

const DEPENDS_ON = { types: [Label, Layer, Shape], membership: true };

/** What is inspected, and which components it has. Counting in Go keeps this quick for any number of entities. */
function survey(world: World) {
  const all = subjects(world);
  const total = all.count();
  const [only] = total === 1 ? all.entities() : [];
  const stored = new Set(world.types());
  const counts = inspectable(world).map((type) => ({
    type,
    count: stored.has(type) ? subjects(world, type).count() : 0,
  }));
  return {
    total,
    kind: only ? kindOf(world, only) : undefined,
    title: only ? nameOf(world, only) : `${counted(total, "item")} selected`,
    present: counts.filter(({ count }) => count > 0).map(({ type }) => type),
    addable: counts.filter(({ type, count }) => count < total && !isStructural(type.name)).map(({ type }) => type),
  };
}

/** The components of the selection, or of the map if there is none. */
export function Inspector() {
  const world = useWorld();
  const playing = useUi("playing");
  const picking = useUi("picking");
  const { total, kind, title, present, addable } = useDerived(survey, DEPENDS_ON);
  /** The open dialog, with the name of the component that it changes. */
  const [dialog, setDialog] = useState<{ name?: string }>();
  const redefine = useCallback((name: string) => setDialog({ name }), []);

  const sections = useRef<HTMLDivElement>(null);
  const [added, setAdded] = useState<{ name: string }>();
  useLayoutEffect(() => {
    if (!added) return;
    sections.current
      ?.querySelector(`[data-component="${CSS.escape(added.name)}"]`)
      ?.scrollIntoView({ block: "nearest" });
  }, [added]);

  function addToAll(type: Component): void {
    edit(world, `Add ${type.name}`, () => {
      for (const e of subjects(world).entities()) if (!world.has(e, type)) world.attach(e, type);
    });
    setAdded({ name: type.name });
  }

  return (
    <div className="inspector">
      <header>
        <Icon name={kind ?? "objects"} />
        <strong>{title}</strong>
        {kind && title !== KIND_NAMES[kind] && <span className="share">{KIND_NAMES[kind]}</span>}
      </header>
      <div className="sections" ref={sections}>
        <fieldset disabled={playing}>
          {present.map((type) => (
            <Section key={type.name} type={type} total={total} redefine={redefine} />
          ))}
          <PropertiesSection total={total} />
        </fieldset>
      </div>
      {picking ? (
        <footer role="status">Click its target, or press Escape.</footer>
      ) : (
        <footer>
          <select
            aria-label="Add component"
            value=""
            disabled={playing || addable.length === 0}
            onChange={({ target }) => {
              attempt(() => addToAll(addable[target.selectedIndex - 1]));
              // An arrow key would add the next one too, and shortcuts pass over a list that has the focus.
              target.blur();
            }}
          >
            <option value="" hidden>
              Add component
            </option>
            {addable.map(({ name }) => (
              <option key={name}>{name}</option>
            ))}
          </select>
          <button
            type="button"
            id="define"
            title="Define a component of your own"
            disabled={playing}
            onClick={() => setDialog({})}
          >
            Define…
          </button>
        </footer>
      )}
      {dialog && <DefinitionDialog name={dialog.name} defined={addToAll} close={() => setDialog(undefined)} />}
    </div>
  );
}
