import json

import pytest

from marelle.cli.errors import CommandError
from marelle.cli.group import invoke

RIGHT = "total ← 1\nÉcrire total\n"
WRONG = "total ← 1\nÉcrire totl\n"


@pytest.fixture
def call(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for name, text in {"bon.algo": RIGHT, "faux.algo": WRONG, "douteux.algo": "x ← 1\nÉcrire X\n"}.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    return lambda *arguments: (invoke(list(arguments)), *capsys.readouterr())


def test_a_right_algorithm_is_said_to_be_so(call):
    assert call("verifier", "bon.algo") == (0, "", "bon.algo : aucun problème.\n")


def test_an_error_goes_to_standard_error_with_status_1(call):
    status, output, errors = call("verifier", "faux.algo")
    assert (status, output) == (1, "")
    assert errors.startswith("faux.algo:2:8: erreur[E201] ")
    assert "marelle expliquer E201" in errors


def test_a_warning_leaves_the_status_at_0(call):
    status, _, errors = call("verifier", "douteux.algo")
    assert status == 0
    assert "douteux.algo : 1 avertissement." in errors


def test_json_is_one_list_for_all_the_files(call):
    status, output, errors = call("verifier", "--json", "faux.algo", "bon.algo", "douteux.algo")
    found = [(item["fichier"], item["code"], item["suggestion"]) for item in json.loads(output)]
    assert (status, errors) == (1, "")
    assert found == [("faux.algo", "E201", "total"), ("douteux.algo", "A208", "x")]


@pytest.mark.parametrize(("path", "words"), [("bon", "Vouliez-vous dire « bon.algo »"), (".", "est un dossier")])
def test_an_unreadable_file_does_not_stop_the_others(call, path, words):
    status, _, errors = call("verifier", path, "faux.algo")
    assert status == 2
    assert words in errors
    assert "faux.algo : 1 erreur." in errors


def test_repair_prints_the_program_and_leaves_the_file(call, tmp_path):
    assert call("verifier", "--reparer", "faux.algo") == (0, RIGHT, "")
    assert (tmp_path / "faux.algo").read_text(encoding="utf-8") == WRONG


def test_standard_input_is_a_file(marelle):
    done = marelle("verifier", "--reparer", "-", stdin=WRONG + "Écrire inconnu\n")
    assert (done.returncode, done.stdout) == (1, RIGHT + "Écrire inconnu\n")
    assert ":3:8: erreur[E201]" in done.stderr


@pytest.mark.parametrize("code", ["E201", "e201", "201", "erreur[E201]"])
def test_a_code_is_explained_however_it_is_copied(call, code):
    status, output, _ = call("expliquer", code)
    assert status == 0
    assert output.startswith("E201 : Variable inconnue")
    assert "    Écrire totl\n" in output
    assert "    Écrire total\n" in output


def test_the_codes_are_listed(call):
    assert "  A407  Boucle qui déborde\n" in call("expliquer")[1]


def test_an_unknown_code_gets_the_nearest(call):
    with pytest.raises(CommandError, match="Vouliez-vous dire A407"):
        call("expliquer", "E407")
