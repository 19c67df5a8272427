"""The Taquin on a full screen, played with the arrows or the mouse."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.message import Message
from textual.widget import Widget
from textual.widgets import Footer

from marelle.cli.screens.game import GameScreen
from marelle.cli.taquin_lines import conclude, describe_code
from marelle.play.commands import NOTHING_TO_DO, Command, travel
from marelle.play.session import Session
from marelle.play.wording import counted
from marelle.taquin.board import Board
from marelle.taquin.coach import Coach
from marelle.taquin.text import announce_win

_RULES = "Rangez les pièces, la case vide en haut à gauche. Les flèches ou un clic les font glisser."
_CELL_SIZES = (9, 3), (6, 3), (6, 1), (4, 1)
_AT_HOME, _ASTRAY, _HINTED = "bold #7ee2a8", "bold #f2f2f2", "bold reverse #ffd75f"


class BoardView(Widget):
    """Draws the tiles as large as the window allows."""

    DEFAULT_CSS = "BoardView { height: 1fr; text-wrap: nowrap; text-overflow: clip; }"

    class Clicked(Message):
        def __init__(self, cell: int) -> None:
            super().__init__()
            self.cell = cell

    def __init__(self, board: Board) -> None:
        super().__init__()
        self.board = board
        self.hinted: int | None = None

    def render(self) -> Text:
        width, height, left, top = self._measure()
        if width * self.board.columns > self.size.width or height * self.board.rows > self.size.height:
            return Text("Agrandissez la fenêtre.")
        picture = Text("\n" * top, no_wrap=True, overflow="crop")
        for row, tiles in enumerate(self.board.grid):
            for line in range(height):
                picture.append(" " * left)
                for cell, tile in enumerate(tiles, row * self.board.columns):
                    style = _HINTED if tile == self.hinted else _AT_HOME if tile == cell else _ASTRAY
                    picture.append(_draw_tile(tile, width, height, at_home=tile == cell)[line], style)
                picture.append("\n")
        return picture

    def on_click(self, event: events.Click) -> None:
        width, height, left, top = self._measure()
        row, column = (event.y - top) // height, (event.x - left) // width
        if 0 <= row < self.board.rows and 0 <= column < self.board.columns:
            self.post_message(self.Clicked(row * self.board.columns + column))

    def _measure(self) -> tuple[int, int, int, int]:
        """A cell's width and height, then the margins that centre the board."""
        for width, height in _CELL_SIZES:
            spare = self.size.width - width * self.board.columns, self.size.height - height * self.board.rows
            if min(spare) >= 0:
                break
        return width, height, max(0, spare[0] // 2), max(0, spare[1] // 2)


def _draw_tile(tile: int, width: int, height: int, *, at_home: bool) -> list[str]:
    """A tile at home differs by its frame too, for those who do not see colours."""
    inside = width - 2
    if not tile:
        return [" " * width] * height
    if height == 1:
        return [(f"[{tile:>2}]" if at_home else f"{tile:>3} ").center(width)]
    top, side, bottom = ("╔═╗", "║", "╚═╝") if at_home else ("╭─╮", "│", "╰─╯")
    top, bottom = (start + line * inside + end for start, line, end in map(tuple, (top, bottom)))
    return [top, f"{side}{str(tile).center(inside)}{side}", bottom]


class TaquinApp(GameScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "push(-1, 0)", show=False),
        Binding("down", "push(1, 0)", show=False),
        Binding("left", "push(0, -1)", show=False),
        Binding("right", "push(0, 1)", show=False),
        Binding("question_mark", "hint", "Indice"),
        Binding("a,ctrl+z,backspace", "travel('annuler')", "Annuler"),
        Binding("r,ctrl+y", "travel('refaire')", "Refaire"),
        Binding("d", "travel('recommencer')", "Début"),
        Binding("n", "deal", "Nouvelle partie"),
        Binding("q,escape,ctrl+c", "quit", "Quitter"),
    ]

    def __init__(self, deal: Board, next_deal: Callable[[], Board]) -> None:
        super().__init__()
        self.session, self.coach = Session.start(deal), Coach()
        self._next_deal = next_deal

    def stage(self) -> BoardView:
        return BoardView(self.session.state)

    def compose(self) -> ComposeResult:
        yield from super().compose()
        yield Footer()

    def on_mount(self) -> None:
        self._show(_RULES)

    def action_push(self, down: int, right: int) -> None:
        if tile := self.session.state.tile_pushed(down, right):
            self._slide((tile,))

    def on_board_view_clicked(self, event: BoardView.Clicked) -> None:
        if tiles := self.session.state.tiles_up_to(event.cell):
            self._slide(tiles)
        else:
            self._show("Cliquez sur une pièce de la ligne ou de la colonne de la case vide.")

    def action_hint(self) -> None:
        if not self.session.state.is_solved:
            search = partial(self.coach.hint, self.session.state)
            self.think("Recherche d’un indice…", search, lambda hint: self._show(str(hint), hint.tile))

    def action_travel(self, name: str) -> None:
        before, self.session = self.session, travel(self.session, Command(name))
        self._show(NOTHING_TO_DO[Command(name)] if self.session is before else "")

    def action_deal(self) -> None:
        self.session, self.coach = Session.start(self._next_deal()), Coach()
        self._show(_RULES)

    def _slide(self, tiles: tuple[int, ...]) -> None:
        for tile in tiles:
            if not self.session.state.is_solved:
                self.session = self.session.play(self.session.state.slide(tile))
        self._show("")

    def _show(self, message: str, hinted: int | None = None) -> None:
        board, moves = self.session.state, self.session.moves
        if board.is_solved:
            message = announce_win(moves) + (f"\n{self.coach.verdict(self.session.deal, moves)}" if moves else "")
        view = self.query_one(BoardView)
        view.board, view.hinted = board, hinted
        view.refresh()
        title = f"Taquin {board.rows}×{board.columns} · {counted(moves, 'coup')}"
        self.write(title=title, message=message, code=describe_code(self.session.deal))


def play_full_screen(deal: Board, next_deal: Callable[[], Board]) -> None:
    app = TaquinApp(deal, next_deal)
    app.run()
    conclude(app.session, app.coach)
