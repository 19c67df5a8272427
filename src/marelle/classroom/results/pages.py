"""The HTML pages: a pupil's report, the class's, and the statement. Each is one file that loads nothing."""

import statistics
from collections import Counter
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from marelle.classroom.checking.verdict import DOUBT, Grade, State, Work, french_number
from marelle.classroom.exercise.model import Exercise
from marelle.classroom.results.rows import Row
from marelle.classroom.typography import unbreakable
from marelle.play.wording import counted

_BANDS = 10
_MOST_LINES = 3000


def pupil_page(exercise: Exercise, row: Row, grade: Grade, work: Work) -> bytes:
    failures = [verdict.failure for verdict in grade.verdicts if verdict.failure and verdict.failure.crashed]
    return _render(
        "pupil.html",
        exercise=exercise,
        row=row,
        grade=grade,
        listings={name: text.rstrip("\n").split("\n") for name, text in work.files.items()},
        most_lines=_MOST_LINES,
        marked={(failure.file, failure.line) for failure in failures},
    )


def class_page(exercise: Exercise, rows: Sequence[Row]) -> bytes:
    marks = [row.mark for row in rows]
    width = exercise.out_of / _BANDS
    bands = [min(int(mark / width + 1e-9), _BANDS - 1) for mark in marks]
    tallies = []
    for at, check in enumerate(exercise.checks):
        states = Counter(row.results[at].state for row in rows)
        failed, not_run = states[State.FAILED] + states[State.CRASHED], states[State.SKIPPED] + states[State.MISSING]
        tallies.append((check, failed, not_run))
    return _render(
        "class.html",
        exercise=exercise,
        rows=rows,
        DOUBT=DOUBT,
        figures={
            "Moyenne": statistics.fmean(marks),
            "Médiane": statistics.median(marks),
            "Plus basse": min(marks),
            "Plus haute": max(marks),
        },
        bands=[(band * width, (band + 1) * width, bands.count(band)) for band in range(_BANDS)],
        tallies=sorted(tallies, key=lambda tally: (-tally[1], -tally[2])),
    )


def statement_page(exercise: Exercise) -> bytes:
    from markdown_it import MarkdownIt

    markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
    blocks = markdown.parse(exercise.statement)
    for piece in (piece for block in blocks for piece in block.children or () if piece.type == "text"):
        piece.content = unbreakable(piece.content)
    body = markdown.renderer.render(blocks, markdown.options, {})
    program = exercise.starter[exercise.program].splitlines() if exercise.program else []
    unnamed = [" ou ".join(exercise.spellings(file)) for file in exercise.files if file not in exercise.statement]
    return _render("statement.html", exercise=exercise, body=body, program=program, unnamed=unnamed)


def _render(template: str, **values: object) -> bytes:
    return _environment().get_template(template).render(values).encode()


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(number=french_number, counted=counted, prose=unbreakable)
    return environment
