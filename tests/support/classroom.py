"""Builds exercises and hand-ins for the grader's tests."""

import io
import zipfile

from marelle.classroom.checking.direct import DirectRunner
from marelle.classroom.checking.grader import Grader
from marelle.classroom.checking.verdict import Work
from marelle.classroom.exercise.loading import load_exercise


def exercise_of(manifest, solution="", language="python", **others):
    """`others` are further files, with `__` for a slash and `_` for the dot."""
    file = "programme.py" if language == "python" else "programme.algo"
    files = {
        "exercice.toml": f'version = 1\ntitre = "Essai"\nlangage = "{language}"\n{manifest}',
        "enonce.md": "# Essai",
        f"depart/{file}": "",
        f"solution/{file}": solution,
    }
    return load_exercise("essai", files | {k.replace("__", "/").replace("_", "."): v for k, v in others.items()})


def grade(exercise, files):
    """In this process: the tests' own programs need no sandbox. A lone text is the exercise's only file."""
    runner = DirectRunner()
    return Grader(exercise, runner).grade(Work({exercise.files[0]: files} if isinstance(files, str) else files), runner)


def failed(grade):
    return [verdict.check.name for verdict in grade.verdicts if not verdict.passed]


def zipped(files, method=zipfile.ZIP_DEFLATED):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def write(folder, files):
    """A name that ends with a slash is an empty folder."""
    for name, content in files.items():
        path = folder / name
        (path if name.endswith("/") else path.parent).mkdir(parents=True, exist_ok=True)
        if not name.endswith("/"):
            path.write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def under(folder, files):
    return {f"{folder}/{name}": content for name, content in files.items()}
