import subprocess
import sys

import pytest

from marelle.classroom.catalogue import BUILT_IN, TEMPLATES, built_in_names, open_exercise
from marelle.classroom.checking.direct import DirectRunner
from marelle.classroom.checking.grader import Grader
from marelle.classroom.checking.proof import prove

FOLDERS = [*(BUILT_IN / name for name in built_in_names()), *sorted(TEMPLATES.iterdir())]


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
def test_the_solution_passes_and_the_wrong_answers_fail(folder):
    exercise, runner = open_exercise(folder), DirectRunner()
    grades = prove(Grader(exercise, runner), runner)
    assert len(grades) > 1, "an exercise needs a wrong answer, in erreurs/NAME/"
    assert exercise.hints or folder.parent == TEMPLATES


def test_the_checking_core_needs_only_what_a_browser_has():
    modules = "exercise.loading checking.grader checking.direct checking.pseudocode handins.portfolio"
    imports = "; ".join(f"import marelle.classroom.{module}" for module in modules.split())
    code = f"import sys; before = set(sys.modules); {imports}; print(*set(sys.modules) - before)"
    printed = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    loaded = {name.partition(".")[0] for name in printed.split()}
    assert loaded - sys.stdlib_module_names == {"marelle"}
    assert not loaded & {"subprocess", "socket"}
