import { type Deal, type Position, Puzzle, type Size } from "../common/Puzzle.ts";

export type Direction = "up" | "down" | "left" | "right";

export interface Tiles extends Position {
  /** Row by row. The blank is 0. */
  tiles: number[];
  pushable: number[];
  /** The tile that each arrow would move. */
  pushed: Record<Direction, number | null>;
}

export interface Settings extends Size {
  /** How many random moves deal the board. With none, any board may come. */
  shuffle: number | null;
}

export const taquin = new Puzzle<Deal & { position: Tiles }, number, Settings>("games.taquin", {
  rows: 4,
  columns: 4,
  shuffle: null,
});
