"""A game in progress, as a list of immutable states: undoing is stepping back in the list."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Generic, TypeVar

State = TypeVar("State")


@dataclass(frozen=True)
class Session(Generic[State]):
    """Every method returns a new session; one that has nothing to do returns the same."""

    states: tuple[State, ...]
    moves: int = 0
    """How many moves lead from the deal to the present state. Undone moves do not count."""

    @staticmethod
    def start(deal: State) -> Session[State]:
        return Session((deal,))

    @property
    def deal(self) -> State:
        return self.states[0]

    @property
    def state(self) -> State:
        return self.states[self.moves]

    @property
    def can_undo(self) -> bool:
        return self.moves > 0

    @property
    def can_redo(self) -> bool:
        return self.moves < len(self.states) - 1

    def play(self, state: State) -> Session[State]:
        """One move, which leads to `state`. What was undone can no longer be redone."""
        return Session((*self.states[: self.moves + 1], state), self.moves + 1)

    def undo(self) -> Session[State]:
        return replace(self, moves=self.moves - 1) if self.can_undo else self

    def redo(self) -> Session[State]:
        return replace(self, moves=self.moves + 1) if self.can_redo else self

    def restart(self) -> Session[State]:
        """Back to the deal. The moves can be redone, so a restart by mistake loses nothing."""
        return replace(self, moves=0) if self.can_undo else self
