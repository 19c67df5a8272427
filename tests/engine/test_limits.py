"""Below the language's limits, Python's own must not show."""

import pytest
from support.programs import analysed, run_text

from marelle.engine.console import ScriptedConsole
from marelle.engine.record import record

LONG = 1200
PROGRAMS = {
    "loops": (
        "n ← 0\n" + "".join(f"Pour i{k} de 1 à {1 + k // 96}\n" for k in range(99)) + "n ← n + 1\n" + "FinPour\n" * 99,
        8,
    ),
    "tests": ("n ← 0\n" + "Si n = 1 Alors\nn ← 2\nSinon\n" * 99 + "n ← 7\n" + "FinSi\n" * 99, 7),
    "brackets": ("a ← 1\nn ← " + "(a + " * 95 + "a" + ")" * 95 + "\n", 96),
    "chain": (
        f"n ← {LONG - 1}\n" + "Sinon ".join(f"Si n = {k} Alors\nn ← {2 * k}\n" for k in range(LONG)) + "FinSi\n",
        2 * (LONG - 1),
    ),
    "sum": ("a ← 1\nn ← a" + " + 2 * a - a" * LONG + "\n", LONG + 1),
    "conjunction": ("a ← 1\nn ← a > 0" + " et a > 0" * LONG + "\n", "vrai"),
    "text": ('a ← "x"\nn ← longueur(a' + " + a" * LONG + ")\n", LONG + 1),
}


@pytest.mark.parametrize(("text", "expected"), PROGRAMS.values(), ids=PROGRAMS)
def test_deep_and_long_programs_run(text, expected):
    assert run_text(text + "Écrire n")[0] == f"{expected}\n"


def test_deep_loops_are_recorded():
    text, expected = PROGRAMS["loops"]
    assert record(analysed(text + "Écrire n"), ScriptedConsole()).output == f"{expected}\n"


def test_a_fault_in_a_long_sum_is_still_explained():
    _, outcome = run_text("Lire z\nn ← 1" + " + z" * 50 + " + 1 / z" + " + z" * 50, "0")
    assert "« z » vaut 0" in outcome.error.message


def test_ten_million_cells_is_the_limit():
    text = "Tableau T() en Entier\nLire n\nRedim T(n - 1)"
    assert run_text(text, "10000000")[1].error is None
    assert run_text(text, "10000001")[1].error.code == "E509"


def test_large_integers_can_be_divided():
    assert run_text("x ← 7 ^ 30000\nÉcrire x * x div x = x, (x * x + 5) mod x")[0] == "vrai 5\n"
