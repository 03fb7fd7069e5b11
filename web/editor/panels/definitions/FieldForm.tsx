import type { ChangeEvent } from "react";
import { IconButton } from "../Icon.tsx";
import { isNumber } from "../numbers.ts";
import { BASES, type Base, type FieldDraft, membersOf, type TypeDraft } from "./drafts.ts";

interface Props {
  draft: FieldDraft;
  change(draft: FieldDraft): void;
  remove(): void;
}

/** The dialog's controls for one field. */
export function FieldForm({ draft, change, remove }: Props) {
  const { base, count } = draft;
  const bound = (part: keyof TypeDraft | "name") => ({
    name: part,
    value: draft[part],
    autoComplete: "off",
    onChange: ({ target }: ChangeEvent<{ value: string }>) => change({ ...draft, [part]: target.value }),
  });
  const input = (label: string, part: keyof TypeDraft, placeholder?: string) => (
    <label data-part={part}>
      {label}
      <input {...bound(part)} placeholder={placeholder} spellCheck={false} />
    </label>
  );
  function retype(next: Base): void {
    const staysNumber = isNumber(base) && isNumber(next);
    change({ ...draft, base: next, ...(!staysNumber && { initial: "", min: "", max: "" }) });
  }

  return (
    <li>
      <div>
        <input {...bound("name")} aria-label="Field name" placeholder="Field name" spellCheck={false} />
        <select {...bound("base")} aria-label="Type" onChange={({ target }) => retype(target.value as Base)}>
          {Object.entries(BASES).map(([kind, words]) => (
            <option key={kind} value={kind}>
              {words}
            </option>
          ))}
        </select>
        <select {...bound("count")} aria-label="How many">
          <option value="one">One</option>
          <option value="list">List</option>
          <option value="array">Fixed list</option>
        </select>
        <IconButton icon="trash" label="Remove field" onClick={remove} />
      </div>
      <div>
        {base === "enum" && input("Choices", "members", "idle, patrol, chase")}
        {count === "array" && input("Length", "length")}
        {count === "one" && base === "bool" && (
          <label>
            Default
            <input
              type="checkbox"
              checked={draft.initial === "true"}
              onChange={({ target }) => change({ ...draft, initial: target.checked ? "true" : "" })}
            />
          </label>
        )}
        {count === "one" &&
          base !== "bool" &&
          base !== "entity" &&
          input("Default", "initial", base === "enum" ? membersOf(draft)[0] : undefined)}
        {isNumber(base) && input("Min", "min")}
        {isNumber(base) && input("Max", "max")}
      </div>
    </li>
  );
}
