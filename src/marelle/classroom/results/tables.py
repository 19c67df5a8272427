"""The marks as JSON, CSV and a workbook."""

import csv
import io
import json
from collections.abc import Sequence
from datetime import datetime

from marelle.classroom.checking.verdict import french_number
from marelle.classroom.exercise.model import Exercise
from marelle.classroom.results.rows import Row

VERSION = 1
_A4 = 9
_FORMULA_SIGNS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


def as_json(exercise: Exercise, rows: Sequence[Row]) -> bytes:
    copies = [
        {
            "eleve": row.pupil,
            "source": row.source,
            "note": row.mark,
            "sur": exercise.out_of,
            "remarques": row.notes,
            "rapport": row.report,
            "controles": [
                {"nom": check.name, "etat": result.state, "message": result.message, "points": result.points}
                for check, result in zip(exercise.checks, row.results, strict=True)
            ],
        }
        for row in rows
    ]
    document = {"version": VERSION, "exercice": exercise.name, "copies": copies}
    return (json.dumps(document, ensure_ascii=False, indent=2) + "\n").encode()


def as_csv(exercise: Exercise, rows: Sequence[Row]) -> bytes:
    """French Excel wants a byte order mark, semicolons and decimal commas."""

    def cell(value: str | float) -> str:
        if not isinstance(value, str):
            return french_number(value)
        return f"'{value}" if value.lstrip().startswith(_FORMULA_SIGNS) else value

    text = io.StringIO()
    csv.writer(text, delimiter=";").writerows(map(cell, line) for line in _cells(exercise, rows))
    return text.getvalue().encode("utf-8-sig")


def as_workbook(exercise: Exercise, rows: Sequence[Row]) -> bytes:
    import xlsxwriter

    packed = io.BytesIO()
    with xlsxwriter.Workbook(packed, {"in_memory": True}) as workbook:
        # A fixed date, so that the same marks give the same file.
        workbook.set_properties({"title": exercise.title, "created": datetime(2000, 1, 1)})
        sheet = workbook.add_worksheet("Notes")
        heading = workbook.add_format({"bold": True, "bg_color": "#E4E9F2", "text_wrap": True, "valign": "vcenter"})
        bold, lost = workbook.add_format({"bold": True}), workbook.add_format({"bg_color": "#FBE3E0"})
        doubt = workbook.add_format({"bg_color": "#FFF1C2"})
        for y, line in enumerate(_cells(exercise, rows)):
            style = heading if not y else doubt if rows[y - 1].is_doubtful else None
            for x, value in enumerate(line):
                if isinstance(value, str):
                    sheet.write_string(y, x, value, style)
                else:
                    sheet.write_number(y, x, value, bold if x == 1 else None if value else lost)
        for first, last, width in ((0, 0, 28), (1, 1, 9), (2, 2, 50), (3, 3, 28), (4, 3 + len(exercise.checks), 14)):
            sheet.set_column(first, last, width)
        sheet.set_row(0, 45)
        sheet.freeze_panes(1, 2)
        sheet.print_area(0, 0, len(rows), 2)
        sheet.set_paper(_A4)
        sheet.fit_to_pages(1, 0)
    return packed.getvalue()


def _cells(exercise: Exercise, rows: Sequence[Row]) -> list[list[str | float]]:
    """The name and the mark come first and side by side, to be pasted into Pronote."""
    mark = f"Note sur {french_number(exercise.out_of)}"
    lines: list[list[str | float]] = [["Élève", mark, "Remarques", "Copie", *(check.name for check in exercise.checks)]]
    for row in rows:
        lines.append([row.pupil, row.mark, " ".join(row.notes), row.source, *(result.points for result in row.results)])
    return lines
