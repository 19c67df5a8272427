"""IDA* on the tables, compiled.

A position is three integers of four bits a place: the tile in each cell, the cell of each tile, and the same for its
mirror image. Tiles come group by group, so a table's index is a slice of the last two.
"""

from itertools import accumulate

import numpy as np
from numba import njit
from numpy.typing import NDArray

from marelle.taquin.board import Board, neighbours
from marelle.taquin.patterns.layout import CELL_BITS, MOST_CELLS, Layout, pack
from marelle.taquin.solver.exact import Progress, Search

Integers = NDArray[np.int64]

# Compiled code is deaf to Ctrl-C, so it hands back after this many positions: about a tenth of a second.
_TURN = 2_000_000
_DEEPEST = 256
_NO_CELL = -1
_SOLVED = -1
_CELL_MASK = MOST_CELLS - 1


def deepen_with_tables(board: Board, layout: Layout, tables: bytes) -> Search:
    order = [tile for group in layout.groups for tile in group]
    mirror = layout.mirror
    shifts = np.array([CELL_BITS * order.index(tile) if tile else 0 for tile in range(len(mirror))])
    starts = accumulate(layout.sizes, initial=0)
    slices = np.array(
        [(shifts[g[0]], size - 1, next(starts)) for g, size in zip(layout.groups, layout.sizes, strict=True)]
    )
    around = np.array([(*cells, *[_NO_CELL] * (4 - len(cells))) for cells in neighbours(board.rows, board.columns)])
    geometry = np.frombuffer(tables, np.uint8), slices, shifts, np.array(mirror), around

    tiles = np.uint64(pack(board.tiles)).view(np.int64)
    cells = pack([board.tiles.index(tile) for tile in order])
    image = pack([mirror[board.tiles.index(mirror[tile])] for tile in order])
    bound = max(_estimate(placing, *geometry[:2]) for placing in (cells, image))
    pending, path = np.zeros((3 * _DEEPEST, 6), np.int64), np.zeros(_DEEPEST, np.int64)
    positions = 0
    if board.is_solved:
        return ()
    while True:
        pending[0], waiting = (tiles, cells, image, board.blank, 0, 0), 1
        while waiting:
            waiting, visited = _explore(pending, waiting, path, bound, *geometry)
            if waiting == _SOLVED:
                return tuple(map(int, path[1 : bound + 1]))
            positions += visited
            yield Progress(bound, positions)
        # All the solutions of a board have the same parity, which is also that of the estimate.
        bound += 2


@njit(inline="always")
def _estimate(cells: int, tables: NDArray[np.uint8], slices: Integers) -> int:
    total = 0
    for group in range(len(slices)):
        total += tables[slices[group, 2] + (cells >> slices[group, 0] & slices[group, 1])]
    return total


@njit()
def _explore(
    pending: Integers,
    waiting: int,
    path: Integers,
    bound: int,
    tables: NDArray[np.uint8],
    slices: Integers,
    shifts: Integers,
    mirror: Integers,
    around: Integers,
) -> tuple[int, int]:
    """Goes on for one turn. Returns how many positions are left in `pending`, or `_SOLVED`, and how many it visited."""
    visited = 0
    while waiting and visited < _TURN:
        waiting -= 1
        visited += 1
        tiles, cells, image = pending[waiting, 0], pending[waiting, 1], pending[waiting, 2]
        blank, last_tile, depth = pending[waiting, 3], pending[waiting, 4], pending[waiting, 5]
        path[depth] = last_tile
        # Only the solved board has an estimate of zero, so no other gets this deep.
        if depth == bound:
            return _SOLVED, visited
        for side in range(4):
            cell = around[blank, side]
            if cell == _NO_CELL:
                break
            tile = tiles >> CELL_BITS * cell & _CELL_MASK
            if tile == last_tile:
                continue
            next_cells = cells ^ (cell ^ blank) << shifts[tile]
            if depth + _estimate(next_cells, tables, slices) >= bound:
                continue
            next_image = image ^ (mirror[cell] ^ mirror[blank]) << shifts[mirror[tile]]
            if depth + _estimate(next_image, tables, slices) >= bound:
                continue
            next_tiles = tiles ^ tile << CELL_BITS * cell ^ tile << CELL_BITS * blank
            for field, value in enumerate((next_tiles, next_cells, next_image, cell, tile, depth + 1)):
                pending[waiting, field] = value
            waiting += 1
    return waiting, visited
