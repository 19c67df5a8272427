"""Two players, their scores and whose turn it is, and what the game says, whatever the screen."""

from __future__ import annotations

from dataclasses import dataclass, replace
from enum import Enum

from marelle.pendu.rules import Phase, Rules, without_accents
from marelle.play.wording import counted

COMPUTER = 2


class Mode(Enum):
    TWO_PLAYERS = "two players"
    SOLO = "solo"
    """The computer, as player 2, only picks words: a round has one phase."""
    AGAINST_COMPUTER = "against the computer"


@dataclass(frozen=True)
class Match:
    mode: Mode = Mode.TWO_PLAYERS
    rules: Rules = Rules.USUAL
    scores: tuple[int, int] = (0, 0)

    @property
    def guessers(self) -> tuple[int, ...]:
        """Who guesses in each phase of a round."""
        return (1,) if self.mode is Mode.SOLO else (2, 1)

    def is_computer(self, player: int) -> bool:
        return player == COMPUTER and self.mode is not Mode.TWO_PLAYERS

    def begin(self, word: str) -> Phase:
        """The original rules know no accents, so a word from a list loses its own."""
        return Phase(without_accents(word) if self.rules is Rules.ORIGINAL else word, self.rules)

    def scored(self, phase: Phase, guesser: int) -> Match:
        first, second = self.scores
        return replace(self, scores=(first + 1, second) if _scorer(phase, guesser) == 1 else (first, second + 1))

    @property
    def leader(self) -> int | None:
        first, second = self.scores
        return None if first == second else 1 if first > second else 2

    @property
    def verdict(self) -> str:
        return f"joueur {self.leader} gagne" if self.leader else "match nul"

    def outcome(self, phase: Phase, guesser: int) -> str:
        """How a phase ended, and who scores."""
        if phase.found:
            mistakes = f"avec {counted(phase.mistakes, 'erreur')}" if phase.mistakes else "sans erreur"
            how = f"Le mot {phase.word} est trouvé, {mistakes}."
        else:
            how = f"Pendu ! Le mot était {phase.word}."
        scorer = _scorer(phase, guesser)
        return f"{how} Un point pour {'l’ordinateur' if self.is_computer(scorer) else f'le joueur {scorer}'}."


def other(player: int) -> int:
    return 3 - player


def reminder(phase: Phase, letter: str) -> str | None:
    """What to say before `letter` is played, if it was already."""
    if letter not in phase.tried:
        return None
    costs = phase.guess(letter).mistakes > phase.mistakes
    return f"Vous avez déjà essayé la lettre {letter} : {'une erreur de plus' if costs else 'cela ne compte pas'}."


def _scorer(phase: Phase, guesser: int) -> int:
    return guesser if phase.guesser_scores else other(guesser)
