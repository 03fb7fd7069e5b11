import type { Autosave, AutosaveState } from "plinth-ecs/storage";
import { type ReactNode, useSyncExternalStore } from "react";
import { attempt, ui, useUi } from "../ui.ts";

const WORDS: Record<AutosaveState["status"], string> = {
  saved: "Autosaved",
  pending: "Autosaving…",
  saving: "Autosaving…",
  failed: "Autosave failed",
  conflict: "Not autosaved",
};

const useAutosave = (saver: Autosave) => useSyncExternalStore(saver.subscribe, () => saver.state);

export function AutosaveStatus({ saver }: { saver: Autosave }): ReactNode {
  const { status, paused } = useAutosave(saver);
  return (
    <span id="autosave" data-status={status}>
      {paused ? "Playing" : WORDS[status]}
    </span>
  );
}

/** Messages, progress, and whatever autosave needs the user to decide. */
export function Notices({ saver }: { saver: Autosave }): ReactNode {
  const [notices, progress] = [useUi("notices"), useUi("progress")];
  const { status, error } = useAutosave(saver);
  const resolve = (keep: "mine" | "theirs") => () => {
    ui.set({ layer: undefined });
    attempt(() => saver.resolve(keep));
  };
  return (
    <div className="notices" aria-live="polite">
      {progress && (
        <p className="progress">
          <span>{progress.label}</span>
          <progress value={progress.done || undefined} />
        </p>
      )}
      {status === "failed" && <p>Autosave failed, so save the level to a file. {error?.message || error?.name}</p>}
      {status === "conflict" && (
        <p id="conflict">
          <span>Another tab has autosaved a different level.</span>
          <button type="button" onClick={resolve("mine")}>
            Keep this one
          </button>
          <button type="button" onClick={resolve("theirs")}>
            Take that one
          </button>
        </p>
      )}
      {notices.map((notice) => (
        <p key={notice} className="notice">
          <span>{notice}</span>
          <button type="button" onClick={() => ui.set({ notices: notices.filter((other) => other !== notice) })}>
            Dismiss
          </button>
        </p>
      ))}
    </div>
  );
}
