from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.taquin import KORF_1, fewest_moves, finish

from marelle.taquin.board import Board
from marelle.taquin.coach import Coach
from marelle.taquin.deals import random_deal, shuffled
from marelle.taquin.solver import Solution, solve
from marelle.taquin.solver.estimate import estimator
from marelle.taquin.solver.exact import deepen
from marelle.taquin.solver.peel import peel


@pytest.mark.parametrize("size", [(2, 2), (2, 3), (3, 2)])
def test_every_small_board_gets_its_shortest_solution(size):
    for board, fewest in fewest_moves(*size).items():
        solution = solve(board)
        assert solution.proven
        for tiles in (solution.tiles, finish(deepen(board))[1]):
            assert len(tiles) == fewest
            assert board.after(tiles).is_solved


def test_the_hardest_eight_puzzle_takes_31_moves():
    solution = solve(Board(3, 3, (8, 0, 6, 5, 4, 7, 2, 3, 1)))
    assert (len(solution.tiles), solution.proven) == (31, True)


def test_a_fifteen_puzzle_is_solved_well_and_claims_no_proof():
    solution = solve(KORF_1)
    assert KORF_1.after(solution.tiles).is_solved
    assert len(solution.tiles) <= 1.3 * 57
    assert not solution.proven


@pytest.mark.parametrize("size", [(2, 10), (7, 2), (3, 6), (10, 10)])
def test_any_shape_is_solved(size):
    board = random_deal(*size, Random(1))
    assert board.after(solve(board).tiles).is_solved


def test_a_large_board_lightly_shuffled_is_not_taken_apart():
    board = shuffled(10, 10, 60, Random(2))
    tiles = solve(board).tiles
    assert board.after(tiles).is_solved
    assert len(tiles) <= 90


def test_a_board_without_a_solution_is_refused():
    with pytest.raises(ValueError, match="pas de solution"):
        solve(KORF_1.swap(1, 2))


@given(st.integers(2, 6), st.integers(3, 6), st.booleans(), st.integers())
def test_peeling_leaves_a_smaller_board_that_can_be_solved(short, long, upright, seed):
    board = random_deal(*((long, short) if upright else (short, long)), Random(seed))
    peeled = peel(board)
    tiles = board.after(peeled.moves).tiles
    assert [cell for cell, tile in enumerate(tiles) if cell not in peeled.names and tile != cell] == []
    assert len(peeled.names) < len(tiles)
    assert peeled.rest.is_solvable


@given(st.integers(2, 5), st.integers(2, 5), st.integers())
def test_the_running_estimate_is_the_one_computed_afresh(rows, columns, seed):
    board, guide = random_deal(rows, columns, Random(seed)), estimator(rows, columns)
    start = bytes(board.tiles)
    assert guide.steps(guide.estimate(start), start, board.blank, 0) == [
        (guide.estimate(bytes(after.tiles)), bytes(after.tiles), after.blank, tile)
        for tile in board.movable
        for after in [board.slide(tile)]
    ]


def test_hints_count_down_to_the_end_and_forgive_a_slip():
    coach, board = Coach(), KORF_1
    first = coach.hint(board)
    board = board.slide(next(tile for tile in board.movable if tile != first.tile))
    left = coach.hint(board).moves_left
    assert left <= first.moves_left + 1
    while not board.is_solved:
        hint = coach.hint(board)
        assert hint.moves_left <= left
        board, left = board.slide(hint.tile), hint.moves_left - 1


@pytest.mark.parametrize(
    ("proven", "moves", "verdict"),
    [
        (True, 4, "Bravo : on ne peut pas faire mieux (4 coups)."),
        (True, 6, "La solution la plus courte compte 4 coups, soit 2 de moins que la vôtre."),
        (False, 4, "Bravo : vous égalez la meilleure solution connue (4 coups)."),
        (False, 6, "La meilleure solution connue compte 4 coups, soit 2 de moins que la vôtre."),
        (False, 2, "Bravo : vous battez le solveur, à qui il faut 4 coups !"),
    ],
)
def test_the_verdict_claims_only_what_is_proven(monkeypatch, proven, moves, verdict):
    monkeypatch.setattr("marelle.taquin.coach.solve", lambda board: Solution((4, 3, 2, 1), proven))
    assert Coach().verdict(Board.solved(2, 5).after([1, 2, 3, 4]), moves) == verdict
