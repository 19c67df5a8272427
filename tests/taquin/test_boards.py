from collections import Counter
from itertools import permutations
from pathlib import Path
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.taquin import KORF_1, fewest_moves

from marelle.play.codes import CodeError
from marelle.taquin.board import Board
from marelle.taquin.codes import decode, encode
from marelle.taquin.deals import random_deal
from marelle.taquin.text import draw, read_board


@pytest.mark.parametrize("size", [(2, 2), (2, 3), (3, 2)])
def test_solvable_means_reachable(size):
    boards = (Board(*size, tiles) for tiles in permutations(range(size[0] * size[1])))
    assert {board for board in boards if board.is_solvable} == set(fewest_moves(*size))


def test_deals_are_uniform():
    chance = Random(0)
    counts = Counter(random_deal(2, 2, chance) for _ in range(4400))
    assert set(counts) == set(fewest_moves(2, 2)) - {Board.solved(2, 2)}
    assert all(340 < count < 460 for count in counts.values())


def test_a_click_pushes_a_whole_line():
    board = Board(3, 3, (1, 2, 0, 3, 4, 5, 6, 7, 8))
    assert [board.tiles_up_to(cell) for cell in (0, 8, 3, 2)] == [(2, 1), (5, 8), (), ()]


@pytest.mark.parametrize("text", ["1 0 2 3", "[[1, 0], [2, 3]]", "1,0/2,3", "1\t0\r\n2\u00a03", draw([[1, 0], [2, 3]])])
def test_a_board_is_read_however_it_was_pasted(text):
    assert read_board(text) == Board(2, 2, (1, 0, 2, 3))


@given(st.integers(2, 10), st.integers(2, 10), st.integers())
def test_a_code_spells_its_board(rows, columns, seed):
    board = random_deal(rows, columns, Random(seed))
    assert decode(encode(board)) == board


def test_a_code_of_version_1_still_opens():
    assert decode((Path(__file__).parents[1] / "formats/taquin-code-v1.txt").read_text()) == KORF_1


def test_no_code_leads_to_a_board_without_a_solution():
    with pytest.raises(CodeError, match="abîmé"):
        decode(encode(KORF_1.swap(1, 2)))
