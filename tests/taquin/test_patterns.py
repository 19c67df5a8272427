from pathlib import Path
from random import Random

import pytest
from support.taquin import fewest_moves, finish

from marelle.cli.taquin_solving import print_solution
from marelle.taquin.board import SIDES, Board
from marelle.taquin.deals import random_deal, shuffled
from marelle.taquin.patterns.cache import DamagedCacheError, load_tables, save_tables
from marelle.taquin.patterns.layout import MOST_CELLS, Layout, pack
from marelle.taquin.patterns.search import deepen_with_tables
from marelle.taquin.patterns.tables import build_tables
from marelle.taquin.solver import solve

TINY = Layout(2, 3, ((1, 2), (3, 4, 5)))
SMALL = Layout(4, 4, ((1, 4, 5), (2, 3, 6, 7), (8, 9, 12, 13), (10, 11, 14, 15)))
FROZEN = Path(__file__).parents[1] / "formats/taquin-tables-v1.bin"
# Korf's position 55, whose shortest solution has 41 moves.
KORF_55 = Board(4, 4, (13, 8, 14, 3, 9, 1, 0, 7, 15, 5, 4, 10, 12, 2, 6, 11))


def build(layout):
    return build_tables(layout, lambda share: None)


def test_a_table_of_all_the_tiles_holds_the_true_distances():
    group = (1, 2, 3, 4, 5)
    table = build(Layout(2, 3, (group,)))
    found = {board: table[pack([board.tiles.index(tile) for tile in group])] for board in fewest_moves(2, 3)}
    assert found == fewest_moves(2, 3)


def test_progress_rises_to_the_whole():
    shares = []
    build_tables(TINY, shares.append)
    assert shares == sorted(shares)
    assert shares[0] < shares[-1] == 1


@pytest.mark.parametrize("layout", [TINY, Layout(3, 3, ((1, 2, 4, 5), (3, 6, 7, 8)))])
def test_the_search_finds_the_shortest(layout):
    tables, size = build(layout), (layout.rows, layout.columns)
    for board in [Board.solved(*size), *(random_deal(*size, Random(seed)) for seed in range(25))]:
        _, tiles = finish(deepen_with_tables(board, layout, tables))
        assert board.after(tiles).is_solved
        assert len(tiles) == len(solve(board).tiles)


def test_the_last_cell_may_hold_any_tile():
    """It fills the sign bit of a packed position."""
    tables = build(SMALL)
    for board in (shuffled(4, 4, 30, Random(seed)) for seed in range(5)):
        assert board.after(finish(deepen_with_tables(board, SMALL, tables))[1]).is_solved


def test_every_layout_holds_each_tile_once():
    for rows, columns in ((r, c) for r in SIDES for c in SIDES if r * c <= MOST_CELLS):
        assert sorted(sum(Layout.of(rows, columns).groups, ())) == list(range(1, rows * columns))


def test_tables_of_version_1_still_open():
    assert load_tables(FROZEN, TINY) == build(TINY)


@pytest.mark.parametrize(
    "damage",
    [
        lambda content: b"",
        lambda content: content[: len(content) // 2],
        lambda content: content[:-1],
        lambda content: content[:-40] + bytes([content[-40] ^ 1]) + content[-39:],
        lambda content: content.replace(b"tables 1", b"tables 2"),
        lambda content: content.replace(b"1,2 3,4,5", b"1,3 2,4,5"),
    ],
)
def test_damage_is_noticed(tmp_path, damage):
    path = tmp_path / "tables"
    path.write_bytes(damage(FROZEN.read_bytes()))
    with pytest.raises(DamagedCacheError):
        load_tables(path, TINY)


def test_saving_leaves_one_file(tmp_path):
    path = tmp_path / "new" / "tables"
    assert load_tables(path, TINY) is None
    save_tables(path, TINY, build(TINY))
    assert list(path.parent.iterdir()) == [path]


@pytest.fixture
def solve_optimally(monkeypatch, capsys):
    """`--optimal` with small tables, cached in the given folder. Returns what it says on standard error."""
    monkeypatch.setattr(Layout, "of", lambda rows, columns: SMALL)

    def run(folder):
        monkeypatch.setattr("platformdirs.user_cache_path", lambda *_, **__: folder)
        print_solution(KORF_55, optimal=True, show_board=False)
        out, err = capsys.readouterr()
        assert KORF_55.after(map(int, out.split())).is_solved
        assert "41 coups : c’est la solution la plus courte" in err
        return err

    return run


def test_tables_are_built_once_and_again_if_damaged(solve_optimally, tmp_path):
    assert "Construction" in solve_optimally(tmp_path)
    assert "tables" not in solve_optimally(tmp_path)
    (path,) = tmp_path.iterdir()
    path.write_bytes(path.read_bytes()[:1000])
    assert "reconstruites" in solve_optimally(tmp_path)
    assert "tables" not in solve_optimally(tmp_path)


def test_a_cache_that_cannot_be_written_does_not_stop_the_search(solve_optimally, tmp_path):
    (tmp_path / "file").touch()
    assert "n’ont pas pu être enregistrées" in solve_optimally(tmp_path / "file" / "cache")
