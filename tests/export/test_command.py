"""`marelle python`, and its result under a Python of its own."""

import subprocess
import sys

DICE = 'Lire prénom\nÉcrire "Été de", prénom, aléa(1, 1000000), 1 / 3\n'


def test_the_file_runs_without_marelle_and_draws_what_lancer_draws(marelle, tmp_path):
    (tmp_path / "dé.algo").write_text(DICE, encoding="utf-8")
    done = marelle("python", "dé.algo", "--graine", 4, "-o", "de.py", cwd=tmp_path)
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")
    command = [sys.executable, "-I", "-S", "-X", "utf8", tmp_path / "de.py"]
    alone = subprocess.run(command, input="Zoé\n", capture_output=True, encoding="utf-8", check=True)
    assert alone.stdout.startswith("Été de Zoé ")
    assert alone.stdout == marelle("lancer", "dé.algo", "--graine", 4, stdin="Zoé\n", cwd=tmp_path).stdout


def test_from_standard_input_to_standard_output(marelle):
    done = marelle("python", "-", "--indices", 1, stdin='mot ← "ab"\nÉcrire mot[1]')
    assert (done.returncode, done.stdout) == (0, 'mot = "ab"\nprint(mot[0])\n')


def test_a_wrong_algorithm_writes_nothing(marelle, tmp_path):
    done = marelle("python", "-", "-o", tmp_path / "a.py", stdin="Écrire (1")
    assert (done.returncode, done.stdout) == (1, "")
    assert "erreur[" in done.stderr
    assert not (tmp_path / "a.py").exists()


def test_the_algorithm_is_never_overwritten(marelle, tmp_path):
    (tmp_path / "a.algo").write_text(DICE, encoding="utf-8")
    done = marelle("python", "a.algo", "-o", "./a.algo", cwd=tmp_path)
    assert done.returncode == 2
    assert "l’algorithme lui-même" in done.stderr
    assert (tmp_path / "a.algo").read_text(encoding="utf-8") == DICE


def test_a_missing_folder_is_named(marelle, tmp_path):
    done = marelle("python", "-", "-o", "absent/a.py", stdin="Écrire 1", cwd=tmp_path)
    assert done.returncode == 2
    assert "n’existe pas" in done.stderr
