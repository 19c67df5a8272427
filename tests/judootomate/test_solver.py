from functools import reduce
from pathlib import Path
from random import Random

import pytest

from marelle.judootomate.deals import Deal, code_of, deal, deal_of
from marelle.judootomate.game import Game
from marelle.judootomate.notation import read_grid
from marelle.judootomate.rules import Grid
from marelle.judootomate.solver import solve
from marelle.play.codes import CodeError


@pytest.mark.parametrize("size", [(10, 10), (3, 3), (4, 7), (3, 30), (16, 13)])
@pytest.mark.parametrize("seed", range(3))
def test_the_clicks_win_at_the_last_one_and_not_before(size, seed):
    grid = deal("origine", Random(seed), size).grid
    *moves, last = solve(grid)
    for move in moves:
        grid = grid.after(move)
        assert not grid.win
    assert grid.after(last).win


def test_a_won_grid_needs_no_click():
    assert solve(Grid(5, 5, 0)) == solve(Grid(20, 20, 0)) == []


@pytest.mark.parametrize(("level", "fewest", "most"), [("facile", 2, 4), ("moyen", 6, 9), ("difficile", 12, 18)])
def test_following_the_hints_meets_the_score_to_beat(level, fewest, most):
    game = Game(deal(level, Random(1)))
    while move := game.hint()[0]:
        game.click(move)
    assert game.grid.win
    assert fewest <= game.session.moves == game.deal.clicks_to_beat <= most
    assert game.comparison().endswith("Égalé !")


def test_a_grid_too_small_for_its_level_still_has_a_known_win():
    dealt = deal("difficile", Random(1), (4, 4))
    assert len(solve(dealt.grid)) == dealt.clicks_to_beat
    assert reduce(Grid.after, solve(dealt.grid), dealt.grid).win


def test_original_deals_are_half_alive():
    chance = Random(0)
    assert sum(deal("origine", chance).grid.alive.bit_count() for _ in range(200)) == pytest.approx(10_000, abs=300)


@pytest.mark.parametrize("dealt", [Deal(Grid(3, 3, 0)), Deal(Grid(4, 9, 12345), 18), Deal(Grid(30, 30, 2**900 - 1))])
def test_a_code_spells_its_deal(dealt):
    assert deal_of(code_of(dealt)) == dealt


def test_a_code_of_an_impossible_size_is_refused():
    with pytest.raises(CodeError):
        deal_of(code_of(Deal(Grid(2, 5, 0))))


def test_a_code_of_version_1_still_opens():
    code = (Path(__file__).parents[1] / "formats" / "judootomate-code-v1.txt").read_text()
    assert deal_of(code) == Deal(read_grid("#...\n.##.\n..#."), 2)
