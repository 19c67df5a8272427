"""The Pendu and the Judootomate are the games that Marelle plays, and their checks catch what pupils get wrong."""

import random

import pytest
from support.classroom import failed, grade, write

from marelle.classroom.catalogue import BUILT_IN, open_exercise
from marelle.classroom.checking.direct import DirectRunner
from marelle.classroom.handins.recognition import recognise
from marelle.classroom.handins.tree import from_disk
from marelle.classroom.jobs import Job
from marelle.judootomate.rules import Button, Grid, Move
from marelle.pendu.rules import gallows

PENDU, JUDOOTOMATE = open_exercise(BUILT_IN / "pendu"), open_exercise(BUILT_IN / "judootomate")
EXERCISES = {"pendu.algo": PENDU, "judootomate.algo": JUDOOTOMATE, "judootomate.py": JUDOOTOMATE}

# The file, what is replaced in the solution and by what, and the first check that fails.
SLIPS = [
    ("pendu.algo", "(c ≥ 'a' et c ≤ 'z') ou (c ≥ 'A' et c ≤ 'Z')", "c ≥ 'A' et c ≤ 'z'", "est_car_valide"),
    ("pendu.algo", "Retourner longueur(mot) > 0", "Retourner vrai", "mot vide"),
    ("pendu.algo", "Si c ≥ 'a' et c ≤ 'z' Alors", "Si est_car_valide(c) Alors", "lettre_maj"),
    ("pendu.algo", "de 1 à longueur(mot) Faire", "de 0 à longueur(mot) Faire", "masquer"),
    ("pendu.algo", "présente ← vrai\n", "présente ← vrai\nSinon\nprésente ← faux\n", "réponse de dévoiler"),
    ("pendu.algo", "fautes < SEUILS", "fautes ≤ SEUILS", "dessiner"),
    ("pendu.algo", "    mot_maj(mot)\n", "", "demander_mot"),
    ("pendu.algo", "fautes = MAX_FAUTES", "fautes > MAX_FAUTES", "onze fautes"),
    ("pendu.algo", "    fautes ← 0\n", "    fautes ← 1\n", "onze fautes"),
    ("pendu.algo", "Écrire masque", "Écrire mot", "masque affiché"),
    ("pendu.algo", "score1 > score2", "score1 ≥ score2", "annoncer"),
    ("pendu.algo", "    scores ← [0, 0]\n    Répéter\n", "    Répéter\n    scores ← [0, 0]\n", "plusieurs manches"),
    ("judootomate.algo", "total - G[ligne, colonne]", "total", "voisines"),
    ("judootomate.algo", "G[ligne, colonne] ← 1", "G[colonne, ligne] ← 1", "clic_droit"),
    ("judootomate.algo", "G[ligne, colonne] ← 1", "G[ligne, colonne] ← 1 - G[ligne, colonne]", "clic_droit"),
    ("judootomate.algo", "non est_vide(G) et non", "non est_vide(G) ou non", "partie gagnée"),
    ("judootomate.py", "if est_intérieure(y, x)", "if 0 <= y < 9 and 0 <= x < 9", "clic_gauche près du bord"),
    ("judootomate.py", "0 <= ligne <= 9 and 0 <= colonne <= 9", "ligne < 10 > colonne", "clics hors de la grille"),
    ("judootomate.py", "== 0 for y in range(1, 9)", "== 0 for y in range(1, 8)", "est_vide"),
    ("judootomate.py", "== 0 for y in range(1, 9)", "== 0 for y in range(10)", "est_vide"),
    ("judootomate.py", "G[y][x] == prochain_état", "G[y][x] <= prochain_état", "est_stable"),
    ("judootomate.py", "    clics = 0\n    afficher_grille(G)", "    clics = 0", "écran de la partie"),
]


def slipped(file, right, wrong):
    solution = EXERCISES[file].solution[file]
    assert solution.count(right) == 1
    return grade(EXERCISES[file], {file: solution.replace(right, wrong)})


def called(file, function, *arguments):
    return DirectRunner().run(Job(EXERCISES[file].solution, file, function, arguments))


@pytest.mark.parametrize(("file", "right", "wrong", "check"), SLIPS, ids=[slip[-1] for slip in SLIPS])
def test_a_slip_fails_the_check_that_is_about_it_and_keeps_some_credit(file, right, wrong, check):
    result = slipped(file, right, wrong)
    assert failed(result)[:1] == [check]
    assert result.mark > 0


@pytest.mark.parametrize("file", EXERCISES)
def test_a_starter_file_gets_nothing(file):
    assert grade(EXERCISES[file], {file: EXERCISES[file].starter[file]}).mark == 0


def test_the_gallows_is_the_games():
    for mistakes in range(12):
        assert called("pendu.algo", "dessiner", mistakes).output.splitlines() == gallows(mistakes)


@pytest.mark.parametrize("file", ["judootomate.algo", "judootomate.py"])
def test_the_clicks_are_the_games(file):
    def rows(grid):
        return [[grid.alive >> (10 * y + x) & 1 for x in range(10)] for y in range(10)]

    chance = random.Random(1)
    for button, function in [(Button.LEFT, "clic_gauche"), (Button.RIGHT, "clic_droit")] * 15:
        grid, x, y = Grid(10, 10, chance.getrandbits(100)), chance.randint(-1, 10), chance.randint(-1, 10)
        assert called(file, function, rows(grid), y, x).arguments[0] == rows(grid.after(Move(button, x, y)))


def test_a_large_grid_is_shown_row_by_row_with_its_first_wrong_cell():
    [verdict] = slipped("judootomate.algo", "G[ligne, colonne] ← 1", "G[colonne, ligne] ← 1").to_review
    assert verdict.failure.message.endswith("La première différence est à la 3e ligne, dans la 8e colonne.")
    assert verdict.failure.expected.splitlines()[2] == " [0, 0, 0, 0, 0, 0, 0, 1, 0, 0],"
    assert verdict.attempt.splitlines()[:2] == ["clic_droit(", "[[0, 0, 0, 0, 0, 0, 0, 0, 0, 0],"]


@pytest.mark.parametrize("file", ["judootomate.algo", "judootomate.py"])
def test_the_other_languages_starter_file_is_passed_over_in_silence(tmp_path, file):
    done = {file: JUDOOTOMATE.solution[file]}
    work, notes, _ = recognise([from_disk(write(tmp_path, JUDOOTOMATE.starter | done))], JUDOOTOMATE)
    assert (work.files, notes) == (done, [])
