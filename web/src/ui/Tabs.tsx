import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";

interface Props<Key extends string> {
  label: string;
  tabs: readonly (readonly [Key, string])[];
  current: Key;
  onChange: (key: Key) => void;
  /** The current tab's content. */
  children: ComponentChildren;
}

export function Tabs<Key extends string>({ label, tabs, current, onChange, children }: Props<Key>) {
  const id = useId();
  const move = (event: KeyboardEvent) => {
    const at = tabs.findIndex(([key]) => key === current);
    const target = { ArrowLeft: at - 1, ArrowRight: (at + 1) % tabs.length, Home: 0, End: -1 }[event.key];
    const key = target === undefined ? undefined : tabs.at(target)?.[0];
    if (key === undefined) return;
    event.preventDefault();
    onChange(key);
    document.getElementById(`${id}-${key}`)?.focus();
  };
  return (
    <div class="tabs">
      <div role="tablist" aria-label={label} onKeyDown={move}>
        {tabs.map(([key, title]) => (
          <button
            key={key}
            id={`${id}-${key}`}
            type="button"
            role="tab"
            aria-selected={key === current}
            aria-controls={id}
            tabIndex={key === current ? 0 : -1}
            onClick={() => onChange(key)}
          >
            {title}
          </button>
        ))}
      </div>
      <div id={id} role="tabpanel" aria-labelledby={`${id}-${current}`}>
        {children}
      </div>
    </div>
  );
}
