"""Boards to play. Each can be solved."""

from itertools import chain
from random import Random

from marelle.taquin.board import Board
from marelle.taquin.fonctions import gen_cases, mélanger


def random_deal(rows: int, columns: int, chance: Random) -> Board:
    """Any solvable board but the solved one, each as likely as the others."""
    tiles = list(range(rows * columns))
    while True:
        chance.shuffle(tiles)
        board = Board(rows, columns, tuple(tiles))
        if board.is_solvable and not board.is_solved:
            return board


def shuffled(rows: int, columns: int, moves: int, chance: Random) -> Board:
    """The assignment's deal: the solved board, after `moves` random moves."""
    return Board(rows, columns, tuple(chain.from_iterable(mélanger(gen_cases(rows, columns), moves, chance))))
