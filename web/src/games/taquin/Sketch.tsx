/** A small board of 3×3, for the eye only. */
export function Sketch({ tiles }: { tiles: readonly number[] }) {
  return (
    <svg class="tray-sketch" viewBox="0 0 96 96" aria-hidden="true">
      <rect width="96" height="96" rx="8" />
      {tiles.map(
        (tile, cell) =>
          tile > 0 && (
            <g
              key={tile}
              transform={`translate(${4 + 30 * (cell % 3)} ${4 + 30 * Math.floor(cell / 3)})`}
              data-home={tile === cell || undefined}
            >
              <rect width="28" height="28" rx="5" />
              <text x="14" y="19.5">
                {tile}
              </text>
            </g>
          ),
      )}
    </svg>
  );
}
