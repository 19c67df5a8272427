"""The console functions of the Taquin assignment, under its names."""

import sys

from marelle.taquin.fonctions import Plateau, échange_zéro
from marelle.taquin.text import PROMPT, MoveError, draw, list_moves, read_move


def affiche(plateau: Plateau) -> None:
    """Affiche le plateau."""
    print(draw(plateau))


def mouvement(plateau: Plateau) -> Plateau:
    """Demande une pièce jusqu’à en obtenir une qui peut bouger, et renvoie le nouveau plateau."""
    print(list_moves(plateau))
    while True:
        try:
            return échange_zéro(plateau, read_move(plateau, input(PROMPT)))
        except MoveError as error:
            print(error, file=sys.stderr)
