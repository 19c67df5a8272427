"""A game in progress, and what it says to the player, whatever the screen."""

from marelle.judootomate.coach import Coach, describe_hint
from marelle.judootomate.deals import Deal, code_of
from marelle.judootomate.rules import Grid, Move, Win
from marelle.play.commands import NOTHING_TO_DO, Command, travel
from marelle.play.session import Session
from marelle.play.wording import counted


class Game:
    def __init__(self, deal: Deal) -> None:
        self.deal = deal
        self.session = Session.start(deal.grid)
        self.coach = Coach()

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
        moves = self.coach.winning_moves(self.grid)
        return moves[0] if moves else None, describe_hint(moves, spelt=True)

    def victory(self) -> str | None:
        """The last line of a game that is won."""
        win = self.grid.win
        return announce_win(win, self.session.moves) if win else None

    def comparison(self) -> str | None:
        return compare(self.deal, self.session.moves) if self.grid.win else None


def announce_win(win: Win, clicks: int) -> str:
    return f"Gagné en {counted(clicks, 'clic')} : {win.value}."


def compare(deal: Deal, clicks: int) -> str | None:
    """How a win compares with the one that the deal came with."""
    if (target := deal.clicks_to_beat) is None:
        return None
    verdict = "Battu !" if clicks < target else "Égalé !" if clicks == target else ""
    return f"Le score à battre était de {counted(target, 'clic')}. {verdict}".strip()
