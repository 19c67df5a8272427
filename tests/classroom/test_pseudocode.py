import pytest
from support.classroom import exercise_of, failed, grade

from marelle.classroom.catalogue import BUILT_IN, open_exercise
from marelle.classroom.checking.direct import DirectRunner
from marelle.classroom.checking.grader import Grader
from marelle.classroom.checking.proof import prove
from marelle.classroom.exercise.loading import load_exercise
from marelle.classroom.exercise.model import ExerciseError
from marelle.classroom.handins.recognition import recognise
from marelle.classroom.handins.tree import from_disk
from marelle.classroom.jobs import Job
from marelle.classroom.sandbox.runners import Sandbox

SUM, PREDICT, TRACE = (
    open_exercise(BUILT_IN / name) for name in ("somme-des-entiers", "predire-un-echange", "tracer-une-boucle")
)
TABLE = TRACE.solution["reponse.csv"]


@pytest.mark.parametrize(
    "program",
    [
        "Lire n\nÉcrire n * (n + 1) / 2",
        'Variables n, s, k en Entier\nDEBUT\nAfficher "Un entier (1 ou plus) :"\nSaisir n\ns prend la valeur 0\n'
        'Pour k allant de 1 à n faire\ns := s + k\nfpour\nAfficher "1 + ... + ", n, " = ", s\nFIN',
        'Lire n\ns <- 0\nTant que n > 0\n  s <- s + n\n  n <- n - 1\nÉcrire s, " est le total"',
    ],
)
def test_any_spelling_and_any_wording_pass(program):
    assert [verdict.message for verdict in grade(SUM, program).verdicts] == ["", ""]


@pytest.mark.parametrize(
    ("program", "state", "told"),
    [
        ("Lire n\ns ← 0\nPour i de 1 à n\ns ← s + i\nÉcrire s\nFinPour", "echec", "avec la saisie 4 — Attendu : 10"),
        ("Lire n\nÉcrire 1 / (n - 4)", "erreur", "programme.algo, ligne 2."),
        ("Lire n\nSi n > Alors\nFinSi", "erreur", "programme.algo, ligne 2."),
        ("Lire n\nLire m", "erreur", "une saisie de plus"),
        ("Lire n\nTant que n > 0\nn ← n + 1\nFinTantQue", "erreur", "ligne 2. Le programme ne s’arrête pas"),
        ('Lire n\nTant que n > 0\nÉcrire "sans fin"\nFinTantQue', "erreur", "affiche sans fin"),
    ],
)
def test_a_failure_carries_its_case_for_the_stepper(program, state, told):
    verdict = grade(SUM, program).verdicts[0]
    assert (verdict.state, verdict.case.entries) == (state, ("4",))
    assert told in verdict.message


def test_routines_are_checked_one_by_one():
    manifest = """
[[controles]]
nom = "valide"
cas = [{appel = 'est_valide("a")', resultat = "vrai"}, {appel = 'est_valide("7")', resultat = "faux"}]
[[controles]]
nom = "majuscule"
cas = [{appel = 'lettreMaj("b")', arguments = '["B"]'}]
[[controles]]
nom = "absente"
cas = [{appel = 'motMaj("b")', arguments = '["B"]'}]
[[controles]]
nom = "paramètres"
cas = [{appel = 'lettreMaj("b", 1)', resultat = 1}]
"""
    program = """Fonction estValide(c : caractère) : booléen
Début
    Retourner c >= 'a' et c <= 'z'
Fin
Procédure lettreMaj(var c : caractère)
Début
    c ← c + 'A' - 'a'
Fin
"""
    result = grade(exercise_of(manifest, language="pseudo-code"), program)
    assert failed(result) == ["absente", "paramètres"]
    assert "« motMaj » est introuvable" in result.verdicts[2].message
    assert "doit avoir 2 paramètres" in result.verdicts[3].message


@pytest.mark.parametrize(
    ("name", "program", "passes"),
    [
        ("a.algo", "Lire x\nÉcrire x + x", True),
        ("a.py", "print('Double :', 2 * int(input('? ')))", True),
        ("a.txt", "print(2 * int(input()))", True),
        ("a.py", "print(2 * input())", False),
    ],
)
def test_the_language_may_be_the_pupils_choice(tmp_path, name, program, passes):
    manifest = 'version = 1\ntitre = "Double"\nlangage = "au-choix"\n[[controles]]\nnom = "a"\n'
    files = {
        "exercice.toml": manifest + 'hasard = {nombre = 3, entree = "{entier(1, 99)}"}',
        "enonce.md": "",
        "depart/programme.algo": "",
        "solution/programme.algo": 'Écrire "Un entier de 1 à 99 ?"\nLire n\nÉcrire "Le double est", 2 * n',
    }
    exercise = load_exercise("double", files)
    (tmp_path / name).write_text(program, encoding="utf-8")
    assert grade(exercise, recognise([from_disk(tmp_path)], exercise).work.files).passed is passes


def test_pseudo_code_can_neither_hang_nor_exhaust_the_grader():
    slow = "x ← 7 ^ 40000\nTant que x > 0\ny ← x * x div (x + 1)\nFinTantQue"
    greedy = 'Variables T : tableau[1..900] de chaîne\nDébut\ns ← "x"\nPour i de 1 à 23\ns ← s + s\nFinPour\n'
    greedy += 'Pour i de 1 à 900\nT[i] ← s + "y"\nFinPour\nFin'
    with Sandbox().runner() as runner:
        assert runner.run(Job({"a.algo": slow}, "a.algo", seconds=0.3)).fault.kind == "time"
        assert runner.run(Job({"a.algo": greedy}, "a.algo", seconds=30)).fault.kind == "memory"
        assert runner.run(Job({"a.algo": "Écrire 1"}, "a.algo")).output == "1\n"


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (" 8 \n\n8", ""),
        ("8\n3", "Ligne 2 de la réponse. Ce n’est pas ce qui s’affiche. — Obtenu : 3"),
        ("8", "Le programme affiche d’autres lignes après celles-ci."),
        ("8\n8\n8", "Ligne 3 de la réponse. Le programme n’affiche pas autant de lignes. — Obtenu : 8"),
        ("", "La réponse est vide."),
    ],
)
def test_a_prediction_is_told_where_it_goes_wrong(answer, message):
    assert grade(PREDICT, answer).verdicts[0].message == message


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (TABLE.replace(";", ","), ""),
        ("Mon tableau\n\n" + TABLE.upper().replace(";", "\t").replace("13", "13,0") + "\t\t\n", ""),
        (TABLE.replace("8;472;2", "8;;2").replace("9;47;2", "9;47"), ""),
        (TABLE.replace("8;47;9", "8;47;"), "Étape 4, colonne « s » : il manque une valeur."),
        (TABLE.replace("9;4;9", "9;4,7;9"), "Étape 5, colonne « n » : ce n’est pas la bonne valeur. — Obtenu : 4,7"),
        (TABLE + "8;0;13", "L’étape 8 est de trop."),
        (TABLE.replace("9;0;13", ""), "Le tableau s’arrête trop tôt : il manque des étapes."),
        ("472 0", "Le tableau est illisible : il faut un fichier CSV, avec l’en-tête ligne;n;s."),
    ],
)
def test_a_trace_table_is_checked_cell_by_cell(answer, message):
    assert grade(TRACE, answer).verdicts[0].message == message


@pytest.mark.parametrize(
    ("keys", "told"), [('colonnes = "y"\nlignes = 1', "« y »"), ('colonnes = "x"\nlignes = 5', "ligne 5")]
)
def test_a_trace_of_what_does_not_exist_is_the_authors_mistake(keys, told):
    others = {"depart__programme_algo": "x ← 1", "solution__reponse_csv": ""}
    exercise, runner = exercise_of(f'genre = "tracer"\n{keys}', language="pseudo-code", **others), DirectRunner()
    with pytest.raises(ExerciseError, match=told):
        prove(Grader(exercise, runner), runner)


def test_a_traced_line_may_be_one_that_never_runs():
    program = "x ← 1\nSi x > 1 Alors\nx ← 2\nFinSi"
    others = {"depart__programme_algo": program, "solution__reponse_csv": ""}
    exercise = exercise_of('genre = "tracer"\ncolonnes = "x"\nlignes = [1, 3]', language="pseudo-code", **others)
    assert grade(exercise, "ligne;x\n1;1").passed
