/** What the console shows: the program's output, the pupil's entries, and what Marelle says of an entry. */
type Piece = [kind: "output" | "entry" | "warning", text: string];

export interface Transcript {
  pieces: Piece[];
  /** The beginning was dropped, to keep the page light. */
  isCut: boolean;
}

export const BLANK: Transcript = { pieces: [], isCut: false };
