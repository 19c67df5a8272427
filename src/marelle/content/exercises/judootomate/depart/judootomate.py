"""Le Judootomate. Une grille est une liste de 10 lignes de 10 entiers : 1 pour une cellule vivante, 0 sinon."""

import random


def afficher_grille(G):
    """Affiche les dix lignes : # pour une cellule vivante, un point pour une morte."""
    # À compléter.


def est_intérieure(ligne, colonne):
    """Renvoie True si cette position est dans la grille sans être sur son bord, et False sinon."""
    # À compléter.


def voisines(G, ligne, colonne):
    """Renvoie le nombre de vivantes parmi les huit voisines d'une cellule de l'intérieur."""
    # À compléter.


def prochain_état(G, ligne, colonne):
    """Renvoie l'état que la règle réserve à une cellule de l'intérieur : 1 ou 0."""
    # À compléter.


def clic_droit(G, ligne, colonne):
    """Rend la cellule vivante, si elle est dans la grille. Modifie G, et ne renvoie rien."""
    # À compléter.


def clic_gauche(G, ligne, colonne):
    """Applique la règle, en même temps, aux cellules de l'intérieur qui sont dans le carré 3 × 3 autour du clic.

    Modifie G, et ne renvoie rien.
    """
    # À compléter.


def est_vide(G):
    """Renvoie True si toutes les cellules de l'intérieur sont mortes, et False sinon."""
    # À compléter.


def est_stable(G):
    """Renvoie True si chaque cellule de l'intérieur est déjà dans son prochain état, et False sinon."""
    # À compléter.


def jouer(G):
    """Fait jouer une partie. Renvoie le nombre de clics si elle est gagnée, et -1 en cas d'abandon."""
    # À compléter.
    return -1


if __name__ == "__main__":
    monde = [[random.randint(0, 1) for x in range(10)] for y in range(10)]
    clics = jouer(monde)
    if clics == -1:
        print("L'automate a gagné.")
    else:
        print("Gagné ! Nombre de clics :", clics)
