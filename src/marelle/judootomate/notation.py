"""Grids, sizes and moves as text."""

import re
import unicodedata

from marelle.judootomate.rules import LARGEST, SMALLEST, Button, Grid, Move
from marelle.play.wording import counted

ALIVE, DEAD = "#", "."
HOW_TO_MOVE = (
    "Un coup s’écrit « g X Y » (clic gauche) ou « d X Y » (clic droit) : X est la colonne, Y la ligne, à partir de 0."
)

# What an editor or a spreadsheet puts between cells.
_PADDING = re.compile(r"""[\s,;|"]""")
_MOVE = re.compile(r"([gd])\s*([-+]?\d{1,99})[\s,;]+([-+]?\d{1,99})")
_SIZE = re.compile(r"(\d{1,9})(?:\s*[x×*]\s*(\d{1,9}))?")


class NotationError(ValueError):
    """Its text is a French sentence for the player."""


def write_grid(grid: Grid) -> str:
    return "\n".join(
        "".join(ALIVE if grid.alive & grid.bit(x, y) else DEAD for x in range(grid.columns)) for y in range(grid.rows)
    )


def read_grid(text: str) -> Grid:
    # NFKC undoes a word processor's `…` for three dead cells.
    lines = (_PADDING.sub("", line) for line in unicodedata.normalize("NFKC", text).splitlines())
    rows = {number: row for number, row in enumerate(lines, 1) if row}
    if not rows:
        raise NotationError(f"La grille est vide : il faut des lignes de « {ALIVE} » et de « {DEAD} ».")
    for number, row in rows.items():
        if stranger := row.lstrip(ALIVE + DEAD)[:1]:
            shown = f"« {stranger} »" if stranger.isprintable() else "un caractère invisible"
            raise NotationError(
                f"La ligne {number} contient {shown} : une case s’écrit « {ALIVE} » (vivante) ou « {DEAD} » (morte)."
            )
    columns = len(next(iter(rows.values())))
    for number, row in rows.items():
        if len(row) != columns:
            raise NotationError(
                f"La ligne {number} a {counted(len(row), 'case')}, alors que la première en a {columns}."
            )
    _check_size(len(rows), columns)
    cells = "".join(rows.values())
    return Grid(len(rows), columns, sum(1 << index for index, cell in enumerate(cells) if cell == ALIVE))


def read_size(text: str) -> tuple[int, int]:
    """Rows and columns, from `8x12`, or `8` for a square."""
    found = _SIZE.fullmatch(text.strip().lower())
    if not found:
        raise NotationError(f"« {text} » n’est pas une taille : écrivez les lignes puis les colonnes, comme 8x12.")
    rows, columns = int(found[1]), int(found[2] or found[1])
    _check_size(rows, columns)
    return rows, columns


def read_move(text: str) -> Move:
    found = _MOVE.fullmatch(text.strip().lower())
    if not found:
        raise NotationError(HOW_TO_MOVE)
    return Move(Button(found[1]), int(found[2]), int(found[3]))


def _check_size(rows: int, columns: int) -> None:
    if min(rows, columns) < SMALLEST or max(rows, columns) > LARGEST:
        raise NotationError(
            f"Une grille a de {SMALLEST} à {LARGEST} lignes et de {SMALLEST} à {LARGEST} colonnes ; "
            f"celle-ci a {counted(rows, 'ligne')} et {counted(columns, 'colonne')}."
        )
