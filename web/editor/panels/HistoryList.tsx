import type { World } from "plinth-ecs";
import { useHistory, useWorld } from "plinth-ecs/react";
import { useLayoutEffect, useRef } from "react";
import { attempt, useUi } from "../ui.ts";
import { checkEditable } from "./edit.ts";
import { ROW, useRowsInView } from "./scrolling.ts";
import "./panels.css";

function goTo(world: World, position: number): void {
  checkEditable(world);
  while (world.history.position > position && world.undo());
  while (world.history.position < position && world.redo());
}

/** The undo steps. A click on one takes the level to just after it. */
export function HistoryList() {
  const world = useWorld();
  const playing = useUi("playing");
  const { labels, position } = useHistory();
  const scroller = useRef<HTMLDivElement>(null);
  const { start, end, scrollToRow } = useRowsInView(scroller);
  useLayoutEffect(() => scrollToRow(position), [position, scrollToRow]);

  const rows = ["Start", ...labels].slice(start, end).map((label, i) => ({ label, step: start + i }));
  return (
    <div className="history-list" ref={scroller}>
      <div className="rows" style={{ height: (labels.length + 1) * ROW }}>
        {rows.map(({ label, step }) => (
          <button
            type="button"
            key={step}
            className={step > position ? "undone" : undefined}
            style={{ top: step * ROW }}
            aria-current={step === position}
            disabled={playing}
            onClick={() => attempt(() => goTo(world, step))}
          >
            {label}
          </button>
        ))}
      </div>
    </div>
  );
}
