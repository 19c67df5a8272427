"""Beam search: breadth first, keeping only the most promising positions of each depth."""

from operator import itemgetter

from marelle.taquin.board import Board
from marelle.taquin.solver.estimate import estimator
from marelle.taquin.solver.exact import way_back


def beam_search(board: Board, width: int, longest: int) -> tuple[int, ...] | None:
    """A solution of at most `longest` moves, if the beam finds one."""
    guide, start = estimator(board.rows, board.columns), bytes(board.tiles)
    beam, came_by = [(guide.estimate(start), start, board.blank, 0)], {start: 0}
    for moves_left in range(longest, -1, -1):
        if not beam or beam[0][0] > moves_left:
            break
        if beam[0][0] == 0:
            return tuple(reversed(way_back(beam[0][1], came_by)))
        wider = []
        for step in beam:
            for following in guide.steps(*step):
                if following[1] not in came_by:
                    came_by[following[1]] = following[3]
                    wider.append(following)
        beam = sorted(wider, key=itemgetter(0))[:width]
    return None
