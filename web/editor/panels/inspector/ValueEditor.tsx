import type { FieldType } from "plinth-ecs";
import { type ReactNode, useState } from "react";
import { attempt } from "../../ui.ts";
import { Icon, IconButton } from "../Icon.tsx";
import { counted, inDigits } from "../names.ts";
import { MIXED } from "../values.ts";
import { EntityEditor, PickButton } from "./EntityEditor.tsx";
import type { EditorProps } from "./editor.ts";
import { BoolEditor, ColorEditor, EnumEditor, JsonEditor, NumberEditor, StringEditor } from "./scalars.tsx";

/** How many rows a list shows at first, and adds at a time. */
const PAGE = 25;

/** The editor for a value of any type. */
export function ValueEditor(props: EditorProps): ReactNode {
  const { type, meaning, value } = props;
  if (meaning?.fixed) return <span className="fixed">{value === MIXED ? "Mixed" : String(value)}</span>;
  switch (type.kind) {
    case "bool":
      return <BoolEditor {...props} />;
    case "enum":
      return <EnumEditor {...props} />;
    case "string":
      return meaning?.color ? <ColorEditor {...props} /> : <StringEditor {...props} />;
    case "entity":
      return <EntityEditor {...props} />;
    case "json":
      return <JsonEditor {...props} />;
    case "array":
    case "list":
      return <ListEditor {...props} />;
    default:
      return <NumberEditor {...props} />;
  }
}

/** The first of some rows, and a button for more. */
export function Paged({ count, row }: { count: number; row(index: number): ReactNode }) {
  const [shown, setShown] = useState(PAGE);
  return (
    <>
      {Array.from({ length: Math.min(count, shown) }, (_, i) => row(i))}
      {count > shown && (
        <button type="button" className="more" onClick={() => setShown(shown * 2)}>
          Show more ({inDigits(count - shown)} left)
        </button>
      )}
    </>
  );
}

function ListEditor({ type, meaning, label, value, change }: EditorProps) {
  const [open, setOpen] = useState(value !== MIXED && (value as unknown[]).length <= 4);
  if (value === MIXED) {
    return (
      <>
        <span className="fixed">Mixed</span>
        <button type="button" onClick={() => attempt(() => change(type.defaultValue))}>
          Reset all
        </button>
      </>
    );
  }

  const items = value as ArrayLike<unknown>;
  // A range on a list is that of its numbers.
  const inner = type.element as FieldType;
  const element = inner.hints === undefined && type.hints !== undefined ? inner.meta(type.hints) : inner;
  const grows = type.kind === "list";
  const spliced = (at: number, count: number, ...added: unknown[]) => Array.from(items).toSpliced(at, count, ...added);
  /** How many elements make a row, and so come and go together. */
  const width = meaning?.points ? 2 : 1;
  const rows = Math.floor(items.length / width);

  function append(item: unknown): void {
    change(spliced(items.length, 0, ...Array(width).fill(item)));
    setOpen(true);
  }

  function cell(i: number): ReactNode {
    const props: EditorProps = {
      type: element,
      label: `${label} ${i}`,
      value: items[i],
      change: (item, options) => change(spliced(i, 1, item), options),
    };
    if (element.kind === "entity") return <EntityEditor key={i} {...props} required={grows} />;
    return <ValueEditor key={i} {...props} />;
  }

  const row = (i: number) => (
    <div className="element" key={i}>
      <span className="index">{i}</span>
      {Array.from({ length: width }, (_, column) => cell(i * width + column))}
      {grows && (
        <IconButton
          icon="trash"
          label={`Remove ${label} ${i}`}
          onClick={() => attempt(() => change(spliced(i * width, width)))}
        />
      )}
    </div>
  );

  return (
    <div className="list">
      <div className="element">
        <button
          type="button"
          className="summary"
          aria-label={label}
          aria-expanded={open}
          onClick={() => setOpen(!open)}
        >
          <Icon name={open ? "open" : "closed"} />
          {counted(rows, meaning?.points ? "point" : "item")}
        </button>
        {grows && element.kind === "entity" && <PickButton icon="pick" label={`Add to ${label}`} take={append} />}
        {grows && element.kind !== "entity" && (
          <IconButton
            icon="add"
            label={`Add to ${label}`}
            onClick={() => attempt(() => append(element.defaultValue))}
          />
        )}
      </div>
      {open && <Paged count={rows} row={row} />}
    </div>
  );
}
