import { type ReactNode, useSyncExternalStore } from "react";
import { ui } from "../ui.ts";
import type { Command } from "./commands.ts";
import { useStage } from "./mounted.ts";
import "./command-button.css";

/** A command's icon, and any children after it. */
export function CommandButton({ command, children }: { command: Command; children?: ReactNode }): ReactNode {
  const { name, keys, hint, icon } = command;
  const stage = useStage();
  const isOn = useSyncExternalStore(ui.subscribe, () => command.isOn?.(ui.get()));
  return (
    <button
      type="button"
      className="command"
      aria-label={name}
      aria-pressed={isOn}
      title={`${name} (${keys[0].toUpperCase()})${hint ? `\n${hint}` : ""}`}
      disabled={!stage}
      onClick={() => stage && command.run(stage)}
    >
      {icon && (
        <svg viewBox="0 0 16 16" aria-hidden="true">
          <path d={icon} />
        </svg>
      )}
      {children}
    </button>
  );
}
