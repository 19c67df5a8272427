"""A Taquin's game code spells its size, then each tile as its rank among those not yet spelt."""

from marelle.play.codes import damaged, read_code, write_code
from marelle.taquin.board import SIDES, Board

_GAME = "T"
_VERSION = 1


def encode(board: Board) -> str:
    fields = [(SIDES.index(side), len(SIDES)) for side in (board.rows, board.columns)]
    left = sorted(board.tiles)
    for tile in board.tiles:
        fields.append((left.index(tile), len(left)))
        left.remove(tile)
    return write_code(_GAME, _VERSION, fields)


def decode(code: str) -> Board:
    """Raises `CodeError`."""
    reader = read_code(code, _GAME, _VERSION)
    rows, columns = (SIDES[reader.take(len(SIDES))] for _ in range(2))
    left = list(range(rows * columns))
    board = Board(rows, columns, tuple(left.pop(reader.take(len(left))) for _ in range(rows * columns)))
    reader.finish()
    if not board.is_solvable:
        raise damaged()
    return board
