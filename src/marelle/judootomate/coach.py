"""Hints."""

from marelle.judootomate.rules import Button, Grid, Move
from marelle.judootomate.solver import solve
from marelle.play.wording import counted

NONE_FOUND = "Aucune solution trouvée. Il en existe peut-être une : la recherche n’essaie pas tout."


class Coach:
    """Remembers a win all along its way: a new search at each click might change its mind for ever."""

    def __init__(self) -> None:
        self._wins: dict[Grid, list[Move]] = {}

    def winning_moves(self, grid: Grid) -> list[Move]:
        """Empty if none were found."""
        if grid not in self._wins:
            reached, moves = grid, solve(grid) or []
            for index, move in enumerate(moves):
                self._wins[reached] = moves[index:]
                reached = reached.after(move)
        return self._wins.get(grid, [])


def describe_hint(moves: list[Move], *, spelt: bool) -> str:
    """The first of these winning moves: `spelt` as a prompt reads it, or else marked on the screen."""
    if not moves:
        return NONE_FOUND
    move, side = moves[0], "gauche" if moves[0].button is Button.LEFT else "droit"
    where = f", colonne {move.x}, ligne {move.y} ({move})" if spelt else " sur la case marquée"
    return f"Indice : clic {side}{where}. Vous pouvez gagner en {counted(len(moves), 'clic')}."
