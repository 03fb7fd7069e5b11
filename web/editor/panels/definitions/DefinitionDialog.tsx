import type { Component } from "plinth-ecs";
import { useWorld } from "plinth-ecs/react";
import { type FormEvent, useEffect, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { inspectable } from "../catalogue.ts";
import { fieldsOf, isUnchanged, lossesOf, newComponent, redefine } from "./definitions.ts";
import { draftOf, type FieldDraft, newDraft } from "./drafts.ts";
import { FieldForm } from "./FieldForm.tsx";
import "./definitions.css";

interface Props {
  /** The component whose fields are changed. Without it, a new one is defined. */
  name?: string;
  defined(type: Component): void;
  close(): void;
}

/** Defines a component, or changes its fields. */
export function DefinitionDialog({ name, defined, close }: Props) {
  const world = useWorld();
  const dialog = useRef<HTMLDialogElement>(null);
  const stored = inspectable(world).find((type) => type.name === name);
  const [newName, setNewName] = useState("");
  const [drafts, setDrafts] = useState(() =>
    stored ? Object.entries(stored.fields).map(([field, type]) => draftOf(field, type)) : [newDraft()],
  );
  const [refusal, setRefusal] = useState<string>();
  useEffect(() => dialog.current?.showModal(), []);

  function changeDrafts(next: FieldDraft[]): void {
    setDrafts(next);
    setRefusal(undefined);
  }

  function addField(): void {
    flushSync(() => changeDrafts([...drafts, newDraft()]));
    dialog.current?.querySelector<HTMLElement>("li:last-child input")?.focus();
  }

  function submit(event: FormEvent): void {
    event.preventDefault();
    try {
      if (!stored) defined(newComponent(world, newName.trim(), drafts));
      else if (!isUnchanged(stored, drafts)) redefine(world, stored, drafts);
      close();
    } catch (error) {
      setRefusal((error as Error).message);
    }
  }

  let losses: string[] | undefined;
  try {
    losses = stored && fieldsOf(drafts) && lossesOf(world, stored, drafts);
  } catch {
    // A form that is half filled in is refused when it is submitted.
  }

  return (
    <dialog
      ref={dialog}
      className="definition"
      aria-labelledby="definition-title"
      onClose={close}
      // The editor's shortcuts are not for the dialog.
      onKeyDown={(event) => event.stopPropagation()}
    >
      <form onSubmit={submit}>
        <h2 id="definition-title">{stored ? `Fields of ${stored.name}` : "New component"}</h2>
        {!stored && (
          <input
            aria-label="Component name"
            placeholder="Name, such as Health"
            autoComplete="off"
            spellCheck={false}
            value={newName}
            onChange={({ target }) => {
              setNewName(target.value);
              setRefusal(undefined);
            }}
          />
        )}
        <ul className="drafts">
          {drafts.map((draft, i) => (
            <FieldForm
              key={draft.key}
              draft={draft}
              change={(next) => changeDrafts(drafts.with(i, next))}
              remove={() => changeDrafts(drafts.toSpliced(i, 1))}
            />
          ))}
        </ul>
        {drafts.length === 0 && <p className="note">Without fields, a component is a tag.</p>}
        {stored && (
          <div className="consequences" role="status">
            {losses?.map((loss) => (
              <p key={loss} className="loss">
                {loss}
              </p>
            ))}
            <p className="note">
              {losses?.length === 0 && "Every value is kept. "}
              This cannot be undone, and it clears the undo history.
            </p>
          </div>
        )}
        {refusal && (
          <p className="refusal" role="alert">
            {refusal}
          </p>
        )}
        <footer>
          <button type="button" name="add" onClick={addField}>
            Add field
          </button>
          <button type="button" onClick={close}>
            Cancel
          </button>
          <button type="submit" data-loses={!!losses?.length}>
            {!stored ? "Define and add" : losses?.length ? "Change, and lose values" : "Change"}
          </button>
        </footer>
      </form>
    </dialog>
  );
}
