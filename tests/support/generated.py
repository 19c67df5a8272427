"""Seeded pseudo-code programs that are valid, well typed, and end without error after at most a few thousand steps.

`generated(seed)` gives the text and its input, one entry a line. Every variable is assigned before the random part,
every index and divisor is safe, integers are brought back under 1000 when stored, and each loop has a counter that
nothing else assigns.
"""

import random
from typing import NamedTuple

TEXTS = [
    '"a"+"b"',
    '"marelle"',
    '"x < y & z"',
    '"{0} 100 %"',
    '"l\'été"',
    '"=1+1"',
    '"un texte assez long pour tenir sur plusieurs lignes dans une boîte, et même un peu plus"',
]
RECORD = ["Type Fiche = Enregistrement", "    rang : entier", "    nom : chaîne", "FinEnregistrement"]
RECURSIVE = [
    "Fonction somme(n : entier) : entier",
    "Début",
    "    Si n ≤ 0 Alors",
    "        Retourner 0",
    "    FinSi",
    "    Retourner n + somme(n - 1)",
    "Fin",
]


class Generated(NamedTuple):
    text: str
    entries: str


def generated(seed, size=8):
    """`size` is the number of random statements at the top of the main algorithm."""
    chance = random.Random(seed)
    low = chance.choice([0, 1])
    functions, procedures, routines = [], [], [*RECURSIVE]
    for rank in range(chance.randint(0, 3)):
        writer = _Writer(chance, low, functions, procedures)
        if chance.random() < 0.5:
            routines += ["", *writer.function(f"calcul{rank}")]
            functions = [*functions, f"calcul{rank}"]
        else:
            routines += ["", *writer.procedure(f"agir{rank}")]
            procedures = [*procedures, f"agir{rank}"]
    main = _Writer(chance, low, functions, procedures).main(size)
    entries = [chance.randint(-9, 99), chance.choice(["2.5", "7", "-0.25"]), chance.choice(["mot", "deux mots"])]
    text = "\n".join([f"Algorithme Essai{seed}", "", *RECORD, "", *routines, "", *main, ""])
    return Generated(text, "".join(f"{entry}\n" for entry in entries))


def _indented(lines):
    return [f"    {line}" for line in lines]


class _Writer:
    """Writes one routine. They all have the integers a and b, the boolean ok and the array T."""

    def __init__(self, chance, low, functions, procedures):
        self.chance, self.low, self.functions, self.procedures = chance, low, functions, procedures
        self.pick = chance.choice
        self.array = f"tableau[{low}..{low + 3}] d'entiers"
        self.kind = "main"
        self.counters = []
        self.readable = []
        self.loops = 0
        self.array_is_free = True

    def main(self, size):
        low = self.low
        body = [line for _ in range(size) for line in self.statement(3)]
        start = ["Lire a", "Lire r", "Lire s", "b ← LIMITE", "ok ← faux", "c ← 'm'", "f.rang ← 1", 'f.nom ← "un"']
        start += ["g ← f", f"Pour i de {low} à {low + 3}", "    T[i] ← i * i", "FinPour"]
        start += [f"Pour i de {low} à {low + 1}", f"    Pour j de {low} à {low + 1}", "        M[i][j] ← i - j"]
        start += ["    FinPour", "FinPour"]
        end = ["Écrire a, b, r, ok, c, s", "Écrire f.rang, f.nom, g.rang, g.nom", f"Écrire T[{low}], M[{low}][{low}]"]
        declarations = [f"{', '.join(['a', 'b', 'i', 'j', *self.counters])} : entier", "r : réel", "ok : booléen"]
        declarations += ["c : caractère", "s : chaîne", "f, g : Fiche", f"T : {self.array}"]
        declarations += [f"M : tableau[{low}..{low + 1}, {low}..{low + 1}] d'entiers"]
        heading = ["Constantes", "    LIMITE = 7", "Variables", *_indented(declarations)]
        return [*heading, "Début", *_indented([*start, *body, *end]), "Fin"]

    def function(self, name):
        self.kind, self.array_is_free = "function", False
        body = ["b ← 1", "ok ← vrai", *self.block(2), f"Retourner ({self.integer(2)}) mod 100"]
        return self.routine(f"Fonction {name}(a : entier, T : {self.array}) : entier", ["b"], body)

    def procedure(self, name):
        self.kind = "procedure"
        body = ["ok ← vrai", *self.block(2), "a ← (a + b) mod 100"]
        return self.routine(f"Procédure {name}(var a : entier, b : entier, var T : {self.array})", [], body)

    def routine(self, heading, integers, body):
        integers = [*integers, *self.counters]
        declarations = ["ok : booléen", *([f"{', '.join(integers)} : entier"] if integers else [])]
        return [heading, "Variables", *_indented(declarations), "Début", *_indented(body), "Fin"]

    # Statements

    def block(self, depth):
        lines = [line for _ in range(self.chance.randint(1, 3)) for line in self.statement(depth)]
        return lines + (self.ending() if depth < 2 and self.chance.random() < 0.2 else [])

    def nested(self, depth):
        return _indented(self.block(depth - 1))

    def ending(self):
        endings = ["Sortir", "Continuer"] * 3 if self.loops else []
        if self.kind == "function":
            endings.append(f"Retourner {self.integer(1)}")
        elif self.kind == "procedure":
            endings.append("Retourner")
        elif self.chance.random() < 0.15:
            endings.append("Stop")
        return [self.pick(endings)] if endings else []

    def statement(self, depth):
        if depth and self.chance.random() < 0.5:
            return self.pick([self.choice, self.choice, self.switch, self.loop, self.loop])(depth)
        makers = [self.assignment] * 4
        if self.loops:
            makers.append(lambda: f"Sortir si {self.condition(1)}")
        if self.kind != "function":
            makers += [self.output] * 2
            if self.procedures and self.array_is_free and self.may_call():
                makers += [self.call] * 2
        return [self.pick(makers)()]

    def may_call(self):
        return self.loops <= (self.kind == "main")

    def assignment(self):
        makers = [
            lambda: f"{self.pick('ab')} ← ({self.integer(3)}) mod 1000",
            lambda: f"{self.pick('ab')} ← {self.pick('ab')} + 1",
            lambda: f"ok ← {self.condition(2)}",
        ]
        if self.array_is_free:
            makers.append(lambda: f"{self.cell()} ← ({self.integer(2)}) mod 1000")
        if self.kind == "main":
            makers += [
                lambda: f"r ← (r + {self.integer(1)}) / {self.pick(['2', '3', '1.5'])}",
                lambda: f"s ← {self.pick(['s + c', 'f.nom + c', *TEXTS])}",
                lambda: self.pick(["c ← s[0]", "c ← 'z'", "s[0] ← c", "c ← s[longueur(s) - 1]"]),
                lambda: self.pick(["g ← f", "f ← g", "f.nom ← s", "g.rang ← a"]),
                lambda: f"{self.pick(['f.rang', self.matrix_cell()])} ← ({self.integer(2)}) mod 1000",
            ]
        return self.pick(makers)()

    def output(self):
        others = ["r", "s", "c", "f.nom"] if self.kind == "main" else []
        items = [
            self.pick([self.integer(1), self.integer(0), "ok", self.pick(TEXTS), *others])
            for _ in range(self.chance.randint(1, 3))
        ]
        return f"Écrire({', '.join(items)})"

    def call(self):
        targets = ["a", "b", *(["f.rang", self.matrix_cell()] if self.kind == "main" else [])]
        return f"{self.pick(self.procedures)}({self.pick(targets)}, ({self.integer(1)}) mod 100, T)"

    def choice(self, depth):
        lines = [f"Si {self.condition(2)} Alors", *self.nested(depth)]
        for _ in range(self.pick([0, 0, 0, 1, 2])):
            lines += [f"Sinon Si {self.condition(1)} Alors", *self.nested(depth)]
        return [*lines, *(["Sinon", *self.nested(depth)] if self.chance.random() < 0.5 else []), "FinSi"]

    def switch(self, depth):
        lines = []
        for label in self.chance.sample(["0", "1, 2", "3..5", "6"], self.chance.randint(1, 3)):
            lines += [f"Cas {label} :", *self.nested(depth - 1 or 1)]
        if self.chance.random() < 0.5:
            lines += ["Autrement :", *self.nested(1)]
        return [f"Selon {self.pick('ab')} mod 7", *_indented(lines), "FinSelon"]

    def loop(self, depth):
        k, n = f"k{len(self.counters)}", self.chance.randint(0, 3)
        count, start = f"    {k} ← {k} + 1", f"{k} ← 0"
        opening, closing = self.pick(
            [
                ([f"Pour {k} de 1 à {n}"], "FinPour"),
                ([f"Pour {k} de {n} à 1 pas -1"], "FinPour"),
                ([f"Pour {k} de 0 à {self.pick('ab')} mod 6 pas 2"], "FinPour"),
                ([f"Pour ({k} ← 0 ; {k} < {n} ; {k}++)"], "FinPour"),
                ([f"Pour chaque {k} dans T"], "FinPour"),
                ([start, f"Répéter {n} fois"], "FinRépéter"),
                ([start, f"Tant que {k} < {n} Faire", count], "FinTantQue"),
                ([start, f"Tant que {k} < 3 et ({self.condition(1)}) Faire", count], "FinTantQue"),
                ([start, "Répéter", count], f"Jusqu'à {k} ≥ {n}"),
                ([start, "Faire", count], f"Tant que {k} < {n}"),
                ([start, "Boucle", count, f"    Sortir si {k} > {n}"], "Fin boucle"),
            ]
        )
        self.counters.append(k)
        outside = self.readable, self.loops, self.array_is_free
        self.readable, self.loops = [*self.readable, k], self.loops + 1
        self.array_is_free &= "chaque" not in opening[0]
        body = self.nested(depth)
        self.readable, self.loops, self.array_is_free = outside
        return [*opening, *body, closing]

    # Expressions

    def index(self, length):
        if self.chance.random() < 0.5:
            return str(self.low + self.chance.randrange(length))
        return f"{self.pick(['a', 'b', *self.readable])} mod {length}{' + 1' * self.low}"

    def cell(self):
        return f"T[{self.index(4)}]"

    def matrix_cell(self):
        return f"M[{self.index(2)}{self.pick(['][', ', '])}{self.index(2)}]"

    def integer(self, depth):
        if depth == 0 or self.chance.random() < 0.2:
            others = ["f.rang", "LIMITE", "longueur(s)", self.matrix_cell()] if self.kind == "main" else []
            return self.pick(
                ["a", "b", "a", "b", str(self.chance.randint(0, 12)), self.cell(), *self.readable, *others]
            )
        left, right = self.integer(depth - 1), self.integer(depth - 1)
        forms = [f"{left} + {right}", f"{left} - ({right})", f"({left}) * ({right})", f"abs({left})", f"(-({left}))"]
        forms += [f"({left}) {self.pick(['div', 'mod'])} {self.chance.randint(2, 9)}", f"(({left}) mod 5) ^ 2"]
        if self.may_call():
            forms += [f"somme(({left}) mod 4)", *(f"{name}(({left}) mod 100, T)" for name in self.functions)]
        return self.pick(forms)

    def condition(self, depth):
        if depth and self.chance.random() < 0.4:
            left, right = self.condition(depth - 1), self.condition(depth - 1)
            return self.pick([f"{left} et {right}", f"({left} ou {right})", f"non ({left})"])
        forms = [f"{self.integer(1)} {self.pick(['=', '≠', '<', '≤', '>', '≥'])} {self.integer(0)}" for _ in range(5)]
        forms += ["ok", f"0 < {self.pick('ab')} ≤ 50", f"{self.pick('ab')} ∈ [1..9]"]
        return self.pick(forms + (["c < 'n'", 's = "mot"', "r > 1.5"] if self.kind == "main" else []))
