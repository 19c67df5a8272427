"""`marelle tracer` and `marelle organigramme`."""

import io
import json
import xml.etree.ElementTree as ET
from pathlib import Path

import pytest
from support.tracing import FACTORIAL, GENERAL_LOOP

from marelle.cli.errors import CommandError
from marelle.cli.group import invoke

UNTIL_SEVEN = """
Boucle
    Lecture A, B
    Sortir si ( fin de fichier )
    R = A + B
    Si ( R = 7 ) alors
        Stop
    Fin si
    Imprimer A, B, R
Fin boucle
"""


@pytest.fixture
def call(tmp_path, monkeypatch, capsys):
    """Runs a command on a text, in this process. Gives its status, its output and its errors."""
    monkeypatch.chdir(tmp_path)

    def run(command, text, *options, entries=""):
        Path("essai.algo").write_text(text, encoding="utf-8")
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(entries.encode())))
        return invoke([command, "essai.algo", *options]), *capsys.readouterr()

    return run


def test_the_real_command_gives_the_courses_values(marelle):
    done = marelle("tracer", "-", "--vue", "valeurs", stdin=GENERAL_LOOP)
    assert (done.returncode, done.stdout) == (0, "x : 2 4 12 36 108\ni : 1 2 3 4\ny : 0 4 12 36 108\n1 4\n2 12\n3 36\n")


def test_entries_come_from_standard_input(call):
    status, output, _ = call("tracer", UNTIL_SEVEN, "--vue", "valeurs", entries="3 2\n4 3\n5 -2\n")
    assert (status, output) == (0, "A : 3 4\nB : 2 3\nR : 5 7\n3 2 5\n")


def test_a_failing_run_keeps_its_trace(call):
    status, output, errors = call(
        "tracer", "x ← 2\nRépéter\n  x ← x - 1\n  y ← 6 / x\nJusqu'à y < 0", "--vue", "valeurs"
    )
    assert (status, output) == (1, "x : 2 1 0\ny : 6\n")
    assert "essai.algo:4:" in errors


def test_an_endless_run_names_its_loop_and_its_limit(call):
    status, output, errors = call("tracer", "x ← 1\nTant que x > 0\n  x ← x + 1\nFinTantQue", "--max-etapes", "5000")
    assert (status, len(output.splitlines())) == (1, 303)
    assert all(words in errors for words in ("Tant que x > 0", "5 000 étapes", "--tout"))


def test_counts_follow_a_view_that_is_asked_for(call):
    alone = json.loads(call("tracer", GENERAL_LOOP, "--compter", "--format", "json")[1])
    both = json.loads(call("tracer", GENERAL_LOOP, "--compter", "--vue", "valeurs", "--format", "json")[1])
    assert (set(alone), both["comptes"]) == ({"version", "comptes", "erreur"}, alone["comptes"])
    assert both["valeurs"]["i"] == [1, 2, 3, 4]


def test_json_keeps_the_shape_of_its_first_version(call):
    frozen = Path(__file__).parents[1] / "formats" / "trace-v1.json"
    output = call("tracer", FACTORIAL, "--vue", "tableau", "--compter", "--format", "json")[1]
    assert json.loads(output) == json.loads(frozen.read_text(encoding="utf-8"))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["tracer", "--variables", "r,m"], "pas de variable « m ». Au choix : r, n."),
        (["tracer", "--variables", ","], "attend des noms"),
        (["tracer", "--vue", "recit", "--trous"], "ne vont pas ensemble"),
        (["tracer", "--pas-a-pas"], "besoin d’un terminal"),
        (["organigramme", "--routine", "f"], "Au choix : principal, fact."),
        (["organigramme", "-o", "essai.algo"], "l’algorithme lui-même"),
        (["organigramme", "-o", "essai.png"], "un nom en .svg"),
    ],
)
def test_a_wrong_call_is_explained(call, arguments, message):
    with pytest.raises(CommandError, match=message):
        call(arguments[0], FACTORIAL, *arguments[1:])
    assert Path("essai.algo").read_text(encoding="utf-8") == FACTORIAL


def test_a_flowchart_is_printed_or_written(call):
    assert len(ET.fromstring(call("organigramme", FACTORIAL)[1]).findall("*[@class='routine']")) == 2
    assert call("organigramme", FACTORIAL, "--routine", "FACT", "-o", "fact.mmd")[:2] == (0, "")
    assert Path("fact.mmd").read_text(encoding="utf-8").startswith('flowchart TD\n    n1(["fact(n)"])\n')
