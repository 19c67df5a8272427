"""Whether a program counts from 0 or from 1, where nothing that it declares says so."""

from collections import defaultdict
from collections.abc import Iterable

from marelle.language.checker.context import Context
from marelle.language.checker.facts import Indexing
from marelle.language.checker.folding import known_value
from marelle.language.checker.reach import Reach, counting_frame, last_assignment, length_of, reaches
from marelle.language.source import Span
from marelle.language.symbols import Variable
from marelle.language.tree import Aggregate, Expression, Literal, Name
from marelle.language.types import ANY, TEXTS, ArrayType

_PLAIN, _CONVENTION, _SHIFTED = 3, 2, 1
"""The weight of a clue. `s[i - 1]` says less than `s[i]`, since a test often keeps it from the ends."""


class Clues:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._limits: dict[Variable | None, list[Expression]] = defaultdict(list)
        for test in context.facts.comparisons:
            for name, operator, limit in zip(test.operands, test.operators, test.operands[1:], strict=False):
                if isinstance(name, Name) and operator in "≤>=" and len(self._limits[name.symbol]) < 8:
                    self._limits[name.symbol].append(limit)

    def for_texts(self) -> Span | None:
        """The place that shows best that texts count from 1, if they do."""
        facts = self._context.facts
        indexings = [found for found in facts.indexings if found.base.type in TEXTS or found.base.type is ANY]
        return self._weigh(indexings, [(base, _CONVENTION, span) for base, span in facts.conventions])

    def for_arrays(self, indexings: Iterable[Indexing]) -> Span | None:
        return self._weigh(indexings, [])

    def _weigh(self, indexings: Iterable[Indexing], clues: list[tuple[int, int, Span]]) -> Span | None:
        for indexing in indexings:
            if (base := self._base_shown(indexing)) is not None:
                clues.append(
                    (base, _PLAIN if isinstance(indexing.position, Name | Literal) else _SHIFTED, indexing.span)
                )
        if sum(weight if base else -weight for base, weight, _ in clues) <= 0:
            return None
        return max((clue for clue in clues if clue[0]), key=lambda clue: clue[1])[2]

    def _base_shown(self, indexing: Indexing) -> int | None:
        context, index = self._context, indexing.position
        found = reaches(context, index, indexing.frame, sure=False)
        if isinstance(index, Name) and not counting_frame(index.symbol, indexing.frame):
            for limit in self._limits.get(index.symbol, ()):
                found += [end for end in reaches(context, limit, None, sure=False) if end != Reach(None, 0)]
        if Reach(None, 0) in found:
            return 0
        if any(isinstance(end.term, str) and end == (length_of(context, indexing.base), 0) for end in found):
            return 1
        if Reach(None, 1) in found and isinstance(index, Name):
            return 1 if any(self._may_be_length(end, indexing.base) for end in found) else None
        return None

    def _may_be_length(self, end: Reach, container: Expression) -> bool:
        if end.term:
            return end.offset == 0
        length = self._known_length(container)
        return end.offset > 1 and (end.offset == length or (length is None and isinstance(container.type, ArrayType)))

    def _known_length(self, container: Expression) -> int | None:
        if isinstance(container.type, ArrayType):
            literal = self._context.facts.listed.get(container.type)
            return len(literal.items) if isinstance(literal, Aggregate) else None
        write = last_assignment(self._context, container) if isinstance(container, Name) else None
        text = known_value(write.value if write and write.value else container)
        return len(text) if isinstance(text, str) else None
