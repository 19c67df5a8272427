"""One word to guess, the gallows, and who scores."""

from __future__ import annotations

import unicodedata
from dataclasses import dataclass, replace
from enum import Enum
from string import ascii_uppercase

MAX_MISTAKES = 11
HIDDEN = "_"
ALPHABET = frozenset(ascii_uppercase)

_GALLOWS = (
    "  _____  ",
    "  |/  |  ",
    "  |   O  ",
    "  |  -+- ",
    "  |  / \\ ",
    "  |      ",
    " ---     ",
)
# For each character of the drawing, in hexadecimal, the number of mistakes from which it shows.
_SHOWN_FROM = (
    "004444400",
    "002300500",
    "002000600",
    "002008790",
    "00200A0B0",
    "002000000",
    "011100000",
)


class Rules(Enum):
    USUAL = "usual"
    ORIGINAL = "original"
    """The document to the letter: its scoring rewards the loser, and it knows no accents."""


class Refused(ValueError):
    """An entry to ask again. Its text gives the reason in French, and never repeats a secret word."""


def without_accents(text: str) -> str:
    """`text` as the letters that reveal it: `Cœur brisé` is `COEUR BRISE`."""
    return "".join(c for c in unicodedata.normalize("NFD", in_capitals(text)) if not unicodedata.combining(c))


def in_capitals(text: str) -> str:
    return unicodedata.normalize("NFC", text).upper().replace("Œ", "OE").replace("Æ", "AE")


def read_word(entry: str, rules: Rules) -> str:
    """The word that a player typed, in capitals."""
    word = entry.strip()
    if not word:
        raise Refused("Il faut un mot d’au moins une lettre.")
    if not _is_letters(word):
        raise Refused("Le mot ne doit contenir que des lettres : ni chiffre, ni espace, ni tiret, ni autre signe.")
    if rules is Rules.ORIGINAL and not word.isascii():
        raise Refused("Avec les règles d’origine, le mot ne doit contenir que des lettres de a à z, sans accent.")
    return in_capitals(word)


def read_letter(entry: str, rules: Rules) -> str:
    """The letter that a player typed, from A to Z."""
    typed = unicodedata.normalize("NFC", entry.strip())
    if len(typed) != 1:
        raise Refused("Tapez une seule lettre." if typed else "Tapez une lettre.")
    if not _is_letters(typed):
        raise Refused("Ce caractère n’est pas une lettre de l’alphabet.")
    if rules is Rules.ORIGINAL and not typed.isascii():
        raise Refused("Avec les règles d’origine, seules les lettres de a à z, sans accent, sont permises.")
    letter = without_accents(typed)
    if len(letter) > 1:
        raise Refused(f"« {typed} » compte pour deux lettres, {letter[0]} et {letter[1]} : tapez-en une seule.")
    return letter


def _is_letters(text: str) -> bool:
    letters = without_accents(text)
    return bool(letters) and set(letters) <= ALPHABET and len(letters) == len(in_capitals(text))


def gallows(mistakes: int) -> list[str]:
    return [
        "".join(stroke if int(threshold, 16) <= mistakes else " " for stroke, threshold in zip(*row, strict=True))
        for row in zip(_GALLOWS, _SHOWN_FROM, strict=True)
    ]


@dataclass(frozen=True)
class Phase:
    """One player guessing one word."""

    word: str
    """In capitals, with its accents. Hyphens and apostrophes show from the start."""
    rules: Rules = Rules.USUAL
    tried: str = ""
    mistakes: int = 0

    @property
    def masked(self) -> str:
        pairs = zip(self.word, without_accents(self.word), strict=True)
        return "".join(HIDDEN if letter in ALPHABET and letter not in self.tried else shown for shown, letter in pairs)

    @property
    def found(self) -> bool:
        return HIDDEN not in self.masked

    @property
    def hanged(self) -> bool:
        return self.mistakes >= MAX_MISTAKES

    @property
    def over(self) -> bool:
        return self.found or self.hanged

    @property
    def guesser_scores(self) -> bool:
        """Once the phase is over. Otherwise, the one who picked the word does."""
        return self.hanged if self.rules is Rules.ORIGINAL else self.found

    def holds(self, letter: str) -> bool:
        return letter in without_accents(self.word)

    def guess(self, letter: str) -> Phase:
        again = letter in self.tried
        if self.over or (again and self.rules is Rules.USUAL):
            return self
        tried = self.tried if again else self.tried + letter
        return replace(self, tried=tried, mistakes=self.mistakes + (not self.holds(letter)))
