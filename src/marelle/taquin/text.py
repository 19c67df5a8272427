"""The Taquin as text: the assignment's screen, and what a player types."""

import math
import re

from marelle.play.wording import counted
from marelle.taquin.board import Board, BoardError, check_size
from marelle.taquin.fonctions import Case, Plateau, candidats

PROMPT = "Votre choix ? "

_NUMBER = re.compile(r"[0-9]{1,9}")


class MoveError(ValueError):
    """An entry that is not a move. Its text is a French sentence for the player."""


def draw(plateau: Plateau) -> str:
    width = max(2, *(len(str(tile)) for row in plateau for tile in row))
    rule = "-" * ((width + 3) * len(plateau[0]) + 1)
    rows = ("".join(f"| {tile:>{width}} " for tile in row) + "|" for row in plateau)
    return "".join(f"{rule}\n{row}\n" for row in rows) + rule


def list_moves(plateau: Plateau) -> str:
    return "Déplacements possibles : \n" + "".join(f"{plateau[row][column]} " for row, column in candidats(plateau))


def announce_win(moves: int) -> str:
    return f"Gagné en {counted(moves, 'coup')}."


def read_move(plateau: Plateau, entry: str) -> Case:
    """The cell of the tile that `entry` names. Raises `MoveError` unless it can move."""
    cells = {plateau[row][column]: (row, column) for row, column in candidats(plateau)}
    entry = entry.strip()
    *others, last = map(str, cells)
    choices = f"{', '.join(others)} ou {last}" if others else last
    if not _NUMBER.fullmatch(entry):
        raise MoveError(f"Tapez le numéro d’une pièce voisine de la case vide : {choices}.")
    tile = int(entry)
    if tile in cells:
        return cells[tile]
    if tile == 0:
        reason = "0 est la case vide"
    elif any(tile in row for row in plateau):
        reason = f"La pièce {tile} ne touche pas la case vide"
    else:
        reason = f"Il n’y a pas de pièce {tile}"
    raise MoveError(f"{reason} : choisissez {choices}.")


def read_size(text: str) -> tuple[int, int]:
    """`3x4` is three rows of four, and `5` is 5×5. Raises `BoardError`."""
    match = re.fullmatch(r"\s*([0-9]{1,9})\s*(?:[xX×*]\s*([0-9]{1,9})\s*)?", text)
    if not match:
        raise BoardError(f"« {text} » n’est pas une taille. Indiquez les lignes puis les colonnes, par exemple 3x4.")
    rows, columns = int(match[1]), int(match[2] or match[1])
    check_size(rows, columns)
    return rows, columns


def read_board(text: str, size: tuple[int, int] | None = None) -> Board:
    """Reads tiles row by row, even as a Python list or as `draw` shows them. Raises `BoardError`."""
    words = re.sub(r"[][(),;/|]|-{2,}", " ", text).split()
    if stranger := next((word for word in words if not _NUMBER.fullmatch(word)), None):
        raise BoardError(f"« {stranger} » n’est pas un numéro de pièce. La case vide s’écrit 0.")
    if size is None:
        side = math.isqrt(len(words))
        if side < 2 or side * side != len(words):
            raise BoardError(
                f"Ce plateau a {counted(len(words), 'case')} : ce n’est pas un carré de 4, 9, 16… cases. "
                "Pour un rectangle, précisez sa taille, par exemple --taille 2x3."
            )
        size = side, side
    return Board.checked(*size, tuple(map(int, words)))
