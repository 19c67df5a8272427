"""Python's errors, explained in French. The first pattern that matches wins, and its groups fill the sentence."""

import re

_INDENTATION = "Utilisez partout quatre espaces par niveau."
_NONE = "Une fonction sans « return » renvoie None."

_EXPLANATIONS = [
    (r"TabError", f"L’indentation mélange tabulations et espaces. {_INDENTATION}"),
    (r"IndentationError: expected", "Après une ligne qui finit par « : », il faut un bloc décalé vers la droite."),
    (r"IndentationError", f"Cette ligne n’est pas alignée avec son bloc. {_INDENTATION}"),
    (r"SyntaxError: expected ':'", "Il manque « : » à la fin de la ligne."),
    (r"SyntaxError: '(.)' was never closed", "Le signe « {0} » est ouvert, mais jamais refermé."),
    (r"SyntaxError: (?:unmatched|closing parenthesis) '(.)'", "Le signe « {0} » ne correspond à aucun signe ouvrant."),
    (r"SyntaxError: unterminated", "Un texte commence par un guillemet qui n’est jamais refermé."),
    (r"SyntaxError: .*'=='", "Pour comparer, on écrit « == » ; un seul « = » fait une affectation."),
    (r"SyntaxError: .*forgot a comma", "Il manque sans doute une virgule."),
    (r"SyntaxError: Missing parentheses", "« print » s’écrit avec des parenthèses."),
    (r"SyntaxError: invalid character '(.)'", "Le caractère « {0} » n’existe pas en Python : retapez-le au clavier."),
    (r"SyntaxError: invalid non-printable", "La ligne contient un caractère invisible : retapez-la au clavier."),
    (r"SyntaxError: '(\w+)' (?:outside|not properly)", "« {0} » est hors de son bloc : vérifiez l’indentation."),
    (r"SyntaxError", "Python ne comprend pas cette ligne : il y a une faute de syntaxe."),
    (r"UnboundLocalError: .*?'(\w+)'", "La variable « {0} » est lue avant d’avoir reçu une valeur dans la fonction."),
    (r"NameError: name '(\w+)'", "Le nom « {0} » n’est pas défini : vérifiez son orthographe, ou son import."),
    (r"IndexError: .*empty", "On cherche un élément dans une liste vide."),
    (r"IndexError", "Un indice sort de la liste ou du texte : les indices vont de 0 à la longueur moins 1."),
    (r"KeyError: (.*)", "La clé {0} n’est pas dans le dictionnaire."),
    (r"ZeroDivisionError", "Il y a une division par zéro."),
    (r"RecursionError", "Une fonction s’appelle elle-même sans fin : il lui manque un cas d’arrêt."),
    (r"(?:Type|Attribute)Error: .*NoneType", f"Une valeur vaut None là où il en fallait une autre. {_NONE}"),
    (r"TypeError: (\S+)\(\) missing", "La fonction « {0} » est appelée avec moins d’arguments qu’elle n’en attend."),
    (r"TypeError: (\S+)\(\) takes", "La fonction « {0} » n’est pas appelée avec le nombre d’arguments qu’elle attend."),
    (r"TypeError: 'tuple' object does not support item", "Un tuple ne se modifie pas : utilisez une liste."),
    (r"TypeError: 'str' object does not support item", "Un texte ne se modifie pas : construisez-en un nouveau."),
    (r"TypeError: \w+ indices must be .*not '?(\w+)", "Un indice doit être un entier, et celui-ci est de type {0}."),
    (r"TypeError: '(\w+)' object is not subscriptable", "Une valeur de type {0} n’accepte pas de crochets."),
    (r"TypeError: '(\w+)' object is not callable", "Une valeur de type {0} est appelée comme une fonction."),
    (r"TypeError: .*(?:not iterable|non-iterable)", "Cette valeur n’est pas une suite : on ne peut pas la parcourir."),
    (r"TypeError: .*(?:concatenate str|'str' and|and 'str')", "Un texte est mêlé à un nombre : pensez à int ou str."),
    (r"TypeError", "Une opération reçoit une valeur d’un type qui ne lui convient pas."),
    (r"ValueError: (?:invalid literal|could not convert).*: (.*)", "Le texte {0} ne peut pas devenir un nombre."),
    (r"ValueError: .*values to unpack", "Il n’y a pas autant de valeurs que de variables pour les recevoir."),
    (r"ValueError: .*not in list", "La valeur cherchée n’est pas dans la liste."),
    (r"ValueError", "Une fonction reçoit une valeur qu’elle ne peut pas traiter."),
    (r"AttributeError: module '(\S+)' has no attribute '(\w+)'", "Le module « {0} » ne contient pas « {1} »."),
    (r"AttributeError: '(\w+)' object has no attribute '(\w+)'", "Une valeur de type {0} n’a pas de « {1} »."),
    (r"ImportError: cannot import name '(\w+)' from '(\S+)'", "Le module « {1} » ne contient pas « {0} »."),
    (r"ModuleNotFoundError: .*?'(\S+)'", "Le module « {0} » n’est ni dans la copie, ni fourni par le correcteur."),
    (r"AssertionError", "Une instruction « assert » a échoué : sa condition est fausse."),
    (r"NotImplementedError", "Cette fonction reste à écrire."),
    (r"SystemExit", "La fonction arrête tout le programme au lieu de renvoyer une valeur."),
    (r"OverflowError", "Un nombre est devenu trop grand."),
    (r"FileNotFoundError", "Ce fichier n’existe pas : pendant la correction, seuls ceux du sujet sont accessibles."),
    (r"\w*(?:OS|Permission|Connection|URL|Js)\w*", "Pendant la correction, ni le disque ni le réseau ne répondent."),
]


def explain(name: str, message: str) -> str:
    for pattern, sentence in _EXPLANATIONS:
        if found := re.match(pattern, f"{name}: {message}"):
            return sentence.format(*found.groups())
    return f"Python s’est arrêté sur une erreur de type {name}."
