"""A lower bound on the moves left, kept up to date move by move: Manhattan distance plus linear conflicts.

Searches hold a position as `bytes`, which hash fast, and which `translate` turns into the next position in one call.
"""

from bisect import bisect_left
from functools import cache, lru_cache

from marelle.taquin.board import distances, neighbours

Step = tuple[int, bytes, int, int]
"""What a move leads to: the estimate, the position, the blank's cell, and the tile that moved."""

_Line = tuple[slice, bytes]
"""A row or a column: its cells, and the tiles whose home is elsewhere."""


@cache
def sliders(cells: int) -> tuple[bytes, ...]:
    """For each tile, the translation that exchanges it with the blank."""
    return tuple(bytes.maketrans(bytes((0, tile)), bytes((tile, 0))) for tile in range(cells))


@lru_cache(maxsize=1 << 16)
def _detours(tiles: bytes) -> int:
    """Tiles of one line cannot pass each other: all but a longest rising run must step out and back."""
    run: list[int] = []
    for tile in tiles:
        place = bisect_left(run, tile)
        run[place : place + 1] = [tile]
    return 2 * (len(tiles) - len(run))


class Estimator:
    def __init__(self, rows: int, columns: int) -> None:
        cells = range(rows * columns)
        self._columns = columns
        self._distances = distances(rows, columns)
        self._sliders = sliders(len(cells))
        spans = [slice(row * columns, (row + 1) * columns) for row in range(rows)]
        spans += [slice(column, None, columns) for column in range(columns)]
        self._lines = [(span, bytes(tile for tile in cells if not tile or tile not in cells[span])) for span in spans]
        self._moves = [
            [(cell, [self._effect(tile, cell, blank) for tile in cells]) for cell in around]
            for blank, around in enumerate(neighbours(rows, columns))
        ]

    def estimate(self, position: bytes) -> int:
        walk = sum(self._distances[cell][tile] for cell, tile in enumerate(position) if tile)
        return walk + sum(_detours(position[span].translate(None, strangers)) for span, strangers in self._lines)

    def steps(self, estimate: int, position: bytes, blank: int, last_tile: int) -> list[Step]:
        """Every move but the one that undoes the last."""
        steps = []
        for cell, effects in self._moves[blank]:
            tile = position[cell]
            if tile != last_tile:
                change, line = effects[tile]
                following = position.translate(self._sliders[tile])
                if line:
                    span, strangers = line
                    change += _detours(following[span].translate(None, strangers))
                    change -= _detours(position[span].translate(None, strangers))
                steps.append((estimate + change, following, cell, tile))
        return steps

    def _effect(self, tile: int, start: int, end: int) -> tuple[int, _Line | None]:
        """How a move changes the tile's distance, and the home line that it enters or leaves, if any."""
        change = self._distances[tile][end] - self._distances[tile][start]
        (row, column), *ends = (divmod(cell, self._columns) for cell in (tile, start, end))
        if sum(r == row for r, _ in ends) == 1:
            return change, self._lines[row]
        if sum(c == column for _, c in ends) == 1:
            return change, self._lines[column - self._columns]
        return change, None


@lru_cache(maxsize=8)
def estimator(rows: int, columns: int) -> Estimator:
    return Estimator(rows, columns)
