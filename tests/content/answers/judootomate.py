from copy import deepcopy
from itertools import product

INTERIEUR = list(product(range(1, 9), repeat=2))


def afficher_grille(grille):
    for rang in grille:
        for case in rang:
            print(".#"[case], end="")
        print()


def est_interieure(y, x):
    return (y, x) in INTERIEUR


def voisines(grille, y, x):
    return sum(grille[y + dy][x + dx] for dy, dx in product((-1, 0, 1), repeat=2) if dy or dx)


def prochain_etat(grille, y, x):
    return int(2 <= voisines(grille, y, x) <= 3)


def clic_droit(grille, y, x):
    if y in range(10) and x in range(10):
        grille[y][x] = 1
    return grille


def clic_gauche(grille, y, x):
    suivante = deepcopy(grille)
    for i, j in INTERIEUR:
        if max(abs(i - y), abs(j - x)) <= 1:
            suivante[i][j] = prochain_etat(grille, i, j)
    grille[:] = suivante


def est_vide(grille):
    return not any(grille[y][x] for y, x in INTERIEUR)


def est_stable(grille):
    for y, x in product(range(10), repeat=2):
        essai = deepcopy(grille)
        clic_gauche(essai, y, x)
        if essai != grille:
            return False
    return True


def jouer(grille):
    coups = 0
    while True:
        afficher_grille(grille)
        if est_stable(grille) or est_vide(grille):
            return coups
        action = ""
        while action not in ("g", "d", "q"):
            action = input("[g/d/q] ").strip().lower()
        if action == "q":
            return -1
        clic = clic_gauche if action == "g" else clic_droit
        clic(grille, int(input("y = ")), int(input("x (0-9) ")))
        coups += 1
