"""The six pieces of work that speed.py times, each in Marelle, in idiomatic Python and in pseudocode-i18n.

Each reads its size `n`, and gives one number, which all three must agree on.
"""

from collections.abc import Callable
from typing import NamedTuple


class Work(NamedTuple):
    name: str
    sizes: tuple[int, int]
    """The second is ten times the work of the first."""
    recorded_sizes: tuple[int, int]
    """For about a hundred thousand steps, and for a little over a million."""
    python: Callable[[int], int]
    marelle: str
    rival: str


def summing(n):
    total = 0
    for i in range(1, n + 1):
        total += i
    return total


def sieve(n):
    prime = [True] * (n + 1)
    count = 0
    for i in range(2, n + 1):
        if prime[i]:
            count += 1
            for j in range(i * i, n + 1, i):
                prime[j] = False
    return count


def bubble_sort(n):
    items = [i * 7919 % 10007 for i in range(1, n + 1)]
    for i in range(1, n):
        for j in range(n - i):
            if items[j] > items[j + 1]:
                items[j], items[j + 1] = items[j + 1], items[j]
    return items[n // 2]


def fibonacci(n):
    if n < 2:
        return n
    return fibonacci(n - 1) + fibonacci(n - 2)


def matrix_product(n):
    a = [[i + j for j in range(1, n + 1)] for i in range(1, n + 1)]
    b = [[i - j for j in range(1, n + 1)] for i in range(1, n + 1)]
    c = [[0] * n for _ in range(n)]
    for i in range(n):
        for j in range(n):
            total = 0
            for k in range(n):
                total += a[i][k] * b[k][j]
            c[i][j] = total
    return c[n - 1][n - 1]


def build_text(n):
    text = ""
    for i in range(1, n + 1):
        text += chr(97 + i % 26)
    return len(text)


WORKS = [
    Work(
        "summing loop",
        (300_000, 3_000_000),
        (50_000, 500_000),
        summing,
        """
        Variables n, i, somme : entier
        Début
            Lire n
            somme ← 0
            Pour i de 1 à n
                somme ← somme + i
            FinPour
            Écrire somme
        Fin""",
        """
        somme = 0
        Pour i de 1 à n
            somme = somme + i
        Fin Pour
        Afficher somme""",
    ),
    Work(
        "sieve",
        (100_000, 1_000_000),
        (12_500, 125_000),
        sieve,
        """
        Variables
            n, i, j, compte : entier
            premier : tableau[2..n] de booléens
        Début
            Lire n
            Pour i de 2 à n
                premier[i] ← vrai
            FinPour
            compte ← 0
            Pour i de 2 à n
                Si premier[i] Alors
                    compte ← compte + 1
                    Pour j de i * i à n pas i
                        premier[j] ← faux
                    FinPour
                FinSi
            FinPour
            Écrire compte
        Fin""",
        """
        premier = [Vrai] * (n + 1)
        compte = 0
        Pour i de 2 à n
            Si premier[i] Alors
                compte = compte + 1
                Pour j de i * i à n pas i
                    premier[j] = Faux
                Fin Pour
            Fin Si
        Fin Pour
        Afficher compte""",
    ),
    Work(
        "bubble sort",
        (500, 1581),
        (241, 762),
        bubble_sort,
        """
        Variables
            n, i, j, x : entier
            T : tableau[1..n] d'entiers
        Début
            Lire n
            Pour i de 1 à n
                T[i] ← i * 7919 mod 10007
            FinPour
            Pour i de 1 à n - 1
                Pour j de 1 à n - i
                    Si T[j] > T[j + 1] Alors
                        x ← T[j]
                        T[j] ← T[j + 1]
                        T[j + 1] ← x
                    FinSi
                FinPour
            FinPour
            Écrire T[n div 2 + 1]
        Fin""",
        """
        T = [0] * (n + 1)
        Pour i de 1 à n
            T[i] = i * 7919 % 10007
        Fin Pour
        Pour i de 1 à n - 1
            Pour j de 1 à n - i
                Si T[j] > T[j + 1] Alors
                    x = T[j]
                    T[j] = T[j + 1]
                    T[j + 1] = x
                Fin Si
            Fin Pour
        Fin Pour
        Afficher T[int(n / 2) + 1]""",
    ),
    Work(
        "recursive Fibonacci",
        (25, 30),
        (21, 26),
        fibonacci,
        """
        Fonction fib(n : entier) : entier
            Si n < 2 Alors
                Retourner n
            FinSi
            Retourner fib(n - 1) + fib(n - 2)
        FinFonction
        Variables n : entier
        Début
            Lire n
            Écrire fib(n)
        Fin""",
        """
        Fonction fib(n)
            Si n < 2 Alors
                Retourner n
            Fin Si
            Retourner fib(n - 1) + fib(n - 2)
        Fin Fonction
        Afficher fib(n)""",
    ),
    Work(
        "matrix product",
        (60, 129),
        (37, 80),
        matrix_product,
        """
        Variables
            n, i, j, k, somme : entier
            A, B, C : tableau[1..n, 1..n] d'entiers
        Début
            Lire n
            Pour i de 1 à n
                Pour j de 1 à n
                    A[i, j] ← i + j
                    B[i, j] ← i - j
                FinPour
            FinPour
            Pour i de 1 à n
                Pour j de 1 à n
                    somme ← 0
                    Pour k de 1 à n
                        somme ← somme + A[i, k] * B[k, j]
                    FinPour
                    C[i, j] ← somme
                FinPour
            FinPour
            Écrire C[n, n]
        Fin""",
        """
        A = [0] * (n + 1)
        B = [0] * (n + 1)
        C = [0] * (n + 1)
        Pour i de 1 à n
            A[i] = [0] * (n + 1)
            B[i] = [0] * (n + 1)
            C[i] = [0] * (n + 1)
            Pour j de 1 à n
                A[i][j] = i + j
                B[i][j] = i - j
            Fin Pour
        Fin Pour
        Pour i de 1 à n
            Pour j de 1 à n
                somme = 0
                Pour k de 1 à n
                    somme = somme + A[i][k] * B[k][j]
                Fin Pour
                C[i][j] = somme
            Fin Pour
        Fin Pour
        Afficher C[n][n]""",
    ),
    Work(
        "building a text",
        (200_000, 2_000_000),
        (50_000, 500_000),
        build_text,
        """
        Variables
            n, i : entier
            mot : chaîne
        Début
            Lire n
            mot ← ""
            Pour i de 1 à n
                mot ← mot + chr(97 + i mod 26)
            FinPour
            Écrire longueur(mot)
        Fin""",
        """
        mot = ""
        Pour i de 1 à n
            mot = mot + chr(97 + i % 26)
        Fin Pour
        Afficher len(mot)""",
    ),
]
