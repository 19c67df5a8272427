"""The Judootomate's grid on a full screen: how cells are drawn, and which one the mouse is on."""

from rich.text import Text
from textual import events
from textual.containers import ScrollableContainer
from textual.geometry import Region
from textual.message import Message
from textual.widget import Widget
from textual.widgets import Static

from marelle.judootomate.rules import Button, Cell, Grid, Move

_BUTTONS = {1: Button.LEFT, 3: Button.RIGHT}
_CELL_SIZES = (6, 3), (4, 2), (3, 1), (2, 1)
_PANEL_WIDTH = 29
# By whether the cell is alive, then whether it would change.
_SIGNS = {(True, False): "●", (False, False): "·", (True, True): "×", (False, True): "+"}
# Two shades each, as on a chessboard, so that neighbours can be told apart without lines between them.
_INTERIOR = {True: ("#000000 on #5fd787", "#000000 on #5faf5f"), False: ("#ffffff on #303030", "#ffffff on #262626")}
_BORDER = {True: ("#000000 on #87afd7", "#000000 on #5f87af"), False: ("#ffffff on #121212", "#ffffff on #080808")}
_UNSTABLE = {True: "bold #000000 on #ff8787", False: "bold #ffffff on #870000"}
_PREVIEWED = {True: "bold #000000 on #ffd75f", False: "bold #ffffff on #af5f00"}


class GridView(Widget):
    """Draws the cells as large as its frame allows."""

    DEFAULT_CSS = "GridView { width: auto; height: auto; text-wrap: nowrap; text-overflow: clip; }"

    class Clicked(Message):
        def __init__(self, move: Move) -> None:
            super().__init__()
            self.move = move

    def __init__(self, grid: Grid, *, playing: bool) -> None:
        super().__init__()
        self.grid = grid
        self.cursor: Cell | None = (grid.columns // 2, grid.rows // 2) if playing else None
        self.hinted: Cell | None = None
        self.shows_unstable = self.shows_preview = playing
        self._cell_size = _CELL_SIZES[-1]

    def fit(self, width: int, height: int) -> None:
        fitting = (
            size for size in _CELL_SIZES if size[0] * self.grid.columns <= width and size[1] * self.grid.rows <= height
        )
        self._cell_size = next(fitting, _CELL_SIZES[-1])
        self.styles.width, self.styles.height = (
            self._cell_size[0] * self.grid.columns,
            self._cell_size[1] * self.grid.rows,
        )

    def move_cursor(self, x: int, y: int) -> None:
        if self.grid.contains(x, y):
            self.cursor = x, y
            self.refresh()
            width, height = self._cell_size
            if isinstance(self.parent, Widget):
                self.parent.scroll_to_region(Region(x * width, y * height, width, height), animate=False)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self._follow(event)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if button := _BUTTONS.get(event.button):
            self._follow(event)
            self.post_message(self.Clicked(Move(button, *self._cell_at(event))))

    def _follow(self, event: events.MouseEvent) -> None:
        if self.cursor not in (None, cell := self._cell_at(event)):
            self.move_cursor(*cell)

    def _cell_at(self, event: events.MouseEvent) -> Cell:
        return event.x // self._cell_size[0], event.y // self._cell_size[1]

    def render(self) -> Text:
        grid = self.grid
        previewed = grid.changes(Move(Button.LEFT, *self.cursor)) if self.cursor and self.shows_preview else 0
        marked = grid.unstable if self.shows_unstable else previewed
        lines = []
        for y in range(grid.rows):
            cells = [(self._draw(x, y, marked), self._style(x, y, marked, previewed)) for x in range(grid.columns)]
            for line in range(self._cell_size[1]):
                lines.append(Text.assemble(*((drawing[line], style) for drawing, style in cells)))
        return Text("\n", no_wrap=True, overflow="crop").join(lines)

    def _style(self, x: int, y: int, marked: int, previewed: int) -> str:
        bit = self.grid.bit(x, y)
        alive = bool(self.grid.alive & bit)
        if self.app.no_color:
            emphasis = "bold underline" if previewed & bit else "" if self.grid.interior & bit else "dim"
            return f"{'reverse' if alive else ''} {emphasis}".strip()
        if previewed & bit:
            return _PREVIEWED[alive]
        if marked & bit:
            return _UNSTABLE[alive]
        return (_INTERIOR if self.grid.interior & bit else _BORDER)[alive][(x + y) % 2]

    def _draw(self, x: int, y: int, marked: int) -> list[str]:
        """A cell's lines. Its sign tells its state too, for those who do not see colours."""
        bit = self.grid.bit(x, y)
        sign = "?" if (x, y) == self.hinted else _SIGNS[bool(self.grid.alive & bit), bool(marked & bit)]
        width, height = self._cell_size
        inside = [(sign if line == (height - 1) // 2 else "").center(width - 2) for line in range(height)]
        if (x, y) != self.cursor:
            edges = ["  "] * height
        else:
            edges = ["[]"] if height == 1 else ["┏┓", *["┃┃"] * (height - 2), "┗┛"]
        return [
            (left + middle + right)[:width] for (left, right), middle in zip(map(tuple, edges), inside, strict=True)
        ]


class GridFrame(ScrollableContainer, can_focus=False):
    """Centres the grid, and scrolls if even the smallest cells do not fit."""

    DEFAULT_CSS = "GridFrame { align: center middle; scrollbar-size: 1 1; }"

    def on_resize(self, event: events.Resize) -> None:
        view = self.query_one(GridView)
        view.fit(*event.size)
        if view.cursor:
            self.call_after_refresh(view.move_cursor, *view.cursor)


class GridStage(Widget):
    """The grid, with a panel of help beside it; or, where both do not fit, with one line of keys under it."""

    DEFAULT_CSS = f"""
    GridStage {{ height: 1fr; }}
    #panel {{ dock: right; width: {_PANEL_WIDTH}; height: 100%; content-align: left middle; padding-left: 1; }}
    #keys {{ text-align: center; }}
    """

    def __init__(self, view: GridView, panel: str, keys: str) -> None:
        self._view, self._panel, self._keys = view, Static(panel, id="panel"), Static(keys, id="keys")
        self._panel_height = len(panel.splitlines())
        super().__init__(GridFrame(view), self._panel, self._keys)

    def on_resize(self, event: events.Resize) -> None:
        width, height = event.size
        narrowest = _CELL_SIZES[-1][0] * self._view.grid.columns
        self._panel.display = narrowest + _PANEL_WIDTH < width and self._panel_height <= height
        self._keys.display = not self._panel.display
