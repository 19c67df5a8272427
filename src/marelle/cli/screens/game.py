"""What the games' full screens share: a title, a stage, a message, a code, and searches that freeze nothing."""

from collections.abc import Callable
from concurrent.futures import Future, wait
from threading import Thread
from typing import Any, TypeVar

from textual import events
from textual.app import App, ComposeResult
from textual.widget import Widget
from textual.widgets import Static

Result = TypeVar("Result")

# An answer that comes sooner is waited for: no message flickers, and keys typed ahead find it there.
_QUICK_SECONDS = 0.3
_SECONDS_BETWEEN_LOOKS = 0.05


class GameScreen(App[None]):
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    CSS = """
    #title, #message, #code { text-align: center; }
    #title { text-style: bold; background: $panel; }
    #message { height: auto; min-height: 2; }
    #code { color: $text-muted; }
    """

    def __init__(self) -> None:
        super().__init__()
        self._code = ""
        self._search: tuple[Future[Any], Callable[[Any], None]] | None = None

    @property
    def is_thinking(self) -> bool:
        return self._search is not None

    def stage(self) -> Widget:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        yield Static(id="title")
        yield self.stage()
        yield Static(id="message")
        yield Static(id="code")

    def on_mount(self) -> None:
        self.set_interval(_SECONDS_BETWEEN_LOOKS, self._collect)

    def on_resize(self, event: events.Resize) -> None:
        self._fit_code(event.size.width)

    def write(self, *, title: str, message: str, code: str) -> None:
        """Drops the search under way: it was about what the screen showed before."""
        self._search, self._code = None, code
        for name, text in ("#title", title), ("#message", message), ("#code", code):
            self.query_one(name, Static).update(text)
        self._fit_code(self.size.width)

    def think(self, label: str, search: Callable[[], Result], then: Callable[[Result], None]) -> None:
        """Runs `search` in a thread that leaving the game does not wait for, as it would for a Textual worker."""
        if self.is_thinking and str(self.query_one("#message", Static).content) == label:
            return
        answer: Future[Result] = Future()

        def work() -> None:
            try:
                answer.set_result(search())
            except Exception as error:
                answer.set_exception(error)

        Thread(target=work, daemon=True).start()
        self._search = answer, then
        self.query_one("#message", Static).update(label)
        wait([answer], _QUICK_SECONDS)
        self._collect()

    def _collect(self) -> None:
        if self._search and self._search[0].done():
            (answer, then), self._search = self._search, None
            then(answer.result())

    def _fit_code(self, width: int) -> None:
        """A long code takes several lines, which the stage needs more. A code is printed on leaving."""
        self.query("#code").set(display=len(self._code) <= width)
