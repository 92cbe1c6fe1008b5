import { type KeyboardEvent as ReactKeyboardEvent, useEffect, useEffectEvent } from "react";

export const MOD = navigator.userAgent.includes("Mac") ? "⌘" : "Ctrl";

/** Binds keys such as `n` or `mod+d`. A key with no modifier is left alone in a field, until Escape leaves it. */
export function useKeys(actions: Record<string, () => void>): void {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const modified = event.metaKey || event.ctrlKey;
    const action = actions[modified ? `mod+${event.key}` : event.key];
    const field = event.target instanceof Element && event.target.closest<HTMLElement>("input, textarea, select");
    if (event.isComposing || document.querySelector("dialog[open], [role=menu]")) return;
    if (field && event.key === "Escape") field.blur();
    if (!action || event.altKey || (field && !modified)) return;
    event.preventDefault();
    action();
  });
  useEffect(() => {
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);
}

/** For a form's `onKeyDown`: Ctrl+Enter or ⌘Enter does what its submit button does. */
export function submitOnModEnter(event: ReactKeyboardEvent<HTMLFormElement>): void {
  if (event.key !== "Enter" || !(event.metaKey || event.ctrlKey)) return;
  event.preventDefault();
  event.currentTarget.querySelector<HTMLButtonElement>("[type=submit]")?.click();
}
