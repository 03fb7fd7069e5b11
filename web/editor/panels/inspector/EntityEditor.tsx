import type { Entity } from "plinth-ecs";
import { useDerived, useWorld } from "plinth-ecs/react";
import { Label, Layer, Placement, Shape } from "plinth-ecs/tiled";
import { useEffect, useLayoutEffect, useMemo, useRef } from "react";
import { reveal } from "../../canvas/index.ts";
import { mapOf, select } from "../../level.ts";
import { attempt, ui, useUi } from "../../ui.ts";
import { IconButton, type IconName } from "../Icon.tsx";
import { nameOf } from "../names.ts";
import { useDropWithSelection } from "../selection.ts";
import { MIXED } from "../values.ts";
import type { EditorProps } from "./editor.ts";

const stopPicking = () => ui.set({ picking: undefined });

/** A button that waits for a click on an entity, in the canvas or the outliner. Escape or a second press cancels. */
export function PickButton({ icon, label, take }: { icon: IconName; label: string; take(e: Entity): void }) {
  // The value may change while the button waits.
  const latest = useRef(take);
  useLayoutEffect(() => {
    latest.current = take;
  });
  const pick = useMemo(
    () => (e: Entity) => {
      stopPicking();
      attempt(() => latest.current(e));
    },
    [],
  );
  const waiting = useUi("picking") === pick;
  useDropWithSelection(waiting, stopPicking);

  useEffect(() => {
    if (!waiting) return;
    function cancelOnEscape(event: KeyboardEvent): void {
      if (event.key !== "Escape") return;
      // It would clear the selection too.
      event.stopPropagation();
      stopPicking();
    }
    addEventListener("keydown", cancelOnEscape, true);
    return () => {
      removeEventListener("keydown", cancelOnEscape, true);
      if (ui.get().picking === pick) stopPicking();
    };
  }, [waiting, pick]);

  return (
    <IconButton
      icon={icon}
      label={label}
      aria-pressed={waiting}
      onClick={() => ui.set({ picking: waiting ? undefined : pick })}
    />
  );
}

export function EntityEditor({ label, value, change, required }: EditorProps & { required?: boolean }) {
  const world = useWorld();
  const target = typeof value === "number" ? value : undefined;
  const name = useDerived((world) => target && nameOf(world, target), { types: [Label, Layer, Shape] });
  function goTo(e: Entity): void {
    select(world, e === mapOf(world) ? [] : [e]);
    if (world.has(e, Placement)) reveal(e);
  }
  return (
    <>
      <button
        type="button"
        className="reference"
        aria-label={label}
        title={target ? `Select ${name}` : undefined}
        disabled={!target}
        onClick={() => target && goTo(target)}
      >
        {name ?? (value === MIXED ? "Mixed" : "None")}
      </button>
      <PickButton icon="pick" label={`Pick ${label}`} take={change} />
      {!required && value !== null && (
        <IconButton icon="remove" label={`Clear ${label}`} onClick={() => attempt(() => change(null))} />
      )}
    </>
  );
}
