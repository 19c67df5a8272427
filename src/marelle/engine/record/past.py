"""The values of a run as they were after one of its steps."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping
from functools import cached_property
from operator import itemgetter
from typing import Any

from marelle.engine.arrays import DYNAMIC, is_container, offset, plain
from marelle.engine.data import Value
from marelle.engine.record.journal import FIRST_SLOT, FUNCTION, Journal, Link, direct, is_frame, text_of
from marelle.engine.references import Indirect, Parts
from marelle.language.builtins.host import Failure
from marelle.language.symbols import Variable
from marelle.language.types import ANY, ArrayType, RecordType, Type

Path = tuple[int | str, ...]


class Past:
    def __init__(self, journal: Journal, writes: int) -> None:
        """`writes` is how long the journal's list of writes was."""
        self.journal = journal
        self._writes = writes
        following = bisect_left(journal.snapshots, writes, key=itemgetter(0))
        later = journal.snapshots[following : following + 1]
        self._end, self._snapshot = later[0] if later else (len(journal.writes), {})

    @cached_property
    def _undone(self) -> dict[int, Any]:
        """A container that the snapshot lacks was out of reach by then, so it has not changed since."""
        undone: dict[int, Any] = {}
        entries = reversed(self.journal.writes[self._writes : self._end])
        latest = copy = None
        for _, old, key, container in zip(entries, entries, entries, entries, strict=True):
            if container is not latest:
                latest, copy = container, undone.get(id(container))
                if copy is None:
                    copy = undone[id(container)] = self._snapshot.get(id(container), container).copy()
            if type(copy) is dict and type(key) is slice:
                copy.update(old)
            else:
                copy[key] = old  # type: ignore[index]
        for identity, key in self.journal.growths:
            if identity in undone and (type(key) is str or key < len(undone[identity])):
                undone[identity][key] = text_of(undone[identity][key])
        return undone

    def content(self, container: Any) -> Any:
        undone = self._undone.get(id(container))
        return self._snapshot.get(id(container), container) if undone is None else undone

    def plain(self, value: Value, kind: Type) -> Value:
        return plain(value, kind, self.content)

    def held(self, frame: list[Any], variable: Variable) -> Value:
        value = self.content(frame)[self.journal.slots[variable]]
        return self._follow(*value) if type(value) is Link else value

    def _follow(self, container: Any, key: Any) -> Value:
        try:
            if not isinstance(container, Indirect):
                return self.content(container)[key]
            whole = self._follow(container.container, container.key)
            if not isinstance(container, Parts):
                return whole
            return Parts([self.content(whole) if is_container(whole) else whole], 0, container.text_base)[key]
        except (IndexError, Failure):
            return None

    def home_chain(self, container: Any, key: Any) -> list[tuple[Any, Any]]:
        """The containers and keys that lead from a frame to this place; none if no variable holds it."""
        chain = [(container, key)]
        while not is_frame(container):
            if id(container) not in self.journal.homes:
                return []
            part, container, key = self.journal.homes[id(container)]
            if id(container) in self.journal.shuffled:
                key = next((rank for rank, cell in enumerate(self.content(container)) if cell is part), key)
            chain.append((container, key))
        return chain[::-1]

    def variable_at(self, frame: list[Any], slot: int) -> Variable:
        return self.journal.variables[frame[FUNCTION]][slot - FIRST_SLOT]


def descend(kind: Type, keys: list[Any]) -> tuple[Path, Type]:
    """The path that these keys make from a value of this type, and the type at its end."""
    path: list[int | str] = []
    for key in keys:
        if isinstance(key, str):
            path.append(key)
            kind = kind.members[key] if isinstance(kind, RecordType) else ANY
        else:
            array = kind if isinstance(kind, ArrayType) else DYNAMIC
            path.append(key + offset(array))
            kind = array.element
    return tuple(path), kind


def alias_of(journal: Journal, frame: list[Any], chain: list[tuple[Any, Any]]) -> tuple[Variable, int] | None:
    """The reference parameter of this frame that is on the way to a place, and how many keys it stands for."""
    for parameter in frame[FUNCTION].parameters:
        if parameter.by_reference:
            held = frame[journal.slots[parameter]]
            link = direct(held) if type(held) is Link else None
            for rank, (container, key) in enumerate(chain):
                if link and link.container is container and link.key == key:
                    return parameter, rank + 1
                if held is container:
                    return parameter, rank
    return None


class FrameValues(Mapping[Variable, Value]):
    __slots__ = ("_frame", "_past")

    def __init__(self, past: Past, frame: list[Any]) -> None:
        self._past = past
        self._frame = frame

    def __getitem__(self, variable: Variable) -> Value:
        is_own = variable in self._past.journal.variables[self._frame[FUNCTION]]
        value = self._past.held(self._frame, variable) if is_own else None
        if value is None:
            raise KeyError(variable)
        return self._past.plain(value, variable.type)

    def __iter__(self) -> Iterator[Variable]:
        own = self._past.journal.variables[self._frame[FUNCTION]]
        return (variable for variable in own if self._past.held(self._frame, variable) is not None)

    def __len__(self) -> int:
        return sum(1 for _ in self)
