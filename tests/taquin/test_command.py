import re
import signal
import sys

import pytest
from click.testing import CliRunner

from marelle.cli.errors import CommandError
from marelle.cli.taquin import command
from marelle.taquin.solver.exact import Progress
from marelle.taquin.text import read_board

THREE_MOVES = "1 2 3 0 4 5 6 7 8 9 10 11 12 13 14 15"
RULE = "---------------------\n"
LOWER_ROWS = f"{RULE}|  4 |  5 |  6 |  7 |\n{RULE}|  8 |  9 | 10 | 11 |\n{RULE}| 12 | 13 | 14 | 15 |\n{RULE}"
TRANSCRIPT = (
    f"{RULE}|  1 |  2 |  3 |  0 |\n{LOWER_ROWS}Déplacements possibles : \n3 7 \nVotre choix ? "
    f"{RULE}|  1 |  2 |  0 |  3 |\n{LOWER_ROWS}Déplacements possibles : \n2 3 6 \nVotre choix ? "
    f"{RULE}|  1 |  0 |  2 |  3 |\n{LOWER_ROWS}Déplacements possibles : \n1 2 5 \nVotre choix ? "
    f"{RULE}|  0 |  1 |  2 |  3 |\n{LOWER_ROWS}Gagné en 3 coups.\n"
)


def taquin(*arguments, typed=""):
    return CliRunner().invoke(command, arguments, input=typed, catch_exceptions=False)


def test_the_assignments_transcript(marelle):
    result = marelle("taquin", "--plateau", THREE_MOVES, stdin="3\n2\n1\n")
    assert (result.returncode, result.stdout) == (0, TRANSCRIPT)
    assert "on ne peut pas faire mieux" in result.stderr


def test_refusals_hints_and_undone_moves_cost_nothing():
    typed = "annuler\n9\n?\n7\n6\nrecommencer\n3\n<\nrefaire\naide\ncode\n2\n1\n"
    result = taquin("--plateau", THREE_MOVES, typed=typed)
    assert result.stdout.endswith("\nGagné en 3 coups.\n")
    assert "Indice" not in result.stdout
    for said in ("aucun coup à annuler", "déplacez la pièce 3. Au mieux, il reste 3 coups.", "Commandes : ?"):
        assert said in result.stderr


def test_one_move_is_singular():
    assert taquin("--taille", "2x3", "--plateau", "1 0 2 3 4 5", typed="1\n").stdout.endswith("\nGagné en 1 coup.\n")


@pytest.mark.parametrize("leaving", ["", "quitter\n"])
def test_a_game_left_can_be_taken_up_by_its_code(leaving):
    left = taquin("--plateau", THREE_MOVES, typed=f"3\n{leaving}")
    assert left.exit_code == 0
    code = re.search(r"--code (\S+)", left.stderr)[1]
    assert taquin("--code", code, "--resoudre").stdout == "2 1\n"


def test_a_seed_fixes_the_deal():
    assert taquin("--graine", "1").stdout == taquin("--graine", "1").stdout != taquin("--graine", "2").stdout


def test_a_solved_board_has_an_empty_solution():
    result = taquin("--resoudre", "--plateau", "0 1 2 3")
    assert (result.stdout, result.stderr) == ("\n", "0 coup : le plateau est déjà rangé.\n")


def test_a_solution_without_proof_says_so():
    result = taquin("--resoudre", "--taille", "2x8", "--graine", "1")
    assert f"{len(result.stdout.split())} coups. Il n’est pas prouvé" in result.stderr


def test_optimal_without_the_extra_warns_and_goes_on(monkeypatch):
    monkeypatch.setitem(sys.modules, "marelle.taquin.patterns.search", None)
    tiles = "13 8 14 3 9 1 0 7 15 5 4 10 12 2 6 11"
    result = taquin("--resoudre", "--optimal", "--plateau", tiles)
    assert read_board(tiles).after(map(int, result.stdout.split())).is_solved
    for said in ("marelle[solveur]", "très longue", "41 coups : c’est la solution la plus courte"):
        assert said in result.stderr


def test_ctrl_c_stops_a_long_search_at_its_next_report(monkeypatch):
    steps = []

    def search(board):
        signal.raise_signal(signal.SIGINT)
        for step in range(3):
            steps.append(step)
            yield Progress(80, step)

    monkeypatch.setattr("marelle.cli.taquin_solving.deepen", search)
    usual = signal.getsignal(signal.SIGINT)
    result = taquin("--optimal", "--taille", "2x9", "--graine", "1")
    assert (result.stdout, steps) == ("", [0])
    assert signal.getsignal(signal.SIGINT) is usual


@pytest.mark.parametrize(
    ("arguments", "status", "reason"),
    [
        (["--plateau", "0 2 1 3"], 1, "(?s)pas de solution.*par exemple 1 et 3"),
        (["--plateau", "0 2 1 3", "--resoudre"], 1, "pas de solution"),
        (["--plateau", "0 1 2 3 4 5"], 2, "6 cases.*--taille"),
        (["--plateau", ""], 2, "0 case"),
        (["--plateau", "0 1 2 3", "--taille", "2x3"], 2, "a 6 cases, mais celui-ci en a 4"),
        (["--plateau", "0 1 1 3"], 2, "il manque 2, et 1 y figure plusieurs fois"),
        (["--plateau", "1 2 3 4"], 2, "il manque 0, et 4 est en trop"),
        (["--plateau", "0 1 2 -3"], 2, "« -3 » n’est pas un numéro"),
        (["--taille", "1x4"], 2, "de 2 à 10"),
        (["--taille", "11x11"], 2, "de 2 à 10"),
        (["--taille", "grand"], 2, "pas une taille"),
        (["--melange", "-1"], 2, "entre 0 et"),
        (["--melange", "3", "--plateau", "0 1 2 3"], 2, "ne vont pas ensemble"),
        (["--code", "T1-2345-678"], 2, "abîmé"),
        (["--plein-ecran"], 2, "demande un terminal"),
    ],
)
def test_a_refusal_names_its_cause(arguments, status, reason):
    with pytest.raises(CommandError, match=reason) as refusal:
        taquin(*arguments)
    assert refusal.value.status == status
