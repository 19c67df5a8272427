"""The computer as a guesser. It is given what the screen shows, never the word, and says why it picks each letter."""

from dataclasses import dataclass

from marelle.pendu.lexicon import EDGE, RUN, Lexicon
from marelle.pendu.rules import ALPHABET, HIDDEN, without_accents

# The alphabet from its most to its least common letter in French: it settles ties, and is the last resort.
_BY_FREQUENCY = "EASINTRULODCPMVGFBQHXJYZKW"
# How much more a run is trusted for each of its characters that is known.
_TRUST = 5


@dataclass(frozen=True)
class Guess:
    letter: str
    reason: str
    """In French, to follow the letter and a colon."""

    @property
    def proposal(self) -> str:
        return f"Je propose {self.letter} : {self.reason}"

    @property
    def hint(self) -> str:
        return f"Indice : essayez {self.letter}, car {self.reason}"


def choose_letter(lexicon: Lexicon, masked: str, tried: str) -> Guess:
    """The untried letter that is the most likely to be in the word."""
    untried = [letter for letter in _BY_FREQUENCY if letter not in tried]
    # Hyphens and apostrophes are edges of words too.
    pattern = "".join(c if c in ALPHABET or c == HIDDEN else EDGE for c in without_accents(masked))
    return (
        _from_words(lexicon, pattern, untried)
        or _from_runs(lexicon, pattern, untried)
        or Guess(untried[0], "aucun mot connu ne convient ; c’est la plus fréquente des lettres qui restent.")
    )


def _slots(pattern: str, untried: list[str]) -> list[str]:
    """A letter that was tried shows wherever it stands, so it cannot be behind a blank."""
    return [f"[{''.join(untried)}]" if c == HIDDEN else c for c in pattern]


def _from_words(lexicon: Lexicon, pattern: str, untried: list[str]) -> Guess | None:
    candidates = lexicon.words_like(_slots(pattern, untried))
    if not candidates:
        return None
    counts = {letter: len([word for word in candidates if letter in word]) for letter in untried}
    letter = max(untried, key=counts.__getitem__)
    count, total = counts[letter], len(candidates)
    if total == 1:
        return Guess(letter, "un seul mot connu convient, et il contient cette lettre.")
    possible = f"{_spaced(total)} mots encore possibles"
    if count == total:
        return Guess(letter, f"cette lettre est dans chacun des {possible}.")
    return Guess(letter, f"cette lettre est dans {_spaced(count)} des {possible} ({100 * count // total} %).")


def _from_runs(lexicon: Lexicon, pattern: str, untried: list[str]) -> Guess | None:
    """For a word outside the lexicon: which letters known words have between the same neighbours."""
    padded = EDGE + pattern + EDGE
    odds = _odds_by_blank(lexicon, padded, untried)
    if not odds:
        return None
    absent = dict.fromkeys(untried, 1.0)
    for letters in odds.values():
        for letter, probability in letters.items():
            absent[letter] *= 1 - probability
    letter = min(untried, key=absent.__getitem__)
    place = max(odds, key=lambda blank: odds[blank].get(letter, 0))
    return Guess(letter, f"aucun mot connu ne convient, mais cette lettre irait bien {_where(padded, place)}.")


def _where(padded: str, place: int) -> str:
    before, after = padded[place - 1], padded[place + 1]
    if before in ALPHABET and after in ALPHABET:
        return f"entre {before} et {after}"
    if before in ALPHABET or after in ALPHABET:
        return f"après {before}" if before in ALPHABET else f"avant {after}"
    return "au début" if place == 1 else "à la fin" if place == len(padded) - 2 else f"en {place}e position"


def _odds_by_blank(lexicon: Lexicon, padded: str, untried: list[str]) -> dict[int, dict[str, float]]:
    """For each blank, the probability of each letter: a weighted mean over the runs that cover the blank."""
    weights: dict[int, dict[str, float]] = {}
    for start in range(len(padded) - RUN + 1):
        window = padded[start : start + RUN]
        blanks = [offset for offset, c in enumerate(window) if c == HIDDEN]
        runs = lexicon.runs_like(_slots(window, untried)) if blanks else {}
        if not runs:
            continue
        share = _TRUST ** (RUN - len(blanks)) / sum(runs.values())
        for offset in blanks:
            letters = weights.setdefault(start + offset, {})
            for run, count in runs.items():
                letters[run[offset]] = letters.get(run[offset], 0) + count * share
    return {blank: _normalised(letters) for blank, letters in weights.items()}


def _normalised(weights: dict[str, float]) -> dict[str, float]:
    total = sum(weights.values())
    return {letter: weight / total for letter, weight in weights.items()}


def _spaced(number: int) -> str:
    return f"{number:,}".replace(",", " ")
