"""The call stack and its variables, cut down to what a page can draw."""

from marelle.engine.data import Cells, Member, Value
from marelle.language.types import TEXT
from marelle.views.moment import Call, Slot
from marelle.views.showing import Path, show
from marelle.workshop.bridge import Json

# The cells shown of an array, and then of each dimension of an array of arrays or of records.
_CELLS = 120
_NESTED_CELLS = 20
_BOXES = 600
_LONGEST_SPELT = 40
_TALLEST_BAR = 1e300


def describe_calls(calls: list[Call], text_base: int) -> list[Json]:
    depths = [-1, *(call.depth for call in calls)]
    return [
        {
            "title": f"{call.name}, appel de la ligne {call.line}" if call.line else call.name,
            "skipped": call.depth - above - 1,
            "variables": [_variable(slot, text_base) for slot in call.slots],
        }
        for call, above in zip(calls, depths, strict=False)
    ]


def _variable(slot: Slot, text_base: int) -> Json:
    value = slot.value
    # A text that the program walks through is easier to follow letter by letter.
    is_spelt = slot.variable.type is TEXT and any(slot.pointers) and value and len(value) <= _LONGEST_SPELT
    if is_spelt:
        value = Cells(map(Member, value), text_base)
    return {
        "name": slot.variable.name,
        "type": slot.variable.type.name,
        "value": _describe(value, slot.changed, [[at for _, at in marks] for marks in slot.pointers], _BOXES),
        "pointers": [[{"name": name, "index": index} for name, index in marks] for marks in slot.pointers],
    }


def _describe(value: Value, changed: list[Path], pointed: list[list[int]], room: int) -> Json:
    """`changed` has the paths, from this value down, that the step changed. `room` bounds the boxes drawn."""
    is_changed = () in changed

    def part(key: int | str, content: Value, parts: int) -> Json:
        below = [()] if is_changed else [path[1:] for path in changed if path[0] == key]
        return _describe(content, below, pointed[1:], room // parts)

    if isinstance(value, Cells) and room > 0:
        window = _window(value, [*(path[0] for path in changed if path), *(pointed[0] if pointed else [])], room)
        cells = [part(value.low + rank, value[rank], len(window)) for rank in window]
        shape = {"kind": "array", "first": value.low + window.start, "cells": cells, "length": len(value)}
    elif isinstance(value, dict) and room > 0:
        shape = {"kind": "record", "fields": [(name, part(name, field, len(value))) for name, field in value.items()]}
    else:
        shape = {"kind": "simple", "text": None if value is None else show(value), "number": _height(value)}
    return shape | {"changed": is_changed}


def _window(array: Cells, interesting: list[int | str], room: int) -> range:
    """The ranks to show: of a long array, the page that holds the first cell of interest."""
    is_nested = bool(array) and isinstance(array[0], list | dict)
    size = min(_NESTED_CELLS if is_nested else _CELLS, room)
    ranks = (index - array.low for index in interesting if isinstance(index, int))
    start = next((rank for rank in ranks if 0 <= rank < len(array)), 0) // size * size
    return range(start, min(start + size, len(array)))


def _height(value: Value) -> float | None:
    return float(value) if type(value) in (int, float) and abs(value) < _TALLEST_BAR else None
