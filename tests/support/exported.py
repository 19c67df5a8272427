"""Runs exported Python in this process, and asks ruff about it."""

import contextlib
import io
import json
import random
import subprocess
import sys
from unittest import mock

from marelle.engine.console import ScriptedConsole
from marelle.engine.entries import Keyboard
from marelle.engine.run import Settings, run

SEED = 1


def engine_run(analysis, entries, max_steps=None):
    """The output, and the entries that were read, one a line. None if the run fails."""
    console, taken, next_entry = ScriptedConsole(entries), [], Keyboard._next_entry

    def noting(keyboard, kind):
        taken.append(next_entry(keyboard, kind))
        return taken[-1]

    with mock.patch.object(Keyboard, "_next_entry", noting):
        outcome = run(analysis, console, Settings(seed=SEED, max_steps=max_steps))
    return None if outcome.error else (console.output, "".join(f"{entry}\n" for entry in taken if entry is not None))


def python_output(text, entries, folder):
    """What the program prints, starting from Python's own limits."""
    output = io.StringIO()
    limits = sys.getrecursionlimit(), sys.get_int_max_str_digits(), random.getstate()
    try:
        sys.setrecursionlimit(1000)
        sys.set_int_max_str_digits(4300)
        with (
            contextlib.chdir(folder),
            contextlib.redirect_stdout(output),
            contextlib.suppress(SystemExit),
            mock.patch("sys.stdin", io.StringIO(entries)),
            mock.patch("time.sleep"),
        ):
            exec(compile(text, "exported.py", "exec"), {"__name__": "__main__"})
    finally:
        sys.setrecursionlimit(limits[0])
        sys.set_int_max_str_digits(limits[1])
        random.setstate(limits[2])
    return output.getvalue()


def _ruff(*arguments):
    command = [sys.executable, "-m", "ruff", *arguments, "--isolated", "--no-cache", "--target-version", "py311"]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=False)


def ruff_findings(folder):
    """With today's default rules, and with those that earlier versions had."""
    result = _ruff("check", str(folder), "--extend-select", "E4,E7,E9,F", "--output-format", "json")
    return [
        f"{it['filename']}:{it['location']['row']} {it['code']} {it['message']}" for it in json.loads(result.stdout)
    ]


def ruff_layout_changes(folder):
    result = _ruff("format", str(folder), "--diff")
    assert result.returncode in (0, 1), result.stderr
    return result.stdout
