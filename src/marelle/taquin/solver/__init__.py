"""The plain solver: any solvable board, quickly, in pure Python.

Effort is counted in positions, never in seconds, so a board gets the same answer on every machine.
"""

from dataclasses import dataclass

from marelle.taquin.board import Board, explain_unsolvable
from marelle.taquin.solver.beam import beam_search
from marelle.taquin.solver.exact import Progress, deepen, meet_in_the_middle
from marelle.taquin.solver.peel import peel

_EXACT_CELLS = 10
_PROOF_POSITIONS = 20_000
_BEAM_CELLS = 16
_BEAM_POSITIONS = 100_000
_BEAM_LONGEST = 120
_BEAM_NARROWEST = 100


@dataclass(frozen=True)
class Solution:
    tiles: tuple[int, ...]
    proven: bool
    """Whether no solution is shorter."""


def solve(board: Board) -> Solution:
    if not board.is_solvable:
        raise ValueError(explain_unsolvable(board))
    outcome = try_to_prove(board, _PROOF_POSITIONS)
    if isinstance(outcome, Solution):
        return outcome
    tiles = _peel_and_finish(board)
    # Peeling wrecks a large board that was nearly solved, and there a beam does far better.
    if not _suits_a_beam(board):
        longest = min(len(tiles) - 2, 3 * outcome.at_least)
        if (width := _BEAM_POSITIONS // longest) >= _BEAM_NARROWEST:
            tiles = beam_search(board, width, longest) or tiles
    return Solution(tiles, proven=len(tiles) == outcome.at_least)


def try_to_prove(board: Board, positions: int) -> Solution | Progress:
    """The shortest solution of a small or easy board; for another, how far the search went."""
    if len(board.tiles) <= _EXACT_CELLS:
        return Solution(meet_in_the_middle(board), proven=True)
    search = deepen(board)
    try:
        while (progress := next(search)).positions < positions:
            pass
    except StopIteration as found:
        return Solution(found.value, proven=True)
    return progress


def _suits_a_beam(board: Board) -> bool:
    return len(board.tiles) <= _BEAM_CELLS and min(board.rows, board.columns) > 2


def _peel_and_finish(board: Board) -> tuple[int, ...]:
    if len(board.tiles) <= _EXACT_CELLS:
        return meet_in_the_middle(board)
    if (
        _suits_a_beam(board)
        and (tiles := beam_search(board, _BEAM_POSITIONS // _BEAM_LONGEST, _BEAM_LONGEST)) is not None
    ):
        return tiles
    peeled = peel(board)
    return _without_undoing((*peeled.moves, *(peeled.names[tile] for tile in _peel_and_finish(peeled.rest))))


def _without_undoing(tiles: tuple[int, ...]) -> tuple[int, ...]:
    """Where two stages meet, the second may begin by undoing the end of the first."""
    kept: list[int] = []
    for tile in tiles:
        if kept[-1:] == [tile]:
            kept.pop()
        else:
            kept.append(tile)
    return tuple(kept)
