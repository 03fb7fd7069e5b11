// Editors of single values.
import type { StepOptions } from "plinth-ecs";
import { useRef } from "react";
import { attempt } from "../../ui.ts";
import { formatNumber, isInteger, parseNumber, rangeOf } from "../numbers.ts";
import { TextInput } from "../TextInput.tsx";
import { MIXED, parseJson } from "../values.ts";
import type { EditorProps } from "./editor.ts";

let gestures = 0;

/** Handlers for a control that changes many times in one use, which make each use one step. */
function useGesture(change: EditorProps["change"]) {
  const step = useRef<StepOptions>(undefined);
  function restart(): void {
    step.current = undefined;
  }
  function slide(value: unknown): void {
    step.current ??= { merge: `inspector ${++gestures}` };
    attempt(() => change(value, step.current));
  }
  return { restart, slide };
}

/** The part of a text input's props that shows a value. */
const showing = <T,>(value: unknown, format: (value: T) => string) =>
  value === MIXED ? { text: "", placeholder: "Mixed" } : { text: format(value as T) };

export function NumberEditor({ type, meaning, label, value, change }: EditorProps) {
  const { restart, slide } = useGesture(change);
  const { min = meaning?.min, max } = rangeOf(type);
  return (
    <>
      {min !== undefined && max !== undefined && (
        <input
          type="range"
          aria-label={`${label} slider`}
          min={min}
          max={max}
          step={isInteger(type.kind) ? 1 : (max - min) / 100}
          value={value === MIXED ? min : (value as number)}
          onPointerDown={restart}
          onBlur={restart}
          onChange={(event) => slide(event.target.valueAsNumber)}
          onKeyDown={(event) => event.key.startsWith("Arrow") && event.stopPropagation()}
        />
      )}
      <TextInput
        label={label}
        inputMode="decimal"
        {...showing(value, (number: number) => formatNumber(number, type.kind))}
        commit={(text) => change(parseNumber(text, type.kind, { min, max }))}
      />
    </>
  );
}

export function BoolEditor({ label, value, change }: EditorProps) {
  return (
    <input
      type="checkbox"
      aria-label={label}
      checked={value === true}
      ref={(box) => {
        if (box) box.indeterminate = value === MIXED;
      }}
      onChange={(event) => attempt(() => change(event.target.checked))}
    />
  );
}

export function EnumEditor({ type, label, value, change }: EditorProps) {
  const members = type.members ?? [];
  return (
    <select
      aria-label={label}
      value={members.indexOf(value as string)}
      onChange={(event) => attempt(() => change(members[Number(event.target.value)]))}
    >
      {value === MIXED && (
        <option value={-1} disabled>
          Mixed
        </option>
      )}
      {members.map((member, i) => (
        <option key={member} value={i}>
          {member}
        </option>
      ))}
    </select>
  );
}

/** Always a text area, since an input would drop the line breaks of a value. */
export function StringEditor({ label, value, change }: EditorProps) {
  return <TextInput multiline label={label} {...showing(value, String)} commit={change} />;
}

const COLOR = /^#([\da-f]{2})?([\da-f]{6})$/i;

/** A colour as Tiled spells it. The swatch keeps the alpha. */
export function ColorEditor({ label, value, change }: EditorProps) {
  const { restart, slide } = useGesture(change);
  const [, alpha = "", rgb] = (typeof value === "string" && COLOR.exec(value)) || [];
  function commit(text: string): void {
    if (text && !COLOR.test(text)) throw new Error("Enter #RRGGBB, #AARRGGBB or nothing.");
    change(text);
  }
  return (
    <>
      <input
        type="color"
        aria-label={`${label} swatch`}
        data-empty={!rgb}
        value={`#${rgb ?? "ffffff"}`}
        onClick={restart}
        onChange={(event) => slide(`#${alpha}${event.target.value.slice(1)}`)}
      />
      <TextInput label={label} placeholder="None" {...showing(value, String)} commit={commit} />
    </>
  );
}

export function JsonEditor({ label, value, change }: EditorProps) {
  const shown = showing(value, (json) => JSON.stringify(json));
  return <TextInput multiline label={label} {...shown} commit={(text) => change(parseJson(text))} />;
}
