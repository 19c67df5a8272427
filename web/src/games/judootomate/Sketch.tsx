const ROWS = ["#..#.", ".##..", "..x+#", "#.#..", ".#..#"];

/** A small grid, for the eye only. */
export function Sketch() {
  return (
    <div class="mat-sketch" aria-hidden="true">
      {[...ROWS.join("")].map((sign, cell) => (
        <span
          key={cell}
          class="spot"
          data-alive={"#x".includes(sign) || undefined}
          data-changes={"+x".includes(sign) || undefined}
        />
      ))}
    </div>
  );
}
