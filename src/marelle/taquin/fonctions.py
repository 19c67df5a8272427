"""The functions of the Taquin assignment, under its names.

A board is a list of rows, the blank is 0, and no function changes the board that it is given.
"""

import random

from marelle.taquin.board import neighbours

Plateau = list[list[int]]
Case = tuple[int, int]

_ATTEMPTS = 30


def gen_cases(lignes: int, colonnes: int) -> Plateau:
    """Le plateau rangé, avec la case vide en haut à gauche."""
    return [[ligne * colonnes + colonne for colonne in range(colonnes)] for ligne in range(lignes)]


def trouve_zéro(plateau: Plateau) -> Case:
    """La ligne et la colonne de la case vide."""
    for ligne, pièces in enumerate(plateau):
        if 0 in pièces:
            return ligne, pièces.index(0)
    raise ValueError("Ce plateau n’a pas de case vide (0).")


def candidats(plateau: Plateau) -> list[Case]:
    """Les cases voisines de la case vide, ligne par ligne."""
    ligne, colonne = trouve_zéro(plateau)
    colonnes = len(plateau[0])
    return [divmod(case, colonnes) for case in neighbours(len(plateau), colonnes)[ligne * colonnes + colonne]]


def échange_zéro(plateau: Plateau, case: Case) -> Plateau:
    """Un nouveau plateau, où la case vide et `case` ont été échangées."""
    ligne, colonne = case
    if not (0 <= ligne < len(plateau) and 0 <= colonne < len(plateau[ligne])):
        raise ValueError(f"La case ({ligne}, {colonne}) est hors du plateau.")
    ligne_vide, colonne_vide = trouve_zéro(plateau)
    copie = [list(pièces) for pièces in plateau]
    copie[ligne_vide][colonne_vide], copie[ligne][colonne] = plateau[ligne][colonne], 0
    return copie


def victoire(plateau: Plateau) -> bool:
    """Vrai si le plateau est rangé."""
    return plateau == gen_cases(len(plateau), len(plateau[0]))


def mélanger(plateau: Plateau, n: int, hasard: random.Random | None = None) -> Plateau:
    """Un nouveau plateau, après `n` coups au hasard dont aucun ne défait le précédent. Si n > 0, il n’est pas rangé."""
    for _ in range(_ATTEMPTS):
        mélangé = _wander(plateau, n, hasard)
        if n <= 0 or not victoire(mélangé):
            return mélangé
    # On 2×2 the blank can only go round, and twelve moves always solve the board again. Two more keep the parity.
    return mélanger(plateau, n + 2, hasard)


def _wander(plateau: Plateau, n: int, hasard: random.Random | None) -> Plateau:
    choose = hasard.choice if hasard else random.choice
    plateau, previous = [list(pièces) for pièces in plateau], None
    for _ in range(n):
        case = choose([case for case in candidats(plateau) if case != previous])
        plateau, previous = échange_zéro(plateau, case), trouve_zéro(plateau)
    return plateau
