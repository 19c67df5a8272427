"""The grid, its law, the two clicks and the two wins.

A set of cells is one integer, with bit `y * columns + x` for the cell at column x, row y.
"""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum
from functools import cache
from typing import NamedTuple

SMALLEST, LARGEST = 3, 30
USUAL_SIZE = (10, 10)

Cell = tuple[int, int]


class Button(Enum):
    LEFT = "g"
    RIGHT = "d"


class Move(NamedTuple):
    button: Button
    x: int
    y: int

    def __str__(self) -> str:
        return f"{self.button.value} {self.x} {self.y}"


class Win(Enum):
    EMPTY = "l’intérieur de la grille est vide"
    STILL = "la figure est stable, aucun clic gauche ne peut la changer"


@dataclass(frozen=True)
class Grid:
    rows: int
    columns: int
    alive: int

    @property
    def size(self) -> tuple[int, int]:
        return self.rows, self.columns

    def contains(self, x: int, y: int) -> bool:
        return 0 <= x < self.columns and 0 <= y < self.rows

    def bit(self, x: int, y: int) -> int:
        return 1 << (y * self.columns + x)

    def cells(self, bits: int) -> set[Cell]:
        """The coordinates of the cells in `bits`."""
        return {(x, y) for y in range(self.rows) for x in range(self.columns) if bits & self.bit(x, y)}

    @property
    def interior(self) -> int:
        return _interior(self.rows, self.columns)

    @property
    def unstable(self) -> int:
        """The cells that a left click would change."""
        return (self.alive ^ with_two_or_three_neighbours(self.alive, self.columns)) & self.interior

    @property
    def win(self) -> Win | None:
        if not self.alive & self.interior:
            return Win.EMPTY
        return None if self.unstable else Win.STILL

    def block(self, x: int, y: int) -> int:
        """The cells that a left click at (x, y) recomputes: the 3×3 around it, without the border."""
        around = ((x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1))
        return sum(self.bit(*cell) for cell in around if self.contains(*cell)) & self.interior

    def changes(self, move: Move) -> int:
        """The cells that `move` would change."""
        if not self.contains(move.x, move.y):
            return 0
        if move.button is Button.RIGHT:
            return self.bit(move.x, move.y) & ~self.alive
        return self.unstable & self.block(move.x, move.y)

    def after(self, move: Move) -> Grid:
        return Grid(self.rows, self.columns, self.alive ^ self.changes(move))

    def flipped(self, x: int, y: int) -> Grid:
        """No move of the game: it draws a grid for the automaton."""
        return Grid(self.rows, self.columns, self.alive ^ self.bit(x, y))

    def evolved(self) -> Grid:
        """The next generation of the whole automaton: every interior cell recomputed at once."""
        return Grid(self.rows, self.columns, self.alive ^ self.unstable)


def cell_numbers(cells: int) -> list[int]:
    numbers = []
    while cells:
        numbers.append(cells.bit_length() - 1)
        cells ^= 1 << numbers[-1]
    return numbers


def with_two_or_three_neighbours(alive: int, columns: int) -> int:
    """The law, for all cells at once. The bits of border cells mean nothing: rows wrap into each other there."""
    left, right = alive << 1, alive >> 1
    # Each count is in binary, one integer a digit: first the two cells beside, then the three of a row.
    beside_ones, beside_twos = left ^ right, left & right
    row_ones, row_twos = beside_ones ^ alive, beside_twos | (beside_ones & alive)
    above_ones, below_ones = row_ones << columns, row_ones >> columns
    above_twos, below_twos = row_twos << columns, row_twos >> columns
    carry = (above_ones & below_ones) | (beside_ones & (above_ones ^ below_ones))
    # A total of 2 or 3 holds exactly one two.
    return (above_twos ^ below_twos ^ beside_twos ^ carry) & ~((above_twos & below_twos) | (beside_twos & carry))


@cache
def _interior(rows: int, columns: int) -> int:
    row = (1 << (columns - 1)) - 2
    return sum(row << (y * columns) for y in range(1, rows - 1))
