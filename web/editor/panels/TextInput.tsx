import { type ComponentProps, type KeyboardEvent, useCallback, useEffect, useRef, useState } from "react";
import { useDropWithSelection } from "./selection.ts";

interface Props extends Pick<ComponentProps<"input">, "placeholder" | "inputMode" | "title"> {
  label: string;
  text: string;
  /** Takes what was typed. If it throws, the text stays, with the reason below it. */
  commit(text: string): void;
  /** Shift and Enter then start a new line. */
  multiline?: boolean;
  /** Given for an input that is there for one edit: it takes the focus, and calls this on losing it. */
  close?(): void;
}

/** A text that is committed by Enter or by leaving it. Escape takes the typing back. */
export function TextInput({ label, text, commit, multiline, close, ...rest }: Props) {
  const input = useRef<HTMLInputElement & HTMLTextAreaElement>(null);
  const [draft, setDraft] = useState<{ typed: string; over: string; refusal?: string }>();
  const cancelled = useRef(false);
  // A refused text gives way when the value changes by other means, such as an undo.
  if (draft?.refusal && draft.over !== text) setDraft(undefined);

  const discard = useCallback(() => setDraft(undefined), []);
  useDropWithSelection(draft !== undefined, discard);

  const once = close !== undefined;
  useEffect(() => {
    if (!once) return;
    input.current?.focus();
    input.current?.select();
  }, [once]);

  // A press elsewhere may change the selection before the browser moves the focus, so the text is committed first.
  const typing = draft !== undefined;
  useEffect(() => {
    if (!typing) return;
    const leave = (event: Event) => event.target !== input.current && input.current?.blur();
    addEventListener("pointerdown", leave, true);
    return () => removeEventListener("pointerdown", leave, true);
  }, [typing]);

  function finish(): void {
    try {
      if (draft && !cancelled.current) commit(draft.typed);
      setDraft(undefined);
    } catch (error) {
      setDraft(draft && { typed: draft.typed, over: text, refusal: (error as Error).message });
    }
    cancelled.current = false;
    close?.();
  }

  function onKeyDown(event: KeyboardEvent): void {
    const enter = event.key === "Enter" && !(multiline && event.shiftKey);
    if (event.nativeEvent.isComposing || !(enter || event.key === "Escape")) return;
    event.preventDefault();
    event.stopPropagation();
    cancelled.current = !enter;
    input.current?.blur();
  }

  const Element = multiline ? "textarea" : "input";
  return (
    <span className="text-input">
      <Element
        {...rest}
        ref={input}
        aria-label={label}
        aria-invalid={!!draft?.refusal}
        spellCheck={false}
        autoComplete="off"
        value={draft?.typed ?? text}
        onChange={(event) => setDraft({ typed: event.target.value, over: text })}
        onKeyDown={onKeyDown}
        onBlur={finish}
      />
      {draft?.refusal && (
        <span className="refusal" role="alert">
          {draft.refusal}
        </span>
      )}
    </span>
  );
}
