"""A position of the Taquin. Cells are numbered row by row; tile n's home is cell n, and the blank is tile 0."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

SIDES = range(2, 11)


class BoardError(ValueError):
    """Not a board. Its text is a French sentence for the player."""


def check_size(rows: int, columns: int) -> None:
    if rows not in SIDES or columns not in SIDES:
        raise BoardError(
            f"Un plateau a de {SIDES[0]} à {SIDES[-1]} lignes et colonnes : {rows}×{columns} ne convient pas."
        )


@cache
def neighbours(rows: int, columns: int) -> tuple[tuple[int, ...], ...]:
    """For each cell, the cells that touch it, row by row."""
    return tuple(
        tuple(
            r * columns + c
            for r, c in ((row - 1, column), (row, column - 1), (row, column + 1), (row + 1, column))
            if 0 <= r < rows and 0 <= c < columns
        )
        for row in range(rows)
        for column in range(columns)
    )


@cache
def distances(rows: int, columns: int) -> tuple[tuple[int, ...], ...]:
    """How many steps lie between any two cells."""
    cells = [divmod(cell, columns) for cell in range(rows * columns)]
    return tuple(tuple(abs(row - r) + abs(column - c) for r, c in cells) for row, column in cells)


@dataclass(frozen=True)
class Board:
    rows: int
    columns: int
    tiles: tuple[int, ...]

    @staticmethod
    def solved(rows: int, columns: int) -> Board:
        return Board(rows, columns, tuple(range(rows * columns)))

    @staticmethod
    def checked(rows: int, columns: int, tiles: tuple[int, ...]) -> Board:
        """A board from outside. Raises `BoardError` unless it has each tile once."""
        check_size(rows, columns)
        cells = rows * columns
        if len(tiles) != cells:
            raise BoardError(f"Un plateau {rows}×{columns} a {cells} cases, mais celui-ci en a {len(tiles)}.")
        if missing := set(range(cells)) - set(tiles):
            extra = next(tile for tile in tiles if tile not in range(cells) or tiles.count(tile) > 1)
            fault = "y figure plusieurs fois" if extra in range(cells) else "est en trop"
            raise BoardError(
                f"Le plateau doit contenir une fois chaque nombre de 0 (la case vide) à {cells - 1} : "
                f"il manque {min(missing)}, et {extra} {fault}."
            )
        return Board(rows, columns, tiles)

    @property
    def grid(self) -> list[list[int]]:
        """The assignment's form: a list of rows."""
        return [list(self.tiles[start : start + self.columns]) for start in range(0, len(self.tiles), self.columns)]

    @property
    def blank(self) -> int:
        return self.tiles.index(0)

    @property
    def movable(self) -> tuple[int, ...]:
        return tuple(self.tiles[cell] for cell in neighbours(self.rows, self.columns)[self.blank])

    @property
    def is_solved(self) -> bool:
        return self.tiles == tuple(range(len(self.tiles)))

    @property
    def is_solvable(self) -> bool:
        """A move is one swap, and one step of the blank: the two counts keep the same parity."""
        tiles = self.tiles
        inversions = sum(first > second for cell, first in enumerate(tiles) for second in tiles[cell + 1 :])
        return inversions % 2 == sum(divmod(self.blank, self.columns)) % 2

    def swap(self, first: int, second: int) -> Board:
        """Exchanges two tiles, which need not be a legal move."""
        tiles = list(self.tiles)
        tiles[self.tiles.index(first)], tiles[self.tiles.index(second)] = second, first
        return Board(self.rows, self.columns, tuple(tiles))

    def slide(self, tile: int) -> Board:
        if tile not in self.movable:
            raise ValueError(f"tile {tile} does not touch the blank")
        return self.swap(0, tile)

    def after(self, tiles: Iterable[int]) -> Board:
        board = self
        for tile in tiles:
            board = board.slide(tile)
        return board

    def tile_pushed(self, down: int, right: int) -> int | None:
        """The tile that would enter the blank by one step in that direction."""
        row, column = divmod(self.blank, self.columns)
        row, column = row - down, column - right
        return self.tiles[row * self.columns + column] if 0 <= row < self.rows and 0 <= column < self.columns else None

    def tiles_up_to(self, cell: int) -> tuple[int, ...]:
        """The moves that push a whole row or column, from the blank to `cell`; none if they are not in line."""
        blank = self.blank
        if cell // self.columns == blank // self.columns:
            step = 1
        elif cell % self.columns == blank % self.columns:
            step = self.columns
        else:
            return ()
        step = step if cell > blank else -step
        return tuple(self.tiles[passed] for passed in range(blank + step, cell + step, step))


def explain_unsolvable(board: Board) -> str:
    first, second = [tile for tile in board.tiles if tile][-2:]
    return (
        "Ce plateau n’a pas de solution, pour une raison de parité.\n"
        "Chaque coup échange deux cases et déplace la case vide d’un pas. Le nombre\n"
        "d’échanges qui rangent le plateau et la distance de la case vide au coin en\n"
        "haut à gauche doivent donc avoir la même parité, ce qui n’est pas le cas ici.\n"
        f"Échangez deux pièces, par exemple {first} et {second}, et il aura une solution."
    )
