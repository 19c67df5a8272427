"""Which tiles share a table, and how a table is indexed."""

from dataclasses import dataclass

CELL_BITS = 4
MOST_CELLS = 1 << CELL_BITS

_GROUP = 6
# Of the 6-6-3 splits tried on Korf's positions, this one visits the fewest: a third as many as the worst.
_FIFTEEN = ((1, 4, 5, 8, 9, 12), (2, 3, 6, 7, 10, 11), (13, 14, 15))


@dataclass(frozen=True)
class Layout:
    """The tables lie end to end. In each, a placing's index is its tiles' cells, four bits apiece."""

    rows: int
    columns: int
    groups: tuple[tuple[int, ...], ...]

    @staticmethod
    def of(rows: int, columns: int) -> "Layout":
        """Groups of tiles whose homes are close, since those hinder each other most."""
        if rows == columns == 4:
            return Layout(rows, columns, _FIFTEEN)
        tiles = sorted(range(1, rows * columns), key=lambda tile: tile % columns if columns > rows else tile)[::-1]
        return Layout(rows, columns, tuple(tuple(tiles[i : i + _GROUP]) for i in range(0, len(tiles), _GROUP)))

    @property
    def sizes(self) -> list[int]:
        return [MOST_CELLS ** len(group) for group in self.groups]

    @property
    def mirror(self) -> list[int]:
        """Each cell's image across the diagonal. A square board and its image are as far from home."""
        cells = range(self.rows * self.columns)
        if self.rows != self.columns:
            return list(cells)
        return [cell % self.columns * self.columns + cell // self.columns for cell in cells]


def pack(cells: list[int] | tuple[int, ...]) -> int:
    return sum(cell << CELL_BITS * place for place, cell in enumerate(cells))
