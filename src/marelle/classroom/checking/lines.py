"""A program's output as lines, told from its prompts."""

import re
from itertools import pairwise

from marelle.classroom.jobs import Outcome


def stretches(outcome: Outcome) -> list[list[str]]:
    """The lines written before the first read, between each read and the next, and after the last."""
    cuts = [0, *(at for at, _ in outcome.reads), len(outcome.output)]
    return [lines_of(outcome.output[start:end]) for start, end in pairwise(cuts)]


def lines_of(text: str) -> list[str]:
    return [line.rstrip() for line in text.splitlines() if line.strip()]


def without_prompts(reference: Outcome) -> list[str]:
    """A reference solution writes one line of prompt before each read, or nothing at all."""
    *before_reads, last = stretches(reference)
    return [*(line for lines in before_reads for line in lines[:-1]), *last]


def result_lines(outcome: Outcome, expected: list[str]) -> list[str]:
    """The output without its prompts and its title, whatever their wording."""
    vocabulary = _words(" ".join(expected))
    letters = set("".join(expected))
    kept: list[str] = []
    for number, lines in enumerate(stretches(outcome)):
        before_read = number < len(outcome.reads)
        for place, line in enumerate(lines, 1):
            is_wording = not _words(line) <= vocabulary
            is_prompt = before_read and (is_wording or (place == len(lines) and _could_ask(line, letters)))
            is_title = not kept and is_wording and (line.endswith(":") or not vocabulary)
            if line in expected or not (is_prompt or is_title):
                kept.append(line)
    return kept


def first_difference(expected: list[str], obtained: list[str]) -> int | None:
    """Counted from 1."""
    if expected == obtained:
        return None
    pairs = enumerate(zip(expected, obtained, strict=False), 1)
    return next((number for number, (one, other) in pairs if one != other), min(len(expected), len(obtained)) + 1)


def _could_ask(line: str, expected_letters: set[str]) -> bool:
    """A prompt may have no word at all: `n ?`, `[o/n]`."""
    return line.endswith(("?", ":", "=", ">")) or not set(filter(str.isalpha, line)) <= expected_letters


def _words(text: str) -> set[str]:
    return set(re.findall(r"[^\W\d_]{2,}", text))
