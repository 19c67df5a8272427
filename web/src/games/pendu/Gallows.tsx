/** One stroke for each mistake, in the order of the terminal's drawing. */
const STROKES = [
  "M14 148H76",
  "M40 148V12",
  "M40 42L70 12",
  "M40 12H112",
  "M112 12V36",
  "M112 36a14 14 0 1 0 0 28a14 14 0 1 0 0-28",
  "M112 64V102",
  "M112 73L93 92",
  "M112 73L131 92",
  "M112 102L96 130",
  "M112 102L128 130",
];
const TIMBERS = 5;

export function Gallows({ mistakes }: { mistakes: number }) {
  return (
    <svg class="gallows" viewBox="0 0 160 160" aria-hidden="true" data-hanged={mistakes >= STROKES.length || undefined}>
      <path class="gallows-to-come" d={STROKES.join("")} />
      {STROKES.slice(0, mistakes).map((stroke, index) => (
        <path key={stroke} class={index < TIMBERS ? "gallows-timber" : "gallows-figure"} d={stroke} pathLength={1} />
      ))}
    </svg>
  );
}
