"""Le taquin dans la console. Exécutez ce fichier pour jouer."""

import fonctions


def affiche(plateau):
    """Affiche le plateau, quelle que soit sa taille. Chaque numéro est aligné à droite, sur deux caractères.

    >>> affiche([[0, 1, 2, 3], [4, 5, 6, 7], [8, 9, 10, 11]])
    ---------------------
    |  0 |  1 |  2 |  3 |
    ---------------------
    |  4 |  5 |  6 |  7 |
    ---------------------
    |  8 |  9 | 10 | 11 |
    ---------------------
    """
    # À compléter.


def mouvement(plateau):
    """Affiche les numéros qui peuvent glisser, en demande un, et renvoie le plateau après ce coup.

    Sur un plateau rangé de 4 colonnes, si le joueur tape 4, l'écran montre :

    Déplacements possibles :
    1 4
    Votre choix ? 4
    """
    # À compléter.


def jouer(plateau):
    """Fait jouer une partie à partir de ce plateau, qui est affiché au début et après chaque coup.

    La dernière ligne annonce le nombre de coups joués : Gagné en 3 coups.
    """
    # À compléter.


if __name__ == "__main__":
    jouer(fonctions.mélanger(fonctions.gen_cases(4, 4), 3))
