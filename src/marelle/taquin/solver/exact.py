"""Searches whose answer is the shortest."""

from collections.abc import Generator
from dataclasses import dataclass

from marelle.taquin.board import Board, neighbours
from marelle.taquin.solver.estimate import estimator, sliders

_REPORT_EVERY = 5_000


@dataclass(frozen=True)
class Progress:
    at_least: int
    """No solution is shorter than this."""
    positions: int


Search = Generator[Progress, None, tuple[int, ...]]
"""Reports now and then, so that its caller can show it or give up, and returns the tiles to move."""


def meet_in_the_middle(board: Board) -> tuple[int, ...]:
    """Breadth first from both ends. It remembers every position, so it suits small boards."""
    around, slider = neighbours(board.rows, board.columns), sliders(len(board.tiles))

    def widen(front: list[bytes], came_by: dict[bytes, int]) -> list[bytes]:
        wider = []
        for position in front:
            for cell in around[position.index(0)]:
                following = position.translate(slider[position[cell]])
                if following not in came_by:
                    came_by[following] = position[cell]
                    wider.append(following)
        return wider

    ends = bytes(board.tiles), bytes(sorted(board.tiles))
    fronts, reached = [[end] for end in ends], [{end: 0} for end in ends]
    side = 0
    while not (meeting := next((position for position in fronts[side] if position in reached[1 - side]), None)):
        side = 1 - side
        fronts[side] = widen(fronts[side], reached[side])
    return (*reversed(way_back(meeting, reached[0])), *way_back(meeting, reached[1]))


def way_back(position: bytes, came_by: dict[bytes, int]) -> list[int]:
    """The tiles that lead back to where a search began, given the tile that first led to each position."""
    tiles = []
    while tile := came_by[position]:
        tiles.append(tile)
        position = position.translate(sliders(len(position))[tile])
    return tiles


def deepen(board: Board) -> Search:
    """IDA*: depth first, within a bound that grows. It needs no memory, and can take for ever."""
    guide, start = estimator(board.rows, board.columns), bytes(board.tiles)
    first = bound = guide.estimate(start)
    positions = 0
    while True:
        path = [0] * (bound + 1)
        pending = [(0, (first, start, board.blank, 0))]
        while pending:
            depth, step = pending.pop()
            path[depth] = step[3]
            if step[0] == 0:
                return tuple(path[1 : depth + 1])
            positions += 1
            if positions % _REPORT_EVERY == 0:
                yield Progress(bound, positions)
            depth += 1
            for following in guide.steps(*step):
                if depth + following[0] <= bound:
                    pending.append((depth, following))
        # All the solutions of a board have the same parity.
        bound += 2
