"""The compiler leaves out the checks that it foresees will pass. One that foresees nothing must tell the same story."""

from contextlib import contextmanager
from unittest import mock

import pytest
from support.programs import analysed, programs, run_text
from support.risky import ENTRIES, risky_program

from marelle.engine.compiler.facts import Facts
from marelle.engine.compiler.flows import Flows
from marelle.engine.compiler.scope import Scope
from marelle.engine.console import ScriptedConsole
from marelle.engine.record import record
from marelle.engine.run import Settings, run
from marelle.language.analysis import analyse
from marelle.language.source import Source


@contextmanager
def every_check():
    with (
        mock.patch.object(Scope, "is_hot", False),
        mock.patch.object(Flows, "is_whole", return_value=False),
        mock.patch.object(Facts, "keeps_counter", return_value=False),
    ):
        yield


def story(analysis, entries, settings, recording=False):
    console = ScriptedConsole(entries)
    outcome = record(analysis, console, settings).outcome if recording else run(analysis, console, settings)
    return console.output, outcome.error, outcome.warnings


def compare(analysis, entries, settings):
    with every_check():
        expected = story(analysis, entries, settings)
    assert story(analysis, entries, settings) == expected
    assert story(analysis, entries, settings, recording=True) == expected
    return expected


@pytest.mark.parametrize("first", range(0, 120, 30))
def test_risky_programs(first):
    analyses = [analyse(Source(risky_program(seed))) for seed in range(first, first + 30)]
    stories = [compare(analysis, ENTRIES, Settings(max_steps=300)) for analysis in analyses if not analysis.errors]
    assert len(stories) > 20
    assert {error.code for _, error, _ in stories if error} >= {"E502", "E504"}


@pytest.mark.parametrize("program", programs("faults"), ids=str)
def test_faulty_programs(program):
    compare(program.analyse(), program.entries, program.settings)


ARRAYS = """\
Type Pile = Enregistrement
    haut : entier
FinEnregistrement
T, U : tableau[0..2] d'entiers
p : Pile
T[0] ← 1 ; T[2] ← 3 ; U ← {0, 0, 0} ; p.haut ← 0
"""


@pytest.mark.parametrize("index", ["U[i]", "p.haut"])
@pytest.mark.parametrize(("value", "told"), [(-1, "-1"), (1, "T[1]")])
def test_a_cell_indexed_by_another_is_checked_each_time(index, value, told):
    body = f"Pour i de 1 à 1\nx ← T[{index}]\n{index} ← {value}\nÉcrire T[{index}] = x\nFinPour"
    output, outcome = run_text(ARRAYS + body)
    assert output == ""
    assert told in outcome.error.message


@pytest.mark.parametrize(
    "line",
    [
        "y ← x + x",
        "y ← x / 0.5",
        "y ← 1e200 * 1e200",
        "y ← (x * x) mod 3",
        "y ← x / (x * 2)",
        "y ← (x * 2) ^ (-0.001)",
        "T[i] ← x - (-x)",
        "Écrire x * 2 - x * 2 = 0",
        "y ← ent(x * 2 - x * 2)",
        "y ← hypot(x, x)",
        "y ← somme(T)",
        "y ← moyenne(T)",
        "Pour j de x à x\ny ← j * j\nFinPour",
        "Pour j de 1 à x * 2 - x * 2\nFinPour",
    ],
)
def test_no_real_is_ever_infinite(line):
    analysis = analysed(f"x ← 1.5e308\nT ← [x, x]\nPour i de 0 à 1\n{line}\nFinPour")
    assert compare(analysis, "", Settings())[1].code == "E509"


def test_a_sum_of_entries_of_unknown_type_is_never_infinite():
    assert run_text("Lire a, b\nc ← a + b", "1.5e308 1.5e308")[1].error.code == "E509"


@pytest.mark.parametrize("loop", ["Pour i de x à x\nx ← i * i", "Pour i de x * x à x * x\nx ← i"])
def test_a_counter_cannot_hide_a_runaway_product(loop):
    _, outcome = run_text(f"x ← 2 ^ 1700000\nRépéter 2 fois\n{loop}\nFinPour\nFinRépéter")
    assert outcome.error.code == "E509"
