"""Whether a program writes the expected values, whatever its wording.

Each place in the output holds either a result or a label: a prompt's number, an echo of the input, some extra.
Nothing says which, so every reading is kept that has explained all the cases so far. A program passes while one is
left. Since a place keeps its role from case to case, a right value that only turns up by chance does not last.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from marelle.classroom.checking.equality import same
from marelle.classroom.checking.lines import stretches, without_prompts
from marelle.classroom.checking.places import Lexicon, Place
from marelle.classroom.jobs import Outcome

_MOST_READINGS = 64
_MOST_LABELS = 3000

Reading = dict[tuple[str, str, int], bool]
"""For each place, whether it holds a result."""


class Reader:
    def __init__(self, lexicon: Lexicon, tolerance: float = 0) -> None:
        self._lexicon = lexicon
        self._tolerance = tolerance
        self._readings: list[Reading] = [{}]

    def finds(self, values: Sequence[Any], outcome: Outcome) -> bool:
        expected = [self._lexicon.meaning(value) for value in values]
        places = list(self._lexicon.places(line for lines in stretches(outcome) for line in lines))
        if len(places) > len(expected) + _MOST_LABELS:
            return False
        typed = {value for place in self._lexicon.places(entry for _, entry in outcome.reads) for value in place.values}
        quoted = _merely_quoted(places, typed, expected)
        paths = [(reading, 0) for reading in self._readings]
        for place in places:
            paths = [step for path in paths for step in self._steps(*path, place, expected, place in quoted)]
            paths = sorted(paths, key=lambda path: -path[1])[:_MOST_READINGS]
        self._readings = [reading for reading, found in paths if found == len(expected)]
        return bool(self._readings)

    def _steps(
        self, reading: Reading, found: int, place: Place, expected: list[Any], quoted: bool
    ) -> list[tuple[Reading, int]]:
        """The ways to go past a place, each with how many expected values have then been found."""
        end = found + len(place.values)
        fits = not quoted and same(expected[found:end], list(place.values), tolerance=self._tolerance)
        if place.name in reading:
            return [(reading, found)] if not reading[place.name] else [(reading, end)] if fits else []
        as_label = (reading | {place.name: False}, found)
        return [(reading | {place.name: True}, end), as_label] if fits else [as_label]


def _merely_quoted(places: list[Place], typed: set[Any], expected: list[Any]) -> set[Place]:
    """In « le maximum de 7 et 3 est 3 », the 7 is no answer: the sentence picks another of the entries."""
    lines = defaultdict(list)
    for place in places:
        if typed.issuperset(place.values):
            lines[place.line].append(place)
    quoted: set[Place] = set()
    for echoes in lines.values():
        stated = [place.values for place in echoes if place.stated]
        if stated and not any(value in expected for values in stated for value in values):
            written = [place.values for place in echoes]
            quoted.update(place for place in echoes if not place.stated and written.count(place.values) == 1)
    return quoted


def reference_values(reference: Outcome, lexicon: Lexicon) -> list[Any]:
    """Every value that the reference writes outside its prompts; if there is none, its lines are the values."""
    lines = without_prompts(reference)
    return [value for place in lexicon.places(lines) for value in place.values] or [line.strip() for line in lines]
