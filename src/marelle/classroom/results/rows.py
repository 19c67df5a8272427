"""One line of the class's results."""

from typing import NamedTuple

from marelle.classroom.checking.verdict import DOUBT, State


class Result(NamedTuple):
    state: State
    message: str
    points: float


class Row(NamedTuple):
    """It is kept until the whole class is graded, so it holds none of the pupil's files."""

    pupil: str
    source: str
    mark: float
    notes: tuple[str, ...]
    results: tuple[Result, ...]
    """One for each of the exercise's checks."""
    report: str
    """Its path in the results' folder."""

    @property
    def is_doubtful(self) -> bool:
        return any(note.startswith(DOUBT) for note in self.notes)
