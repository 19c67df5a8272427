"""A finished record, and the steps and states that are rebuilt from its journal on demand."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate
from operator import attrgetter, itemgetter
from typing import Any

from marelle.engine.arrays import plain
from marelle.engine.data import Value
from marelle.engine.record.journal import (
    CALL,
    CALLER,
    DEPTH,
    FUNCTION,
    SILENT,
    WHOLE,
    WRITE_WIDTH,
    Journal,
    Probe,
    Tape,
    text_of,
)
from marelle.engine.record.model import Change, Counts, Frame, Kind, State, Step
from marelle.engine.record.past import FrameValues, Past, alias_of, descend
from marelle.engine.settings import Outcome
from marelle.language import tree
from marelle.language.analysis import Analysis
from marelle.language.node import walk
from marelle.language.symbols import Variable

_WIDTH, _WRITES = attrgetter("width"), attrgetter("writes")
_ASSIGNMENTS = {"assign": 1, "swap": 2}


class Record:
    def __init__(self, analysis: Analysis, outcome: Outcome, journal: Journal, tape: Tape) -> None:
        self.analysis = analysis
        self.outcome = outcome
        self.output = "".join(tape.texts)
        self._journal = journal
        self._probes = journal.probes
        self._tape = tape
        self._output_ends = [0, *accumulate(map(len, tape.texts))]
        tape.texts.clear()

    def __len__(self) -> int:
        return len(self._probes)

    def line_at(self, number: int) -> int:
        return self._probes[number].line

    def kind_at(self, number: int) -> Kind:
        return self._probes[number].kind

    def depth_at(self, number: int) -> int:
        return self._depths[number]

    @cached_property
    def _depths(self) -> list[int]:
        starts = accumulate(map(_WIDTH, self._probes[:-1]), initial=0) if self._probes else ()
        return [self._journal.values[start][DEPTH] + 1 for start in starts]

    def _offsets(self, number: int) -> tuple[int, int]:
        """How many values and regular writes the journal had before this step."""
        bookmarks = self._journal.bookmarks
        bookmark = bookmarks[bisect_right(bookmarks, number, key=itemgetter(0)) - 1]
        since = self._probes[bookmark.step : number]
        return bookmark.values + sum(map(_WIDTH, since)), bookmark.regular_writes + sum(map(_WRITES, since))

    def _writes_before(self, number: int, regular: int) -> int:
        return (regular + bisect_left(self._journal.irregular, number)) * WRITE_WIDTH

    def _output_before(self, number: int) -> int:
        return self._output_ends[bisect_left(self._tape.writing_steps, number)]

    def _walk(self, start: int, stop: int) -> Iterator[tuple[int, Probe, int, int, int]]:
        """Each step's number and probe, where its values start, and where its writes start and end."""
        values, regular = self._offsets(start)
        end = self._writes_before(start, regular)
        for number in range(start, stop):
            probe = self._probes[number]
            regular += probe.writes
            first, end = end, self._writes_before(number + 1, regular)
            yield number, probe, values, first, end
            values += probe.width

    def step(self, number: int) -> Step:
        number = range(len(self))[number]
        return next(self.steps(number, number + 1))

    def steps(self, start: int = 0, stop: int | None = None) -> Iterator[Step]:
        start, stop, _ = slice(start, stop).indices(len(self))
        return (self._step(*entry) for entry in self._walk(start, stop))

    def _step(self, number: int, probe: Probe, start: int, first_write: int, end_write: int) -> Step:
        frame, *kept = self._journal.values[start : start + probe.width]
        value = kept.pop(0) if len(kept) > len(probe.operands) else None
        used = zip(probe.operands, kept, strict=True)
        operands = {node: plain(worth, node.type) for node, worth in used if worth is not None}
        changes = self._changes(probe, frame, first_write, end_write)
        output = self.output[self._output_before(number) : self._output_before(number + 1)]
        where = probe.node, probe.span, probe.line, probe.function, frame[DEPTH] + 1
        if probe.kind in ("test", "exit"):
            return Step(number, probe.kind, *where, changes, operands, output, truth=value)
        if isinstance(probe.node, tree.Switch):
            value = plain(value, probe.node.subject.type)
        elif probe.kind == "return" and type(value) is int:
            value = plain(value, probe.function.gives)
        return Step(number, probe.kind, *where, changes, operands, output, case=probe.case, value=value)

    def _changes(self, probe: Probe, frame: list[Any], first_write: int, end_write: int) -> list[Change]:
        if first_write == end_write and probe.kind != "call":
            return []
        past, changes = Past(self._journal, end_write), []
        for position in range(first_write, end_write, WRITE_WIDTH):
            container, key, _, new = self._journal.writes[position : position + WRITE_WIDTH]
            if new is not SILENT and (change := self._change(past, frame, container, key, new)):
                changes.append(change)
        if probe.kind == "call":
            given = FrameValues(past, frame)
            changes += [Change(name, (), given.get(name), frame[DEPTH] + 1) for name in probe.function.parameters]
        return changes

    def _change(self, past: Past, frame: list[Any], container: Any, key: Any, new: Value) -> Change | None:
        chain = past.home_chain(container, key)
        if not chain:
            return None
        owner, slot = chain[0]
        variable, keys = past.variable_at(owner, slot), [key for _, key in chain[1 : len(chain) - (new is WHOLE)]]
        path, kind = descend(variable.type, keys)
        value = past.plain(container if new is WHOLE else text_of(new), kind)
        alias = alias_of(self._journal, frame, chain) if owner is not frame else None
        if alias is None:
            return Change(variable, path, value, owner[DEPTH] + 1)
        return Change(variable, path, value, owner[DEPTH] + 1, alias[0], path[alias[1] - 1 :])

    def state(self, number: int) -> State:
        """After that step. -1 is before the first."""
        if not -1 <= number < len(self):
            raise IndexError(number)
        values, regular = self._offsets(number + 1)
        past = Past(self._journal, self._writes_before(number + 1, regular))
        frame = self._journal.values[values - self._probes[number].width] if number >= 0 else self._journal.main
        frames = []
        while frame:
            frames.append(Frame(frame[FUNCTION], frame[CALL] and frame[CALL].span, FrameValues(past, frame)))
            frame = frame[CALLER]
        cleared = self._tape.clearing_steps[: bisect_right(self._tape.clearing_steps, number)][-1:]
        screen_start = self._output_before(cleared[0]) if cleared else 0
        lines_read = bisect_right(self._tape.reading_steps, number)
        return State(frames[::-1], self._output_before(number + 1), screen_start, lines_read)

    def changes_of(self, variable: Variable) -> list[int]:
        """The steps that change it or a part of it, under its own name or as a reference parameter."""
        return self._changing_steps.get(variable, [])

    @cached_property
    def _changing_steps(self) -> dict[Variable, list[int]]:
        found: dict[Variable, list[int]] = {}
        journal = self._journal
        past = Past(journal, len(journal.writes))
        for number, probe, start, first, end in self._walk(0, len(self)):
            changed = list(probe.function.parameters) if probe.kind == "call" else []
            for position in range(first, end, WRITE_WIDTH):
                if journal.writes[position + 3] is not SILENT:
                    changed += self._written(past, journal.values[start], *journal.writes[position : position + 2])
            for variable in changed if len(changed) < 2 else set(changed):
                found.setdefault(variable, []).append(number)
        return found

    def _written(self, past: Past, frame: list[Any], container: Any, key: Any) -> list[Variable]:
        chain = [(frame, key)] if container is frame else past.home_chain(container, key)
        if not chain:
            return []
        alias = alias_of(self._journal, frame, chain) if chain[0][0] is not frame else None
        return [past.variable_at(*chain[0]), *(alias[:1] if alias else ())]

    def counts(self) -> Counts:
        runs = Counter(self._probes)
        alone = {node.call for node in walk(self.analysis.program) if isinstance(node, tree.CallStatement)}
        lines: Counter[int] = Counter()
        for probe, count in runs.items():
            # A call within an expression is counted with its statement, and a routine's end is not an instruction.
            if probe.node in alone if probe.kind == "call" else not isinstance(probe.node, tree.Routine):
                lines[probe.line] += count
        assignments = sum(count * _ASSIGNMENTS.get(probe.kind, 0) for probe, count in runs.items())
        return Counts(dict(sorted(lines.items())), self._comparisons(), assignments)

    def _comparisons(self) -> int:
        tallies = {probe: _comparison_places(probe) for probe in set(self._probes)}
        values, total, end = self._journal.values, 0, 0
        for probe in self._probes:
            end += probe.width
            for back in tallies[probe]:
                total += values[end - back] is not None
        return total


def _comparison_places(probe: Probe) -> list[int]:
    """Counted from the end of a step's values: each one that is there if and only if a comparison was made."""
    logged = probe.operands
    witnesses: list[tree.Expression] = [node for node in logged if isinstance(node, tree.Comparison | tree.Membership)]
    witnesses += [operand for node in logged if isinstance(node, tree.Comparison) for operand in node.operands[2:]]
    return [len(logged) - logged.index(node) for node in witnesses if node in logged]
