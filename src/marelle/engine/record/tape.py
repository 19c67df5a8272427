"""The console of a recorded run."""

from marelle.engine.console import Console
from marelle.engine.record.journal import Journal


class Tape:
    """Stands before the caller's console, and notes during which step each thing happened on it."""

    def __init__(self, console: Console, journal: Journal) -> None:
        self.interactive = console.interactive
        self.warn = console.warn
        self.texts: list[str] = []
        self.writing_steps: list[int] = []
        self.reading_steps: list[int] = []
        self.clearing_steps: list[int] = []
        self._console = console
        self._journal = journal

    def write(self, text: str) -> None:
        self._journal.spend(len(text))
        self._console.write(text)
        self.texts.append(text)
        self.writing_steps.append(len(self._journal.probes))

    def read_line(self) -> str | None:
        line = self._console.read_line()
        if line is not None:
            self.reading_steps.append(len(self._journal.probes))
        return line

    def clear(self) -> None:
        self._console.clear()
        self.clearing_steps.append(len(self._journal.probes))
