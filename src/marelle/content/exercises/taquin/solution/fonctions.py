import random


def gen_cases(lignes, colonnes):
    return [[ligne * colonnes + colonne for colonne in range(colonnes)] for ligne in range(lignes)]


def trouve_zéro(plateau):
    for ligne, cases in enumerate(plateau):
        if 0 in cases:
            return (ligne, cases.index(0))
    return None


def candidats(plateau):
    i, j = trouve_zéro(plateau)
    voisines = [(i - 1, j), (i, j - 1), (i, j + 1), (i + 1, j)]
    return [(y, x) for y, x in voisines if 0 <= y < len(plateau) and 0 <= x < len(plateau[0])]


def échange_zéro(plateau, position):
    i, j = trouve_zéro(plateau)
    y, x = position
    copie = [list(cases) for cases in plateau]
    copie[i][j], copie[y][x] = copie[y][x], 0
    return copie


def mélanger(plateau, n):
    for _ in range(n):
        plateau = échange_zéro(plateau, random.choice(candidats(plateau)))
    return plateau


def victoire(plateau):
    return plateau == gen_cases(len(plateau), len(plateau[0]))
