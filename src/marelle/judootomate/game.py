"""A game in progress, and what it says to the player, whatever the screen."""

from marelle.judootomate.deals import Deal, code_of
from marelle.judootomate.rules import Button, Grid, Move
from marelle.judootomate.solver import solve
from marelle.play.commands import NOTHING_TO_DO, Command, travel
from marelle.play.session import Session
from marelle.play.wording import counted

NONE_FOUND = "Aucune solution trouvée. Il en existe peut-être une : la recherche n’essaie pas tout."


class Game:
    def __init__(self, deal: Deal) -> None:
        self.deal = deal
        self.session = Session.start(deal.grid)
        self._wins: dict[Grid, list[Move]] = {}

    @property
    def grid(self) -> Grid:
        return self.session.state

    def describe_code(self) -> str:
        return f"Code de la partie : {code_of(self.deal)}"

    def describe_target(self) -> str:
        target = self.deal.clicks_to_beat
        return f"Score à battre : {counted(target, 'clic')}" if target else ""

    def travel(self, command: Command) -> str | None:
        """Undoes, redoes or restarts; or says why it cannot."""
        before, self.session = self.session, travel(self.session, command)
        return NOTHING_TO_DO[command] if self.session is before else None

    def click(self, move: Move) -> bool:
        """Whether the click was a move: one outside the grid, or after the win, does nothing."""
        if self.grid.win or not self.grid.contains(move.x, move.y):
            return False
        self.session = self.session.play(self.grid.after(move))
        return True

    def hint(self) -> tuple[Move | None, str]:
        """The next click of a win, if one is found, and the sentence that tells it."""
        if self.grid.win:
            return None, "La partie est gagnée."
        moves = self._winning_moves()
        if not moves:
            return None, NONE_FOUND
        move, side = moves[0], "gauche" if moves[0].button is Button.LEFT else "droit"
        where = f"colonne {move.x}, ligne {move.y}"
        return move, f"Indice : clic {side}, {where} ({move}). Vous pouvez gagner en {counted(len(moves), 'clic')}."

    def _winning_moves(self) -> list[Move]:
        """A win is remembered all along its way: a new search at each click might change its mind for ever."""
        if self.grid not in self._wins:
            grid, moves = self.grid, solve(self.grid) or []
            for index, move in enumerate(moves):
                self._wins[grid] = moves[index:]
                grid = grid.after(move)
        return self._wins.get(self.grid, [])

    def victory(self) -> str | None:
        """The last line of a game that is won."""
        win = self.grid.win
        return f"Gagné en {counted(self.session.moves, 'clic')} : {win.value}." if win else None

    def comparison(self) -> str | None:
        """How the win compares with the one that the deal came with."""
        target = self.deal.clicks_to_beat
        if target is None or not self.grid.win:
            return None
        verdict = "Battu !" if self.session.moves < target else "Égalé !" if self.session.moves == target else ""
        return f"Le score à battre était de {counted(target, 'clic')}. {verdict}".strip()
