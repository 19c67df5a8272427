import pytest
from support.programs import run_text

from marelle.language.analysis import analyse
from marelle.language.source import Source


def codes(text):
    return [found.code for found in analyse(Source(text)).errors]


def nested_ifs(depth):
    return "Début\nx ← 1\n" + "Si x = 1 Alors\n" * depth + "Écrire x\n" + "FinSi\n" * depth + "Fin\n"


def test_a_hundred_levels_run():
    assert run_text(nested_ifs(100))[0] == "1\n"
    assert run_text("Écrire 0 + " + "(" * 100 + "1" + ")" * 100)[0] == "1\n"


@pytest.mark.parametrize(
    "text",
    [
        nested_ifs(101),
        "x ← " + "(" * 101 + "1" + ")" * 101,
        "x ← " + "- " * 101 + "1",
        "x ← 2" + " ^ 2" * 101,
        "x ← " + "non " * 101 + "vrai",
        "x ← T" + "[0]" * 101,
        "x ← s" + ".f()" * 101,
        "x ← " + "[" * 5000,
        "Var T : " + "tableau de " * 101 + "entier",
    ],
    ids=range(9),
)
def test_deeper_nesting_is_one_error(text):
    assert codes(text) == ["E132"]


def test_a_source_past_a_megabyte_is_refused():
    assert codes("x ← 1\n" * 200_000) == ["E134"]


def test_a_long_number_is_read_exactly():
    assert run_text("Écrire 1" + "0" * 5000 + " = 10 ^ 5000")[0] == "vrai\n"


def test_a_long_else_if_chain_may_be_closed_once_per_if():
    chain = "".join(f"Sinon Si x = {n} Alors\nÉcrire {n}\n" for n in range(1, 150))
    assert run_text(f"x ← 149\nSi x = 0 Alors\nÉcrire 0\n{chain}" + "FinSi\n" * 150)[0] == "149\n"
