"""When an obtained value is the expected one."""

import math
from typing import Any

from marelle.classroom.exercise.model import Comparison
from marelle.classroom.values import Opaque, is_grid


def same(expected: Any, obtained: Any, comparison: Comparison = Comparison.EXACT, tolerance: float = 0) -> bool:
    if isinstance(obtained, Opaque):
        return False
    if _is_number(expected) and _is_number(obtained):
        return _close(expected, obtained, tolerance)
    if isinstance(expected, dict) and isinstance(obtained, dict):
        return expected.keys() == obtained.keys() and all(
            same(value, obtained[key], comparison, tolerance) for key, value in expected.items()
        )
    if comparison is Comparison.UNORDERED and isinstance(expected, list | tuple):
        return isinstance(obtained, list | tuple | frozenset) and _same_items(expected, list(obtained), tolerance)
    if isinstance(expected, list | tuple) and isinstance(obtained, list | tuple):
        return (
            (comparison is Comparison.LOOSE or type(expected) is type(obtained))
            and len(expected) == len(obtained)
            and all(same(*pair, comparison, tolerance) for pair in zip(expected, obtained, strict=True))
        )
    return type(expected) is type(obtained) and bool(expected == obtained)


def first_wrong_cell(expected: Any, obtained: Any, tolerance: float = 0) -> tuple[int, int] | None:
    """Of two grids of one shape: its row and its column, counted from 1."""
    if not (is_grid(expected) and is_grid(obtained) and list(map(len, expected)) == list(map(len, obtained))):
        return None
    cells = ((y, x) for y, row in enumerate(expected) for x in range(len(row)))
    wrong = ((y + 1, x + 1) for y, x in cells if not same(expected[y][x], obtained[y][x], Comparison.LOOSE, tolerance))
    return next(wrong, None)


def _same_items(expected: Any, left: list[Any], tolerance: float) -> bool:
    if len(expected) != len(left):
        return False
    for item in expected:
        found = next((at for at, other in enumerate(left) if same(item, other, Comparison.LOOSE, tolerance)), None)
        if found is None:
            return False
        del left[found]
    return True


def _is_number(value: object) -> bool:
    return type(value) in (int, float)


def _close(expected: float, obtained: float, tolerance: float) -> bool:
    if type(expected) is type(obtained) is int:
        return abs(expected - obtained) <= tolerance
    try:
        return math.isclose(expected, obtained, rel_tol=1e-9, abs_tol=max(tolerance * (1 + 1e-9), 1e-12))
    except OverflowError:
        return False
