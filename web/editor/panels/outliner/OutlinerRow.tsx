import { type Entity, Parent, type World } from "plinth-ecs";
import { useDerived, useHas, useWorld } from "plinth-ecs/react";
import { Label, Layer, Shape, Visibility } from "plinth-ecs/tiled";
import { type CSSProperties, memo, useCallback } from "react";
import { Selected } from "../../level.ts";
import { attempt, useUi } from "../../ui.ts";
import { Icon, IconButton } from "../Icon.tsx";
import { inDigits, kindOf, nameOf } from "../names.ts";
import { ROW } from "../scrolling.ts";
import { TextInput } from "../TextInput.tsx";
import { rename, setVisibility } from "./actions.ts";
import { ancestorsOf, type Row } from "./outline.ts";

interface Props extends Omit<Row, "children"> {
  count: number;
  open: boolean;
  renaming: boolean;
  setOpen(e: Entity, open: boolean): void;
  stopRenaming(): void;
}

const DEPENDS_ON = { types: [Label, Layer, Shape, Visibility, Parent] };

export const placeRow = (row: number, depth: number) => ({ top: row * ROW, "--depth": depth }) as CSSProperties;

function readRow(world: World, e: Entity) {
  const { visible = true, locked = false } = world.get(e, Visibility) ?? {};
  return {
    kind: kindOf(world, e),
    name: world.get(e, Label)?.name ?? "",
    title: nameOf(world, e),
    visible,
    locked,
    shown: visible && ancestorsOf(world, e).every((above) => world.get(above, Visibility)?.visible ?? true),
  };
}

/** One row. The list handles presses and keys for all of them. */
export const OutlinerRow = memo(({ entity, row, depth, count, open, renaming, setOpen, stopRenaming }: Props) => {
  const world = useWorld();
  const playing = useUi("playing");
  const present = useUi("layer") === entity;
  const selected = useHas(entity, Selected);
  const read = useCallback((world: World) => readRow(world, entity), [entity]);
  const { kind, name, title, visible, locked, shown } = useDerived(read, DEPENDS_ON);
  return (
    <div
      role="treeitem"
      tabIndex={-1}
      aria-level={depth + 1}
      aria-selected={selected}
      aria-expanded={count > 0 ? open : undefined}
      aria-current={present}
      data-entity={entity}
      data-hidden={!shown}
      style={placeRow(row, depth)}
    >
      {count > 0 ? (
        <IconButton
          icon={open ? "open" : "closed"}
          label={open ? "Collapse" : "Expand"}
          tabIndex={-1}
          onClick={() => setOpen(entity, !open)}
        />
      ) : (
        <span className="leaf" />
      )}
      <Icon name={kind} />
      {renaming ? (
        <TextInput
          label="New name"
          text={name}
          placeholder={title}
          commit={(typed) => attempt(() => rename(world, entity, typed))}
          close={stopRenaming}
        />
      ) : (
        <span className={name ? "name" : "name unnamed"}>{title}</span>
      )}
      {kind === "objects" && !renaming && <span className="count">{inDigits(count)}</span>}
      {kind !== "map" && (
        <span className="switches">
          <IconButton
            icon={locked ? "locked" : "unlocked"}
            label={locked ? "Unlock" : "Lock"}
            data-usual={!locked}
            tabIndex={-1}
            disabled={playing}
            onClick={() => attempt(() => setVisibility(world, entity, "locked", !locked))}
          />
          <IconButton
            icon={visible ? "visible" : "hidden"}
            label={visible ? "Hide" : "Show"}
            data-usual={visible}
            tabIndex={-1}
            disabled={playing}
            onClick={() => attempt(() => setVisibility(world, entity, "visible", !visible))}
          />
        </span>
      )}
    </div>
  );
});
