/** The lines to type, in their order. */
export function Entries({ label, entries }: { label: string; entries: string[] }) {
  return (
    <p class="entries muted">
      {label}
      {entries.map((entry, at) => [
        at === 0 ? " " : at < entries.length - 1 ? ", " : " puis ",
        <kbd key={at}>{entry}</kbd>,
      ])}
    </p>
  );
}
