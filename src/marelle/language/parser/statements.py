"""Reads one clause of a body: a statement, or a line that opens, divides or closes a block."""

from marelle.language import tree
from marelle.language.lexer.tokens import Token
from marelle.language.parser import assignments, input_output, mistakes
from marelle.language.parser.clauses import Clause, simple
from marelle.language.parser.cursor import Cursor
from marelle.language.parser.expressions import call, choice, condition, expression, unsupported
from marelle.language.parser.loops import for_loop
from marelle.language.parser.operators import COMPARATORS, COMPARISON
from marelle.language.parser.phrases import LINKS, STATEMENTS
from marelle.language.tree import Expression, Statement
from marelle.language.vocabulary import CLOSES

_SIMPLE = frozenset({
    "read", "read_file", "read_line", "write", "write_line", "write_file", "new_line", "clear", "give", "increase",
    "decrease", "add", "swap", "resize", "open", "close", "call", "exit", "continue_", "stop", "return_", "import_",
})  # fmt: skip
_SOFT_WHEN_CALLED = frozenset({"give", "add", "call", "exit", "continue_", "case", "default", "forever", "next"})


def body_clause(cursor: Cursor) -> Clause:
    token = cursor.token
    if token.kind in ("{", "}"):
        return Clause(cursor.advance().kind, token, token.end)
    if token.value == "si" and cursor.peek().value == "non" and (cursor.peek(2).first or cursor.starts_statement(2) and cursor.keyword(2)):
        return Clause("else_", token, cursor.advance(2) and cursor.end)
    kind = keyword_here(cursor)
    if kind and not (kind == "announce" and not _ends_line(cursor)):
        cursor.accept(STATEMENTS)
        if kind in _SIMPLE:
            statements = _simple(cursor, token, kind)
            return simple(token, cursor.end, *statements)
        return _structure(cursor, token, kind)
    if kind:
        return Clause("begin", token, cursor.advance().end)
    if token.kind == "word" and cursor.sees(STATEMENTS, "next", ahead=1) and not cursor.peek().first:
        name = cursor.name()
        return Clause("next", token, cursor.advance().end, name)
    statements = assignments.assignment_or_call(cursor)
    return simple(token, cursor.end, *statements)


def keyword_here(cursor: Cursor) -> str:
    """The keyword at the cursor, unless it is a routine of the program's own, or is not used as a keyword."""
    kind, length = STATEMENTS.match(cursor.tokens, cursor.index)
    token, after = cursor.token, cursor.peek(length)
    if not kind or kind in ("function", "procedure", "record"):
        return ""
    if length == 1:
        if kind in ("read", "write", "resize") and after.kind in ("←", "=") and _arrow_is_decoration(cursor, kind):
            return kind
        if cursor.assigns():
            return ""
        called = after.kind == "(" and not after.first
        if token.value in cursor.routine_names and (called or after.first or after.kind == ";"):
            return "" if kind in _SIMPLE or kind in _SOFT_WHEN_CALLED else kind
        if called and kind in ("give", "add", "call"):
            return ""
    return kind


def _arrow_is_decoration(cursor: Cursor, kind: str) -> bool:
    """`Lire <-- x`, `Écrire ← "Bonjour"`, `Redim = T[n]`"""
    if kind == "resize":
        return True
    if cursor.token.value not in ("lire", "saisir", "ecrire", "afficher") or cursor.peek().kind != "←":
        return False
    return cursor.peek(2).kind in ("word", "text", "(") and not cursor.sees(LINKS, "true", "false", ahead=2)


def _ends_line(cursor: Cursor) -> bool:
    after = cursor.peek(STATEMENTS.match(cursor.tokens, cursor.index)[1])
    return (
        after.first
        or after.kind in (";", ":")
        or not cursor.token.value.startswith("debut")
        or "_" in cursor.token.text
    )


def _simple(cursor: Cursor, token: Token, kind: str) -> list[Statement]:
    if kind.startswith("read"):
        return input_output.read(cursor, token, kind)
    if kind.startswith("write"):
        return [input_output.write(cursor, token, kind)]
    if kind in ("open", "close"):
        return [input_output.file_command(cursor, token, kind)]
    if kind in ("give", "increase", "decrease", "add", "swap"):
        return [assignments.in_words(cursor, token, kind)]
    if kind == "resize":
        return [assignments.resize(cursor, token)]
    if kind == "call":
        return assignments.explicit_call(cursor)
    if kind == "import_":
        raise unsupported(token, "Les algorithmes en plusieurs fichiers")
    if cursor.at("(") and cursor.peek(2 if kind == "stop" and cursor.peek().kind == "number" else 1).kind == ")":
        cursor.go(cursor.after_brackets(cursor.index))
    if kind == "return_":
        cursor.take(":")
        gives = not cursor.token.first and not cursor.at(";", "}") and not cursor.at_reserved()
        value = expression(cursor) if gives else None
        return [tree.Return(token.start, cursor.end, value)]
    if kind in ("exit", "stop") and cursor.at("word") and cursor.token.value in ("si", "quand", "lorsque"):
        cursor.advance()
        test = condition(cursor)
        return [tree.Exit(token.start, cursor.end, test)]
    span = cursor.since(token)
    if kind == "new_line":
        return [tree.Write(*span, [tree.Literal(*span, "\n")])]
    if kind == "clear":
        return [tree.CallStatement(*span, call("effacer_ecran", span))]
    return [{"exit": tree.Exit, "continue_": tree.Continue, "stop": tree.Stop}[kind](*span)]


def _structure(cursor: Cursor, token: Token, kind: str) -> Clause:
    if kind in ("if_", "else_if"):
        test = condition(cursor)
        end = cursor.end
        if _tail(cursor, "then", "do") and cursor.previous.line == token.line:
            end = cursor.end
        return Clause(kind, token, end, test)
    if kind == "until":
        cursor.take(":")
        test = condition(cursor)
        return Clause(kind, token, cursor.end, test)
    if kind in ("while_", "for_"):
        return _loop(cursor, token, kind)
    if kind in ("repeat", "do") and (count := cursor.attempt(_count)):
        head = cursor.since(token)
        return Clause("times", token, head.end, tree.Times(*head, head, [], count), _tail(cursor, "do"))
    if kind == "switch" or (kind in ("case", "next") and _opens_a_switch(cursor)):
        subject = (
            None
            if cursor.at_clause_end() and not cursor.at("word") or cursor.at(":", "{")
            else expression(cursor, weakest=COMPARISON)
        )
        end = cursor.end
        cursor.link("among")
        _tail(cursor, "do", "then")
        return Clause("switch", token, end, subject)
    if kind == "case":
        return case_label(cursor, token)
    if kind in ("else_", "default"):
        end = cursor.end
        if not cursor.take("→"):
            _tail(cursor, "then", "do")
        return Clause(kind, token, end)
    return _bare_word(cursor, token, kind)


def _bare_word(cursor: Cursor, token: Token, kind: str) -> Clause:
    """A keyword that stands alone, but for a name: `Fin Pour i`, `Suivant i`, `Fin MonAlgorithme`, `Début tri`."""
    name = None
    following = cursor.peek()
    if (kind in CLOSES or kind == "begin") and cursor.at("word") and (following.first or following.kind in (";", ".")):
        if not cursor.keyword() or cursor.token.value in cursor.routine_names:
            name = cursor.name()
    return Clause(kind, token, cursor.end, name)


def _tail(cursor: Cursor, *kinds: str) -> bool:
    """Reads the `Alors` or `Faire` that ends a heading. Only `Alors` may be on the next line: `Faire` can open a loop."""
    index, found = cursor.index, False
    cursor.take(",", ";", ":")
    while not cursor.assigns() and cursor.accept(STATEMENTS, *(kinds if not cursor.token.first else ("then",))):
        found = True
    if not found:
        cursor.go(index)
    return found


def _loop(cursor: Cursor, token: Token, kind: str) -> Clause:
    if kind == "for_":
        loop = for_loop(cursor, token)
    else:
        cursor.take(":")
        test = condition(cursor)
        loop = tree.While(token.start, cursor.end, cursor.since(token), [], test)
    complete = _tail(cursor, "do", "then", "repeat")
    return Clause(kind, token, loop.head.end, loop, complete)


def _count(cursor: Cursor) -> Expression | None:
    if cursor.token.first:
        return None
    count = expression(cursor)
    return count if cursor.link("times") else None


def _opens_a_switch(cursor: Cursor) -> bool:
    """`Cas x parmi` and `Suivant x faire`, unlike `Cas 1 :` and `Suivant i`."""
    if cursor.token.first:
        return False
    rest = [token for token in cursor.rest(30) if token.kind not in (":", "{")]
    if len(rest) < 2 or rest[0].kind in ("number", "text"):
        return cursor.previous.value == "suivant" and bool(rest) and cursor.rest(30)[-1].kind in (":", "{")
    return rest[-1].value in ("faire", "parmi", "vaut", "de", "of", "dans", "est") or cursor.previous.value == "suivant"


def case_label(cursor: Cursor, token: Token) -> Clause:
    """`1, 2 :`, `'a'..'z' :`, `1 à 5 :`, `< 0 :`, `x > 10 :`; the word `Cas` has been read if it is there."""
    choices = [_case_choice(cursor)]
    while (
        cursor.take(",", ";", "|")
        and not cursor.token.first
        and not cursor.starts_statement()
        or cursor.take_word("ou")
    ):
        cursor.accept(STATEMENTS, "case")
        choices.append(_case_choice(cursor))
    end = cursor.end
    if not cursor.take(":", "→", "≥"):
        _tail(cursor, "then", "do")
    return Clause("case", token, end, choices, complete=cursor.end > end)


def _case_choice(cursor: Cursor) -> Expression:
    start = cursor.token.start
    if cursor.token.kind in COMPARATORS:
        sign = cursor.advance().kind
        bound = expression(cursor, weakest=COMPARISON)
        if sign in ("=", "≠"):
            if sign == "≠":
                raise mistakes.expected(cursor, "une valeur ou un intervalle", "Cas 1, 2 :")
            return bound
        low, high = (None, bound) if sign in "<≤" else (bound, None)
        return tree.Interval(start, cursor.end, low, high, sign == ">", sign == "<")
    index = cursor.index
    opening = cursor.advance() if cursor.token.kind == "[" else None
    first = choice(cursor)
    if opening:
        mistakes.close(cursor, opening)
    if cursor.take_word("a"):
        last = expression(cursor, in_list=True, weakest=COMPARISON)
        return tree.Interval(start, cursor.end, first, last)
    if cursor.at(*COMPARATORS, "∈") and cursor.token.text != "=>" or cursor.token.value == "et":
        cursor.go(index)
        return condition(cursor)
    return first
