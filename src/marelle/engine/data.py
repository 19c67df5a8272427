"""Plain data: a run's values as its callers see them.

A value is an `int`, a `float`, a `bool`, a `str`, None where nothing was assigned, `Cells` for an array, a `dict` for a
record, or a `Member` of an enumeration.
"""

from collections.abc import Iterable
from typing import Any

Value = Any


class Cells(list[Value]):
    """An array's cells, of which the first has index `low`."""

    def __init__(self, cells: Iterable[Value] = (), low: int = 0) -> None:
        super().__init__(cells)
        self.low = low


class Member(str):
    """An enumeration's member, by name: unlike a text, it is shown without quotes."""

    __slots__ = ()
