import { signal } from "@preact/signals";
import { type Deal, type Position, Puzzle, type Size } from "../common/Puzzle.ts";
import { solver, think } from "../common/thinking.ts";

/** Cells are numbered row by row. */
export interface Cells extends Position {
  alive: number[];
  unstable: number[];
}

export interface GridDeal extends Deal {
  position: Cells;
  /** The clicks to beat. */
  target: number | null;
  interior: number[];
  /** For each cell, those that a left click on it recomputes. */
  blocks: number[][];
}

export interface Click {
  button: "left" | "right";
  cell: number;
}

export interface Settings extends Size {
  level: string;
}

class Judootomate extends Puzzle<GridDeal, Click, Settings> {
  /** What the main button, a tap and Enter do. */
  readonly tool = signal<Click["button"]>("left");
  readonly showsPreview = signal(true);
  readonly showsUnstable = signal(true);

  /** A level's deal is found by solving grids. */
  protected override newCode(settings: Settings) {
    return think("Préparation de la grille…", () => this.ask<string>("new_code", settings, solver));
  }
}

export const judootomate = new Judootomate("games.judootomate", { rows: 10, columns: 10, level: "facile" });
