"""Les règles du taquin. Un plateau est une liste de listes d'entiers, où 0 est la case vide."""


def gen_cases(lignes, colonnes):
    """Renvoie le plateau rangé qui a ce nombre de lignes et de colonnes.

    >>> gen_cases(2, 3)
    [[0, 1, 2], [3, 4, 5]]
    """
    # À compléter.


def trouve_zéro(plateau):
    """Renvoie la position (ligne, colonne) du zéro.

    >>> trouve_zéro([[4, 1, 2], [3, 5, 0]])
    (1, 2)
    """
    # À compléter.


def candidats(plateau):
    """Renvoie la liste des positions voisines du zéro, dans l'ordre : haut, gauche, droite, bas.

    >>> candidats([[4, 1, 2], [3, 5, 0]])
    [(0, 2), (1, 1)]
    """
    # À compléter.


def échange_zéro(plateau, position):
    """Renvoie un nouveau plateau, où le zéro et la case à cette position sont échangés.

    Le plateau reçu ne change pas.

    >>> échange_zéro([[0, 1, 2], [3, 4, 5]], (1, 0))
    [[3, 1, 2], [0, 4, 5]]
    """
    # À compléter.


def mélanger(plateau, n):
    """Renvoie le plateau obtenu après n coups permis, tirés au hasard (voyez le module random).

    Le plateau reçu ne change pas.
    """
    # À compléter.


def victoire(plateau):
    """Renvoie True si le plateau est rangé, et False sinon.

    >>> victoire([[1, 0, 2], [3, 4, 5]])
    False
    """
    # À compléter.
