import pytest
from hypothesis import given
from hypothesis import strategies as st

from marelle.judootomate.automaton import Evolution
from marelle.judootomate.notation import NotationError, read_grid, read_move, read_size, write_grid
from marelle.judootomate.rules import Button, Grid, Move, Win

grids = st.builds(
    lambda rows, columns, chance: Grid(rows, columns, chance.getrandbits(rows * columns)),
    st.integers(3, 11),
    st.integers(3, 11),
    st.randoms(use_true_random=True),
)


def grid(rows):
    return read_grid(rows.replace(" ", "\n"))


def recomputed(before, cells):
    """The document's loops, on a set of cells."""
    alive = before.cells(before.alive)
    after = set(alive)
    for x, y in cells:
        if 0 < x < before.columns - 1 and 0 < y < before.rows - 1:
            neighbours = sum((x + dx, y + dy) in alive for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy)
            (after.add if neighbours in (2, 3) else after.discard)((x, y))
    return after


@given(grids, st.data())
def test_a_left_click_follows_the_document(before, data):
    x, y = data.draw(st.integers(0, before.columns - 1)), data.draw(st.integers(0, before.rows - 1))
    after = before.after(Move(Button.LEFT, x, y))
    assert after.cells(after.alive) == recomputed(before, [(x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)])


@given(grids)
def test_a_generation_recomputes_the_whole_interior(before):
    assert before.cells(before.evolved().alive) == recomputed(before, before.cells(before.interior))


def test_a_right_click_gives_life_even_on_the_border():
    before = grid("... .#. ...")
    assert before.after(Move(Button.RIGHT, 2, 0)) == grid("..# .#. ...")
    assert before.after(Move(Button.RIGHT, 1, 1)) == before


@pytest.mark.parametrize("move", ["g -1 1", "g 3 1", "d 3 0", "d 0 -1", "d 0 3"])
def test_a_click_outside_does_nothing(move):
    assert grid("... .#. ...").after(read_move(move)) == grid("... .#. ...")


@pytest.mark.parametrize(
    ("rows", "win"),
    [("##. ... ...", Win.EMPTY), (".... .##. .##. ....", Win.STILL), ("... .#. ...", None), ("### ### ###", None)],
)
def test_wins(rows, win):
    assert grid(rows).win is win


@given(grids)
def test_a_grid_is_read_as_it_was_written(written):
    assert read_grid(write_grid(written)) == written


def test_grids_from_editors_and_spreadsheets():
    assert read_grid('\n# . #  \n"#";".";"."\n…\n\n') == grid("#.# #.. ...")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "vide"),
        ("...\n.x.\n...", "ligne 2 contient « x »"),
        ("...\n\n....\n...", "ligne 3 a 4 cases"),
        ("..\n..", "de 3 à 30"),
    ],
)
def test_wrong_grids(text, cause):
    with pytest.raises(NotationError, match=cause):
        read_grid(text)


def test_sizes():
    assert [read_size(text) for text in ("8x12", "8 × 12", "5")] == [(8, 12), (8, 12), (5, 5)]


def test_an_evolution_tells_its_cycle_only_once_it_is_there():
    evolution = Evolution(grid("#... .#.. ..#. ...."))
    while not evolution.ending():
        evolution.advance()
    last, ending = evolution.generation, evolution.ending()
    assert ending == "La grille ne change plus à partir de la génération 3."
    for _ in range(5):
        evolution.advance()
    assert evolution.ending() == ending
    while evolution.generation >= last:
        evolution.go_back()
    assert evolution.ending() is None
