"""Builds the tables: breadth first from the solved board, where only the moves of the group's tiles count."""

from collections.abc import Callable
from math import perm

import numpy as np
from numba import njit
from numpy.typing import NDArray

from marelle.taquin.board import neighbours
from marelle.taquin.patterns.layout import CELL_BITS, MOST_CELLS, Layout, pack

_UNREACHED = 255

CellSets = NDArray[np.uint16]
"""Sets of cells, one bit for each."""


def build_tables(layout: Layout, report: Callable[[float], None]) -> bytes:
    """Calls `report` often, with the share of the work that is done."""
    touching = np.array([sum(1 << cell for cell in cells) for cells in neighbours(layout.rows, layout.columns)])
    placings = sum(perm(len(touching), len(group)) for group in layout.groups)
    tables, filled = [], 0
    for group, size in zip(layout.groups, layout.sizes, strict=True):
        table = np.full(size, _UNREACHED, np.uint8)
        # For each placing, the blank's cells: those already seen, those at this depth, and those at the next.
        seen, front, wider = (np.zeros(size, np.uint16) for _ in range(3))
        front[pack(group)] = 1
        depth = 0
        while front.any():
            filled += _widen(table, seen, front, wider, depth, len(group), touching)
            front, wider, depth = wider, front, depth + 1
            report(filled / placings)
        tables.append(table.tobytes())
    return b"".join(tables)


@njit()
def _widen(
    table: NDArray[np.uint8],
    seen: CellSets,
    front: CellSets,
    wider: CellSets,
    depth: int,
    tiles: int,
    touching: NDArray[np.int64],
) -> int:
    """Empties `front` into `wider`, one move further, and returns how many placings were new."""
    filled = 0
    for placing in range(len(front)):
        if not front[placing]:
            continue
        blanks = np.int64(front[placing] & ~seen[placing])
        front[placing] = 0
        if not blanks:
            continue
        if not seen[placing]:
            table[placing] = depth
            filled += 1
        taken = 0
        for tile in range(tiles):
            taken |= 1 << (placing >> CELL_BITS * tile) % MOST_CELLS
        blanks = _roam(blanks, taken, touching)
        seen[placing] |= blanks
        for tile in range(tiles):
            shift = CELL_BITS * tile
            cell = (placing >> shift) % MOST_CELLS
            exits = touching[cell] & blanks
            for blank in range(len(touching)):
                if exits >> blank & 1:
                    wider[placing + ((blank - cell) << shift)] |= 1 << cell
    return filled


@njit()
def _roam(blanks: np.int64, taken: int, touching: NDArray[np.int64]) -> np.int64:
    """Every cell that the blank can reach for free, that is without moving a tile of the group."""
    before = np.int64(0)
    while blanks != before:
        before = blanks
        for cell in range(len(touching)):
            blanks |= touching[cell] & ~taken & -(blanks >> cell & 1)
    return blanks
