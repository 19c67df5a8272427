import type { ComponentChildren, ComponentType } from "preact";
import type { SectionProps } from "../shell/router.ts";
import type { Game } from "./common/Game.ts";
import { judootomate } from "./judootomate/game.ts";
import { Judootomate } from "./judootomate/Judootomate.tsx";
import { Sketch as GridSketch } from "./judootomate/Sketch.tsx";
import { Gallows } from "./pendu/Gallows.tsx";
import { pendu } from "./pendu/game.ts";
import { Pendu } from "./pendu/Pendu.tsx";
import { taquin } from "./taquin/game.ts";
import { Sketch as TraySketch } from "./taquin/Sketch.tsx";
import { Taquin } from "./taquin/Taquin.tsx";

interface Entry {
  name: string;
  title: string;
  summary: string;
  picture: ComponentChildren;
  game: Game;
  Screen: ComponentType<SectionProps>;
}

export const GAMES: readonly Entry[] = [
  {
    name: "pendu",
    title: "Pendu",
    summary: "Trouvez le mot lettre par lettre : seul, à deux, ou contre un ordinateur qui explique ses choix.",
    picture: <Gallows mistakes={8} />,
    game: pendu,
    Screen: Pendu,
  },
  {
    name: "taquin",
    title: "Taquin",
    summary: "Faites glisser les pièces pour les ranger, puis comparez vos coups à ceux du solveur.",
    picture: <TraySketch tiles={[3, 1, 2, 6, 4, 5, 7, 0, 8]} />,
    game: taquin,
    Screen: Taquin,
  },
  {
    name: "judootomate",
    title: "Judootomate",
    summary: "Un combat contre un automate cellulaire : videz la grille ou figez-la, en peu de clics.",
    picture: <GridSketch />,
    game: judootomate,
    Screen: Judootomate,
  },
];
