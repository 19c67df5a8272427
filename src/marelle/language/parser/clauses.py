"""The parser's middle form: a program as a flat list of clauses, before any is put inside another.

Whether `Tant que` opens a loop or closes one, and which `Si` a `FinSi` belongs to, depend on the whole file. So lines
are first read one by one, and `nesting` then finds the likeliest structure.
"""

from typing import Any

from marelle.language.lexer.tokens import Token
from marelle.language.source import Span
from marelle.language.tree import Declaration, Statement, TypeDefinition


class Clause:
    """A statement, some declarations, a heading, or a line that opens, divides or closes a block.

    `kind` is `simple`, `declare`, `times`, `unreadable`, `{`, `}`, `eof`, or a kind of the vocabulary. `node` is what
    the clause holds: a block's node with an empty body, a condition, the choices of a case, or a name.
    """

    __slots__ = (
        "complete", "declarations", "end", "faulty", "first", "indent", "kind", "line", "node", "start", "statements",
        "types",
    )  # fmt: skip

    def __init__(self, kind: str, token: Token, end: int, node: Any = None, complete: bool = False) -> None:
        self.kind = kind
        self.start = token.start
        self.end = end
        self.line = token.line
        self.indent = token.indent
        self.first = token.first
        self.node = node
        self.complete = complete
        """A loop's heading has its `Faire`; a routine needs no closing word."""
        self.faulty = False
        self.statements: list[Statement] = []
        self.declarations: list[Declaration] = []
        self.types: list[TypeDefinition] = []

    @property
    def span(self) -> Span:
        return Span(self.start, self.end)

    def __repr__(self) -> str:
        return f"{self.kind}@{self.line}"


def simple(token: Token, end: int, *statements: Statement) -> Clause:
    clause = Clause("simple", token, end)
    clause.statements += statements
    return clause
