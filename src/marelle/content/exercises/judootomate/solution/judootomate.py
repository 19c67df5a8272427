"""Le Judootomate. Une grille est une liste de 10 lignes de 10 entiers : 1 pour une cellule vivante, 0 sinon."""

import random


def afficher_grille(G):
    """Affiche les dix lignes : # pour une cellule vivante, un point pour une morte."""
    for ligne in G:
        print("".join("#" if cellule == 1 else "." for cellule in ligne))


def est_intérieure(ligne, colonne):
    """Renvoie True si cette position est dans la grille sans être sur son bord, et False sinon."""
    return 1 <= ligne <= 8 and 1 <= colonne <= 8


def voisines(G, ligne, colonne):
    """Renvoie le nombre de vivantes parmi les huit voisines d'une cellule de l'intérieur."""
    total = 0
    for y in range(ligne - 1, ligne + 2):
        for x in range(colonne - 1, colonne + 2):
            total += G[y][x]
    return total - G[ligne][colonne]


def prochain_état(G, ligne, colonne):
    """Renvoie l'état que la règle réserve à une cellule de l'intérieur : 1 ou 0."""
    return 1 if voisines(G, ligne, colonne) in (2, 3) else 0


def clic_droit(G, ligne, colonne):
    """Rend la cellule vivante, si elle est dans la grille. Modifie G, et ne renvoie rien."""
    if 0 <= ligne <= 9 and 0 <= colonne <= 9:
        G[ligne][colonne] = 1


def clic_gauche(G, ligne, colonne):
    """Applique la règle, en même temps, aux cellules de l'intérieur qui sont dans le carré 3 × 3 autour du clic.

    Modifie G, et ne renvoie rien.
    """
    avant = [rangée.copy() for rangée in G]
    for y in range(ligne - 1, ligne + 2):
        for x in range(colonne - 1, colonne + 2):
            if est_intérieure(y, x):
                G[y][x] = prochain_état(avant, y, x)


def est_vide(G):
    """Renvoie True si toutes les cellules de l'intérieur sont mortes, et False sinon."""
    return all(G[y][x] == 0 for y in range(1, 9) for x in range(1, 9))


def est_stable(G):
    """Renvoie True si chaque cellule de l'intérieur est déjà dans son prochain état, et False sinon."""
    return all(G[y][x] == prochain_état(G, y, x) for y in range(1, 9) for x in range(1, 9))


def jouer(G):
    """Fait jouer une partie. Renvoie le nombre de clics si elle est gagnée, et -1 en cas d'abandon."""
    clics = 0
    afficher_grille(G)
    while not est_vide(G) and not est_stable(G):
        action = input("Action (g, d ou q) ? ")
        if action == "q":
            return -1
        ligne = int(input("Ligne ? "))
        colonne = int(input("Colonne ? "))
        if action == "g":
            clic_gauche(G, ligne, colonne)
        else:
            clic_droit(G, ligne, colonne)
        clics += 1
        afficher_grille(G)
    return clics


if __name__ == "__main__":
    monde = [[random.randint(0, 1) for x in range(10)] for y in range(10)]
    clics = jouer(monde)
    if clics == -1:
        print("L'automate a gagné.")
    else:
        print("Gagné ! Nombre de clics :", clics)
