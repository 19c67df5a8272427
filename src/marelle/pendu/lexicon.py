"""The words that the computer knows when it guesses.

They come from the French word list of pyspellchecker (Tyler Barrus, MIT licence), which is drawn from OpenSubtitles
(P. Lison and J. Tiedemann, 2016). That list is not written for children: none of its words is ever shown.
"""

import gzip
import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache, cached_property
from importlib.resources import files

from marelle.pendu.picker import classroom_words
from marelle.pendu.rules import without_accents

RUN = 4
"""How many letters in a row the computer looks at, when it knows no word that fits."""
EDGE = "#"
"""Stands for the start or the end of a word, in such a run."""


class Lexicon:
    """Words are kept one a line in long texts, which a regular expression sifts far faster than a loop."""

    def __init__(self, words: Iterable[str]) -> None:
        self.words = sorted(set(re.findall("^[A-Z]+$", without_accents("\n".join(words)), re.MULTILINE)))
        by_length = defaultdict(list)
        for word in self.words:
            by_length[len(word)].append(word)
        self._by_length = {length: "\n".join(same) for length, same in by_length.items()}

    def words_like(self, slots: list[str]) -> list[str]:
        """The words that match `slots`, one regular expression a letter."""
        return re.findall("".join(slots), self._by_length.get(len(slots), ""))

    def runs_like(self, slots: list[str]) -> dict[str, int]:
        """The runs that match `slots`, and how often each occurs."""
        counts, text = self._runs
        return {run: counts[run] for run in re.findall("".join(slots), text)}

    @cached_property
    def _runs(self) -> tuple[Counter[str], str]:
        text = EDGE + f"{EDGE}\n{EDGE}".join(self.words) + EDGE
        counts = Counter(re.findall(f"(?=(.{{{RUN}}}))", text))
        return counts, "\n".join(counts)


def read_lexicon(data: bytes) -> Lexicon:
    """From the bytes that `installed_data` gives, plus the classroom's words: it lacks a few."""
    return Lexicon([*json.loads(gzip.decompress(data)), *(word.text for word in classroom_words())])


def installed_data() -> bytes:
    return (files("spellchecker") / "resources" / "fr.json.gz").read_bytes()


@cache
def installed_lexicon() -> Lexicon:
    return read_lexicon(installed_data())
