/** A trace table is kept and handed in as the CSV file that the grader reads. No cell holds a line end. */

const CELL = /;(?:"((?:[^"]|"")*)"|([^;]*))/g;

/** The rows under the heading, each `width` cells wide. */
export function readRows(text: string, width: number): string[][] {
  const lines = text.split("\n").slice(1).filter(Boolean);
  return lines.map((line) => {
    // Each cell then starts with a separator, an empty first one too.
    const cells = Array.from(`;${line}`.matchAll(CELL), ([, quoted, bare]) => quoted?.replaceAll('""', '"') ?? bare);
    return Array.from({ length: width }, (_, at) => cells[at] ?? "");
  });
}

export function writeRows(heading: string[], rows: string[][]): string {
  const quoted = (cell: string) => (/[;"]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);
  return [heading, ...rows].map((row) => `${row.map(quoted).join(";")}\n`).join("");
}
