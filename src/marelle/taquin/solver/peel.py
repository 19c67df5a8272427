"""How people solve a large board: put its last row or column in place, and a smaller board is left."""

from dataclasses import dataclass
from heapq import heappop, heappush

from marelle.taquin.board import Board, distances, neighbours
from marelle.taquin.solver.estimate import sliders
from marelle.taquin.solver.exact import way_back

# A move that takes a tile away from its home will have to be paid back, so it costs more than one that helps.
_HELPFUL, _HARMFUL = 1, 7
# What is still to pay. The blank must go round a tile to push it again: five moves for each step of the tile.
_MOVE, _TILE_STEP = 2, 10


@dataclass(frozen=True)
class Peeled:
    moves: tuple[int, ...]
    rest: Board
    names: tuple[int, ...]
    """For each tile of `rest`, its number on the whole board."""


def peel(board: Board) -> Peeled:
    """Shortens the longer side by one. That side must have three cells or more."""
    rows, columns = board.rows, board.columns
    cells = range(rows * columns)
    if rows >= columns:
        line, rows = cells[-columns:], rows - 1
    else:
        line, columns = cells[columns - 1 :: columns], columns - 1
    *firsts, last = reversed(line)
    # The last tile cannot enter its corner unless the one beside it makes way, so those two go in together.
    groups = [*((tile,) for tile in firsts), (firsts[-1], last)]
    moves: list[int] = []
    placed: set[int] = set()
    for group in groups:
        way = _bring_home(board, group, placed - set(group))
        board = board.after(way)
        moves += way
        placed.update(group)
    names = tuple(cell for cell in cells if cell not in placed)
    return Peeled(tuple(moves), Board(rows, columns, tuple(names.index(board.tiles[cell]) for cell in names)), names)


def _bring_home(board: Board, group: tuple[int, ...], placed: set[int]) -> list[int]:
    """Best first, over the places of the blank and of `group` alone: the other tiles only weigh on a move's cost."""
    around, apart = neighbours(board.rows, board.columns), distances(board.rows, board.columns)
    slider = sliders(len(board.tiles))
    first, last = group[0], group[-1]
    queue = [(0, 0, bytes(board.tiles), 0)]
    seen: set[tuple[int, int, int]] = set()
    came_by: dict[bytes, int] = {}
    while True:
        _, cost, position, moved = heappop(queue)
        places = blank, first_cell, last_cell = position.index(0), position.index(first), position.index(last)
        if places in seen:
            continue
        seen.add(places)
        came_by[position] = moved
        if (first_cell, last_cell) == (first, last):
            return way_back(position, came_by)[::-1]
        for cell in around[blank]:
            tile = position[cell]
            if cell not in placed and tile != moved:
                following = position.translate(slider[tile])
                paid = cost + (_HELPFUL if apart[tile][blank] < apart[tile][cell] else _HARMFUL)
                steps = sum(apart[member][following.index(member)] for member in group)
                outlook = _TILE_STEP * steps + _MOVE * apart[cell][following.index(last)]
                heappush(queue, (paid + outlook, paid, following, tile))
