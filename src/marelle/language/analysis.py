"""From a source to a checked tree and its diagnostics."""

from typing import NamedTuple

from marelle.language.checker import check
from marelle.language.diagnostics.model import Diagnostic
from marelle.language.limits import DeepRecursion
from marelle.language.parser import parse
from marelle.language.source import Source
from marelle.language.tree import Program


class Analysis(NamedTuple):
    source: Source
    program: Program
    diagnostics: list[Diagnostic]
    """In the order of the text."""

    @property
    def errors(self) -> list[Diagnostic]:
        """The program can run only if there is none."""
        return [found for found in self.diagnostics if found.severity == "erreur"]


def analyse(source: Source, indices: int | None = None) -> Analysis:
    """Never raises, whatever the text. `indices` makes arrays and texts count strictly from 0 or from 1."""
    with DeepRecursion():
        program, diagnostics = parse(source)
        diagnostics += check(program, source, indices)
    return Analysis(source, program, sorted(diagnostics, key=lambda found: found.span.start))
