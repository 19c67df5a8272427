import pytest
from support.games import play

from marelle.cli.errors import CommandError

START = ".....\n.#...\n.....\n...#.\n....."
HALF_WAY = ".....\n.....\n..#..\n...#.\n....."


def judootomate(*arguments, entries=()):
    return play("judootomate", *arguments, entries=entries)


@pytest.fixture
def grid(tmp_path):
    path = tmp_path / "grille.txt"
    path.write_bytes(START.replace("\n", "\r\n").encode("utf-16"))
    return path


def test_the_line_mode_through_a_real_pipe(marelle, grid):
    result = marelle("judootomate", "--grille", grid, stdin="g 0 0\ng 4 4\nd 1 1\n")
    assert result.returncode == 0
    assert result.stdout == (
        f"{START}\n\n.....\n.....\n.....\n...#.\n.....\n\n.....\n.....\n.....\n.....\n.....\n"
        "Gagné en 2 clics : l’intérieur de la grille est vide.\n"
    )


def test_a_still_figure_wins_and_both_clicks_count(grid):
    grid.write_text("....\n.#..\n....\n....")
    result = judootomate("--grille", grid, entries=["d 2 1", "d 1 2", "g 1 1"])
    assert "....\n.##.\n.##.\n....\nGagné en 3 clics : la figure est stable" in result.stdout


def test_a_click_outside_prints_the_same_grid_and_is_not_counted(grid):
    result = judootomate("--grille", grid, entries=["g 5 5", "g -1 0", "bof", "", "g 1", "g 0 0", "g 4 4"])
    assert result.stdout.split("\n\n")[:3] == [START] * 3
    assert result.stdout.count("\n\n") == 4
    assert "Gagné en 2 clics" in result.stdout
    assert result.stderr.count("Un coup s’écrit") == 2


def test_undo_redo_restart_hint_and_quit(grid):
    result = judootomate("--grille", grid, entries=["<", "g 1 1", "<", ">", "?", "recommencer", "quitter", "g 1 1"])
    assert result.stdout.strip().split("\n\n") == [START, HALF_WAY, START, HALF_WAY, START]
    assert "aucun coup à annuler" in result.stderr
    assert "Vous pouvez gagner en 2 clics." in result.stderr


def test_leaving_gives_the_code_of_the_position(grid):
    code = judootomate("--grille", grid, entries=["g 1 1"]).stderr.split()[-1]
    assert judootomate("--code", code).stdout == HALF_WAY + "\n"


@pytest.mark.parametrize("options", [[], ["--niveau", "facile", "--taille", "6x8"]])
def test_the_solution_of_a_seed_wins_that_seed(options):
    moves = judootomate("--resoudre", "--graine", 5, *options).stdout.splitlines()
    last = judootomate("--graine", 5, *options, entries=moves).stdout.splitlines()[-1]
    assert last.startswith(f"Gagné en {len(moves)} clics")


def test_a_failed_search_does_not_claim_that_no_win_exists(monkeypatch):
    monkeypatch.setattr("marelle.judootomate.solver._WHOLE_GRID", [(1, 0)])
    monkeypatch.setattr("marelle.judootomate.solver._PATCHES", [(2, 1, 0)])
    with pytest.raises(CommandError, match="Il en existe peut-être une") as error:
        judootomate("--resoudre", "--graine", 1)
    assert error.value.status == 1


def test_the_automaton_stops_when_nothing_new_can_come(grid):
    result = judootomate("--automate", "--grille", grid)
    assert [text.count("#") for text in result.stdout.split("\n\n")] == [2, 1, 0]
    assert result.stderr == "La grille ne change plus à partir de la génération 2.\n"
    assert judootomate("--generations", 1, "--grille", grid).stdout.count("\n\n") == 1


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--taille", "2x40"], "de 3 à 30"),
        (["--taille", "grand"], "n’est pas une taille"),
        (["--code", "J1-14YE-PFZX-066Y-R4"], "abîmé"),
        (["--code", "x", "--niveau", "facile"], "ne vont pas ensemble"),
        (["--resoudre", "--automate"], "ne vont pas ensemble"),
        (["--generations", "-1"], "positif"),
    ],
)
def test_wrong_calls(arguments, cause):
    with pytest.raises(CommandError, match=cause) as error:
        judootomate(*arguments)
    assert error.value.status == 2
