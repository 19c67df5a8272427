"""Random programs that mix what the engine must get right together: references, copies, faults, early exits."""

from random import Random

HEADING = """\
Type Point = Enregistrement
    x : entier
    L : tableau[0..1] d'entiers
FinEnregistrement
Variables
    a, b, c, i, j, k : entier
    s : chaîne
    T, U : tableau[1..3] d'entiers
    M : tableau[0..1, 1..3] d'entiers
    p, q : Point
Procédure mélanger(var x : entier, var y : entier)
    x ← x + 1
    y ← (y * 2 + x) mod 7
    c ← c + 1
FinProcédure
Procédure marquer(var lettre : caractère)
    lettre ← 'z'
FinProcédure
Procédure décaler(V : tableau[1..3] d'entiers, n : entier)
    Si n > 0 Alors
        mélanger(V[n], V[1])
        décaler(V, n - 1)
    FinSi
FinProcédure
Fonction f(n : entier) : entier
    Écrire "f", n
    Si n mod 3 = 0 Alors
        Retourner n div 3
    FinSi
    Retourner f(n - 1) + 1
FinFonction
Début
a ← 1 ; b ← 2 ; c ← 0 ; i ← 0 ; j ← 0 ; k ← 0 ; s ← "abc"
T ← {4, 5, 6} ; U ← T ; M ← {{1, 2, 3}, {4, 5, 6}}
p.x ← 1 ; p.L ← {2, 3} ; q.x ← 0 ; q.L[0] ← 1
"""
ENTRIES = "3\n1 2\n-4\n"


class _Writer:
    def __init__(self, seed):
        self.random = Random(seed)

    def pick(self, *options):
        option = self.random.choice(options)
        return option() if callable(option) else option

    def index(self):
        if self.random.random() < 0.06:
            return self.number(1)
        return self.pick("1", "2", "3", lambda: f"1 + ({self.number(1)}) mod 3")

    def place(self):
        return self.pick(
            "a", "b", "c", "p.x", "p.L[1]", "q.x", "q.L[0]",
            lambda: f"T[{self.index()}]",
            lambda: f"U[{self.index()}]",
            lambda: f"M[a mod 2][{self.index()}]",
            lambda: "q.L[1]" if self.random.random() < 0.2 else "a",
        )  # fmt: skip

    def number(self, depth=2):
        if not depth or self.random.random() < 0.3:
            return self.pick("a", "b", "i", "j", "1", "2", "3")
        return self.pick(
            self.place,
            self.place,
            "longueur(s)",
            "aléa(1, 3)",
            lambda: f"f({self.number(depth - 1)})",
            lambda: f"{self.number(depth - 1)} {self.pick('+', '-')} {self.number(depth - 1)}",
            lambda: f"({self.number(depth - 1)}) {self.pick('*', '*', 'div', 'mod')} ({self.number(depth - 1)})",
        )

    def condition(self, depth=1):
        if depth and self.random.random() < 0.4:
            return f"({self.condition(0)}) {self.pick('et', 'ou')} ({self.condition(0)})"
        return self.pick(
            lambda: f"{self.number(1)} {self.pick('<', '≥', '=', '≠')} {self.number(1)}",
            lambda: f"0 < {self.number(1)} ≤ {self.number(1)}",
        )

    def simple(self):
        return self.pick(
            lambda: f"{self.place()} ← {self.number()}",
            lambda: f"{self.place()} ← {self.number()}",
            lambda: f"Écrire {self.number()}, s",
            lambda: f"Lire {self.place()}",
            lambda: f"mélanger({self.place()}, {self.place()})",
            lambda: f"Échanger({self.place()}, {self.place()})",
            lambda: f"décaler({self.pick('T', 'M[1]')}, {self.index()})",
            lambda: f"s ← s + {self.place()} mod 10",
            lambda: self.pick("marquer(s[1])", "s[0] ← 'y'", "U ← T", "q ← p", "M[0] ← U", "trier(T)", "Écrire M, p"),
        )

    def block(self, depth, in_loop):
        return "\n".join(self.statement(depth, in_loop) for _ in range(self.random.randint(1, 3)))

    def statement(self, depth, in_loop):
        if not depth or self.random.random() < 0.5:
            return self.simple()
        counter = "ijk"[depth - 1]

        def body(in_loop=True):
            return self.block(depth - 1, in_loop)

        def branches():
            return "\nSinon ".join(
                f"Si {self.condition()} Alors\n{body(in_loop)}" for _ in range(self.random.randint(1, 4))
            )

        return self.pick(
            lambda: f"{branches()}\nFinSi",
            lambda: f"Pour {counter} de {self.number(0)} à {self.pick('3', '0 pas -1')}\n{body()}\nFinPour",
            lambda: f"Pour chaque {counter} dans T\n{body()}\nFinPour",
            lambda: f"Tant que c < 9 et ({self.condition(0)})\nc ← c + 1\n{body()}\nFinTantQue",
            lambda: f"Répéter\nc ← c + 1\n{body()}\nJusqu'à c > 5",
            lambda: f"Selon {self.number(1)}\nCas 1, 2 :\n{body(in_loop)}\nAutrement :\n{body(in_loop)}\nFinSelon",
            lambda: f"Si {self.condition()} Alors\n{self.pick('Sortir', 'Continuer')}\nFinSi" if in_loop else "a ← 2",
        )


def tangled_program(seed, nesting=0):
    """`nesting` puts its body inside that many loops of one turn."""
    writer = _Writer(seed)
    body = "\n".join(writer.statement(3, in_loop=False) for _ in range(5))
    return HEADING + "Répéter 1 fois\n" * nesting + body + "\nFinRépéter" * nesting + "\nFin\n"
