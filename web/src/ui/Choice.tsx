import { useId } from "preact/hooks";

interface Props<Key extends string> {
  label: string;
  options: readonly (readonly [Key, string])[];
  value: Key;
  onChange: (key: Key) => void;
}

/** One choice among a few, side by side. */
export function Choice<Key extends string>({ label, options, value, onChange }: Props<Key>) {
  const name = useId();
  return (
    <div class="choice" role="radiogroup" aria-label={label}>
      {options.map(([key, title]) => (
        <label key={key}>
          <input type="radio" name={name} checked={key === value} onChange={() => onChange(key)} />
          <span>{title}</span>
        </label>
      ))}
    </div>
  );
}
