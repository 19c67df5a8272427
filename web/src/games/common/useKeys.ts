import { useLayoutEffect, useRef } from "preact/hooks";

/** Actions by `KeyboardEvent.key`, in lower case, with `ctrl+` before it for Ctrl or ⌘. */
export type Keys = Record<string, (() => unknown) | undefined>;

/** Whether what has the focus makes its own use of this key. */
function isTaken({ target, key }: KeyboardEvent): boolean {
  if (!(target instanceof Element)) return false;
  if (target.closest("dialog, textarea, select, input:not([type=radio], [type=checkbox])")) return true;
  if (key === " " || key === "Enter") return target.closest("a, button, input, summary") !== null;
  return key.startsWith("Arrow") && target.closest("input[type=radio]") !== null;
}

/** Makes keys work wherever the focus is, so that a game needs no click first. `onCharacter` gets the others. */
export function useKeys(keys: Keys, onCharacter?: (character: string) => void) {
  const latest = useRef({ keys, onCharacter });
  useLayoutEffect(() => {
    latest.current = { keys, onCharacter };
  });
  // Before the paint: a key pressed as soon as the game shows must not be lost.
  useLayoutEffect(() => {
    const press = (event: KeyboardEvent) => {
      if (event.altKey || event.defaultPrevented || !event.key || isTaken(event)) return;
      const { keys, onCharacter } = latest.current;
      const control = event.ctrlKey || event.metaKey ? `ctrl+${event.shiftKey ? "shift+" : ""}` : "";
      const name = control + event.key.toLowerCase();
      const action = keys[name] ?? (onCharacter && /^\S$/u.test(name) ? () => onCharacter(event.key) : undefined);
      if (!action) return;
      event.preventDefault();
      action();
    };
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  }, []);
}
