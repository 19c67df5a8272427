"""Random programs that tempt the compiler to leave out a check that is needed.

They use the same few cells again and again under guards, and change what those cells depend on in every way there is.
"""

from random import Random

DECLARATIONS = """\
Variables
    i, j, k, n : entier
    x, y : réel
    s : chaîne
    T : tableau[{low}..{high}] d'entiers
    U : tableau[{low}..{high}] d'entiers
    M : tableau[{low}..{high}, {low}..{high}] d'entiers
    V : tableau[] d'entiers
    p, q : Point
"""
ROUTINES = """\
Type Point = Enregistrement
    a : entier
    b : entier
FinEnregistrement
Procédure baisser(var m : entier)
    m ← m - 3
FinProcédure
Fonction moins(var m : entier) : entier
    m ← m - 2
    Retourner 1
FinFonction
"""
SHARING = """\
Fonction reculer() : entier
    j ← j - 2
    Retourner 1
FinFonction
Procédure voir(var m : entier, var w : entier)
    Si m ≥ 1 et j ≥ 1 et T[m] ≠ 99 Alors
        w ← w - 3
        Écrire T[m], T[j]
    FinSi
FinProcédure
"""
START = """\
i ← 1 ; j ← 2 ; k ← 1 ; n ← 0 ; x ← 2 ; y ← 1 ; s ← "abcd" ; p.a ← 1 ; p.b ← 2 ; q.a ← -1
Redim V(3)
Pour n de {low} à {high}
    T[n] ← 1 + n mod 2
    M[n][1] ← 1 ; M[n][2] ← 2
    Si n < 3 Alors
        U[n] ← 2
    FinSi
FinPour
V[1] ← 1 ; V[2] ← 2
"""
ENTRIES = "1\n-1\n2\n0\n"


class _Writer:
    def __init__(self, seed):
        self.random = Random(seed)
        self.shares = self.random.random() < 0.3
        self.names = [self.pick("i", "j", "j", "x")] * 5 + [self.pick("i", "j", "k", "x")]
        self.cells = [self.new_cell()]

    def pick(self, *options):
        option = self.random.choice(options)
        return option() if callable(option) else option

    def name(self):
        return self.pick(*self.names)

    def small(self):
        return self.pick("-1", "0", "1", "1", "2", "3")

    def index(self):
        a, b = self.name(), self.name()
        return self.pick(
            a, a, a, a, a, f"{a} - 1", f"{a} + 1", f"{a} + {b}", f"{a} - {b}", f"{a} * {b}", f"{a} div 2",
            f"{a} mod {b}", f"({a} + {b}) / 2", f"T[{a}]", "T[1]", "p.a",
        )  # fmt: skip

    def new_cell(self):
        index = self.index()
        return self.pick(*[f"T[{index}]"] * 3, f"U[{index}]", f"V[{index}]", f"M[{index}][{self.name()}]", "p.b")

    def cell(self):
        return self.pick(*self.cells * 12, self.new_cell)

    def number(self):
        return self.pick(self.small, self.name, self.index, self.cell)

    def condition(self, depth=1):
        if depth and self.random.random() < 0.45:
            left, right = self.condition(depth - 1), self.condition(0)
            return self.pick(f"{left} et {right}", f"{left} et {right}", f"{left} ou {right}", f"non ({left})")
        sign = self.pick("<", "≤", ">", "≥", "≥", "=", "≠")
        return self.pick(
            *[f"{self.name()} {sign} {self.pick(self.small, self.name)}"] * 3,
            f"{self.small()} {sign} {self.name()}",
            *[f"{self.cell()} {sign} {self.number()}"] * 2,
            f"0 < {self.name()} < {self.cell()}",
            f"{self.name()} ∈ [1..{self.cell()}]",
            f"{self.pick('moins(i)', 'moins(j)', *['reculer()'] * 2 * self.shares)} {sign} {self.cell()}",
        )

    def change(self):
        name, whole = self.name(), self.name().replace("x", "k")
        return self.pick(
            *[f"{name} ← {self.number()}", f"{name} ← {name} + {self.pick(self.small, self.name)}"] * 3,
            *[f"{name} ← {name} - 1", f"{self.pick('T[1]', 'T[i]', 'T[j]', 'p.a')} ← {self.small()}"] * 3,
            f"{self.cell()} ← {self.number()}",
            f"{self.cell()} += 1",
            f"{self.cell()} ← moins({whole})",
            f"Lire {self.pick(name, self.cell)}",
            f"Échanger({whole}, {self.pick('i', 'n', self.cell)})",
            f"baisser({self.pick(whole, self.cell)})",
            f"voir({whole}, {self.pick('i', 'j')})" if self.shares else "x ← x / 2",
            self.pick("T ← U", "p ← q", "Redim V(1)", "M[1] ← U", "inverser(V)", "x ← x - 0.5", f"dec({whole})"),
        )

    def use(self):
        return self.pick(
            *[f"Écrire {self.cell()}", f"n ← {self.cell()}", f"Écrire {self.cell()} = 1"] * 2,
            f"Écrire s[{self.index()}]",
            f"Écrire asc(chr({self.index()}))",
        )

    def block(self, depth, in_loop):
        return "\n".join([*(self.statement(depth, in_loop) for _ in range(self.random.randint(0, 2))), self.use()])

    def statement(self, depth, in_loop):
        if not depth or self.random.random() < 0.4:
            return self.pick(self.use, self.change, self.change)
        body, test, name = self.block(depth - 1, in_loop), self.condition(), self.name()
        turn = self.block(depth - 1, True)
        step = self.pick("", "", " pas -1", lambda: f" pas {self.name()}")
        return self.pick(
            *[f"Si {test} Alors\n{body}\nFinSi"] * 2,
            f"Si {test} Alors\n{self.change()}\nSinon Si {self.condition()} Alors\n{self.use()}\nSinon\n{body}\nFinSi",
            f"Si {test} Alors\n{self.pick('Sortir', 'Continuer')}\nFinSi" if in_loop else self.use,
            f"Sortir si {test}" if in_loop else self.use,
            f"Selon {name}\nCas 1 :\n{body}\nAutrement :\n{self.use()}\nFinSelon",
            *[f"Pour {name} de {self.number()} à {self.number()}{step}\n{turn}\nFinPour"] * 2,
            f"Pour ({name} ← {self.small()} ; {name} < {self.number()} ; {name} ← {name} + 1)\n{turn}\nFinPour",
            f"Pour chaque {name} dans T\n{turn}\nFinPour",
            f"Tant que {test}\n{turn}\nFinTantQue",
            f"Répéter\n{turn}\nJusqu'à {test}",
        )


def framed(body, low, shares):
    """`body` in a loop, where checks are worth leaving out. With `shares`, some routines use the main variables."""
    heading = ROUTINES + DECLARATIONS.format(low=low, high=4) + SHARING * shares
    return f"{heading}Début\n{START.format(low=low, high=4)}Répéter 3 fois\n{body}\nFinRépéter\nFin\n"


def risky_program(seed):
    writer = _Writer(seed)
    body = [f"{writer.name()} ← {writer.small()}", writer.statement(2, True), writer.statement(2, True)]
    return framed("\n".join(body), writer.pick(0, 1), writer.shares)
