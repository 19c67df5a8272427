"""What a run writes down as it goes: three flat lists, and a snapshot now and then.

In a recorded run every variable is a cell of its routine's frame, which is a list. So whatever changes is a
`container[key]`, and the past is reached by undoing such writes from the next snapshot.
"""

from collections.abc import Callable, Iterator
from sys import getsizeof
from typing import Any, NamedTuple

from marelle.engine import arrays
from marelle.engine.arrays import is_container
from marelle.engine.console import Console
from marelle.engine.data import Value
from marelle.engine.machine import CutShort, Machine
from marelle.engine.record.model import Kind
from marelle.engine.references import Indirect
from marelle.language import tree
from marelle.language.builtins import arrays as builtins
from marelle.language.node import Node, Struct
from marelle.language.source import Span
from marelle.language.symbols import Function, Variable
from marelle.language.types import Type

CALLER, CALL, FUNCTION, DEPTH, FIRST_SLOT = range(5)
"""The layout of a frame."""
WRITE_WIDTH = 4
SILENT = object()
"""In place of a new value: the write is not a change to show, such as the creation of an array."""
WHOLE = object()
"""In place of a new value: the container changed as a whole."""

_ALL = slice(None)
_STEPS_BETWEEN_BOOKMARKS = 256
_WRITES_BETWEEN_SNAPSHOTS = 2000
_CELLS_PER_WRITE = 5
"""A snapshot waits for one write per that many cells that it copies, which bounds both its cost and an undoing's."""
_CONTAINER_COST = 20
_LONG_TEXT = 200
_CAPACITY = 300_000_000
"""Bytes of long texts, large integers and arrays that a record may hold on to."""


class Probe(Struct):
    """A place of the program where steps are made, and what each of them leaves in the journal."""

    kind: Kind
    node: Node
    span: Span
    line: int
    function: Function
    operands: tuple[tree.Expression, ...] = ()
    width: int = 1
    """Its entries in `Journal.values`: the frame, then its own value if it has one, then the operands."""
    writes: int = 0
    case: int | None = None


class Link(NamedTuple):
    """What a frame holds for a reference parameter."""

    container: Any
    key: Any


class Bookmark(NamedTuple):
    step: int
    values: int
    regular_writes: int


class Growth:
    """A long text that only gets longer: each of its past values is a `Prefix` of the latest."""

    def __init__(self, text: str) -> None:
        self.text = text


class Prefix(NamedTuple):
    growth: Growth
    length: int


def text_of(value: Value) -> Value:
    return value.growth.text[: value.length] if type(value) is Prefix else value


def brief(value: Value) -> Value:
    """An operand as the record keeps it."""
    if type(value) is str:
        return value if len(value) <= _LONG_TEXT else value[:_LONG_TEXT] + "…"
    return None if is_container(value) else value


def variables_of(function: Function) -> list[Variable]:
    """In the order of a frame's slots."""
    return list(dict.fromkeys([*function.parameters, *function.variables, *filter(None, [function.result])]))


def containers_in(value: Value) -> Iterator[Any]:
    pending = [value]
    while pending:
        container = pending.pop()
        yield container
        parts = container.values() if type(container) is dict else container
        if not {list, dict}.isdisjoint(map(type, parts)):
            pending += filter(is_container, parts)


class Journal:
    def __init__(self, program: tree.Program) -> None:
        self.probes: list[Probe] = []
        """One for each step."""
        self.values: list[Value] = []
        self.writes: list[Any] = []
        """For each write: the container, the key, the old value and the new."""
        self.irregular: list[int] = []
        """The step of each write that its probe does not announce."""
        self.bookmarks = [Bookmark(0, 0, 0)]
        self.snapshots: list[tuple[int, dict[int, Any]]] = []
        """The length of `writes`, and a copy of each container in reach, by identity."""
        self.homes: dict[int, tuple[Any, Any, Any]] = {}
        """For each array or record, by identity: itself, and the container and key that hold it."""
        self.shuffled: set[int] = set()
        """Arrays whose cells have moved, so that the keys in `homes` no longer hold."""
        self.growths: dict[tuple[int, Any], Growth] = {}
        functions = [routine.symbol for routine in (program.main, *program.routines) if routine.symbol]
        self.variables = {function: variables_of(function) for function in functions}
        self.slots = {
            variable: slot for own in self.variables.values() for slot, variable in enumerate(own, FIRST_SLOT)
        }
        self.main: list[Any] = [None, None, functions[0], -1, *(None for _ in self.variables[functions[0]])]
        self._next_snapshot = _WRITES_BETWEEN_SNAPSHOTS * WRITE_WIDTH
        self._room = _CAPACITY

    def spend(self, size: int) -> None:
        self._room -= size
        if self._room < 0:
            raise CutShort("car sa trace devient trop volumineuse")

    def pause(self, machine: Machine, frame: list[Any]) -> int:
        """Called between two steps. Returns the step at which to call it again."""
        steps, regular = len(self.probes), len(self.writes) // WRITE_WIDTH - len(self.irregular)
        latest = self.writes[3 - 4 * WRITE_WIDTH :: WRITE_WIDTH]
        largest = max((value.bit_length() for value in latest if type(value) is int), default=0)
        self.spend(largest // 8 * (regular - self.bookmarks[-1].regular_writes) if largest > 256 else 0)
        self.bookmarks.append(Bookmark(steps, len(self.values), regular))
        if len(self.writes) >= self._next_snapshot:
            self._take_snapshot(frame)
        return machine.check_limits(steps, _STEPS_BETWEEN_BOOKMARKS)

    def _take_snapshot(self, frame: Any) -> None:
        copies: dict[int, Any] = {}
        cells = 0
        while frame:
            copies[id(frame)] = frame.copy()
            cells += _CONTAINER_COST + len(frame)
            for value in frame[FIRST_SLOT:]:
                if type(value) is str:
                    cells += len(value) // 8
                held = direct(value).container if type(value) is Link else value
                if is_container(held) and id(held) not in copies and not is_frame(held):
                    for container in containers_in(held):
                        copies[id(container)] = container.copy()
                        cells += _CONTAINER_COST + len(container)
            frame = frame[CALLER]
        self.snapshots.append((len(self.writes), copies))
        self._next_snapshot = len(self.writes) + max(_WRITES_BETWEEN_SNAPSHOTS, cells // _CELLS_PER_WRITE) * WRITE_WIDTH

    def _note(self, container: Any, key: Any, old: Value, new: Value) -> None:
        self.writes += (container, key, old, new)
        self.irregular.append(len(self.probes))

    def settle(self, container: Any, key: Any) -> None:
        """Notes where the array or record at `container[key]` lives, and all those within it."""
        value = container[key]
        if is_container(value) and id(value) not in self.homes:
            self.homes[id(value)] = value, container, key
            self.spend(getsizeof(value))
            self._settle_parts(value)

    def _settle_parts(self, container: Any, start: int = 0) -> None:
        if type(container) is dict:
            keys: Any = container
        else:
            keys = () if {list, dict}.isdisjoint(map(type, container[start:])) else range(start, len(container))
        for key in keys:
            self.settle(container, key)

    def freeze(self, result: Value, kind: Type) -> Value:
        """What a function gives, as it is now."""
        if type(result) is str:
            return brief(result)
        if is_container(result):
            self.spend(sum(map(getsizeof, containers_in(result))))
        return arrays.plain(result, kind)

    def store(self, container: Any, key: Any, value: Value, silent: bool = False) -> None:
        while isinstance(container, Indirect):
            container, key, value = container.redirect(key, value)
        if type(value) is not list and type(value) is not dict and (size := getsizeof(value)) > _LONG_TEXT:
            self.spend(size)
        self._note(container, key, container[key], SILENT if silent else value)
        container[key] = value
        self.settle(container, key)

    def append(self, container: Any, key: Any, piece: str) -> None:
        """Adds to a text without keeping each of its lengths as a text of its own."""
        text = container[key]
        if len(text) <= _LONG_TEXT or isinstance(container, Indirect):
            return self.store(container, key, text + piece)
        growth = self.growths.get((id(container), key))
        if growth is None or growth.text is not text:
            self.spend(len(text))
            growth = self.growths[id(container), key] = Growth(text)
        self._note(container, key, Prefix(growth, len(text)), Prefix(growth, len(text) + len(piece)))
        container[key] = growth.text = ""  # With no other holder, Python extends it in place.
        try:
            text += piece
        finally:
            container[key] = growth.text = text
        return None

    def alter(self, function: Callable[..., Any], silent: bool, composite: Any, *arguments: Any) -> Value:
        """Calls a function that changes an array or a record in place, and notes how to undo it."""
        length, shown = len(composite), SILENT if silent else WHOLE
        if function is arrays.grow or function is builtins.append:
            result = function(composite, *arguments)
            self._note(composite, slice(length, None), (), SILENT if function is arrays.grow else shown)
            self._settle_parts(composite, length)
        elif function is builtins.pop:
            result = function(composite)
            removed = [result, *[None] * (length - len(composite) - 1)]
            self._note(composite, slice(len(composite), None), removed, shown)
        elif function is builtins.dequeue:
            first = next((position for position, cell in enumerate(composite) if cell is not None), 0)
            result = function(composite)
            self._note(composite, slice(first, first), [result], shown)
            self.shuffled.add(id(composite))
        else:
            result = self._alter_all(function, shown, composite, arguments)
        return result

    def _alter_all(self, function: Callable[..., Any], shown: object, composite: Any, arguments: Any) -> Value:
        for container in containers_in(composite):
            self.spend(getsizeof(container))
            self._note(container, _ALL, container.copy(), shown if container is composite else SILENT)
        result = function(composite, *arguments)
        for container in containers_in(composite):
            self._settle_parts(container)
        if function is not arrays.overwrite and function is not arrays.resize:
            self.shuffled.add(id(composite))
        return result


def direct(link: Link) -> Link:
    """The real container and key behind a reference."""
    while isinstance(link.container, Indirect):
        link = Link(link.container.container, link.container.key)
    return link


def is_frame(container: Any) -> bool:
    return type(container) is list and len(container) >= FIRST_SLOT and type(container[FUNCTION]) is Function


class Tape:
    """Stands before the caller's console, and notes during which step each thing happened on it."""

    def __init__(self, console: Console, journal: Journal) -> None:
        self.interactive = console.interactive
        self.warn = console.warn
        self.texts: list[str] = []
        self.writing_steps: list[int] = []
        self.reading_steps: list[int] = []
        self.clearing_steps: list[int] = []
        self._console = console
        self._journal = journal

    def write(self, text: str) -> None:
        self._journal.spend(len(text))
        self._console.write(text)
        self.texts.append(text)
        self.writing_steps.append(len(self._journal.probes))

    def read_line(self) -> str | None:
        line = self._console.read_line()
        if line is not None:
            self.reading_steps.append(len(self._journal.probes))
        return line

    def clear(self) -> None:
        self._console.clear()
        self.clearing_steps.append(len(self._journal.probes))
