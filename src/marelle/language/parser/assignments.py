"""Statements that change a variable, with an arrow or in words, and calls."""

from typing import cast

from marelle.language import tree
from marelle.language.diagnostics import slips, syntax
from marelle.language.diagnostics.model import Edit
from marelle.language.lexer.tokens import Token
from marelle.language.parser import mistakes
from marelle.language.parser.cursor import Cursor, Mistake
from marelle.language.parser.expressions import arguments, call, expression, suffixes
from marelle.language.parser.operators import COMPARISON
from marelle.language.parser.phrases import LINKS, STATEMENTS
from marelle.language.parser.typenames import at_type, dimensions, type_syntax
from marelle.language.source import Span
from marelle.language.spelling import fold
from marelle.language.tree import Expression, Statement

_COMPOUND = {"+=": "+", "-=": "-", "*=": "*", "/=": "/", "%=": "mod"}
_READS = ("lire", "saisir", "saisie", "input", "demander", "entrer", "lecture", "read")


def target(cursor: Cursor) -> Expression:
    """A variable, a cell or a field."""
    token = cursor.token
    if token.kind != "word" or (token.first and cursor.index and cursor.at_reserved()):
        raise mistakes.expected(cursor, "le nom d’une variable", "x ← 1")
    return suffixes(cursor, cursor.name(), token.start)


def assignment_or_call(cursor: Cursor) -> list[Statement]:
    """A statement that starts with no keyword."""
    token = cursor.token
    if not cursor.has_left_arrows and (stored := cursor.attempt(_stored_rightwards)):
        return [stored]
    if resized := _resized_by_assignment(cursor):
        return [resized]
    if token.kind != "word":
        raise _not_a_statement(cursor, token)
    changed = target(cursor)
    if arrow(cursor):
        return _assigned(cursor, token, changed)
    sign = cursor.token
    if cursor.at("+", "-") and cursor.peek().kind == sign.kind and cursor.peek().glued:
        cursor.advance(2)
        return [_updated(token, changed, sign.kind, tree.Literal(sign.start, cursor.end, 1))]
    if sign.text in _COMPOUND and not sign.first:
        cursor.advance()
        return [_updated(token, changed, _COMPOUND[sign.text], expression(cursor))]
    if cursor.at_clause_end() or cursor.at(":", ".", ","):
        if isinstance(changed, tree.Call):
            return [tree.CallStatement(*changed.span, changed)]
        if isinstance(changed, tree.Name) and not cursor.at(","):
            return [tree.CallStatement(*changed.span, tree.Call(*changed.span, changed, []))]
    if isinstance(changed, tree.Name) and token.value in cursor.routines and cursor.at("word", "number", "text"):
        values = _list(cursor)
        return [tree.CallStatement(token.start, cursor.end, tree.Call(token.start, cursor.end, changed, values))]
    raise _not_a_statement(cursor, token)


def arrow(cursor: Cursor, rightwards: bool = False) -> bool:
    """Reads an assignment's sign, or a slip for one; `rightwards` admits `→`, which a `Pour` cannot mean otherwise."""
    sign, following = cursor.token, cursor.peek()
    if sign.first:
        return False
    if sign.kind == "←" or sign.text == "=":
        cursor.advance()
        return True
    if sign.kind == "word":
        return bool(cursor.link("gets"))
    if sign.kind == "=":
        raise Mistake(syntax.COMPARES_INSTEAD.at(sign.span, sign=sign.text, edit=Edit(*sign.span, "←")))
    if (sign.kind, following.kind) in ((":", "="), ("<", "-")):
        cursor.advance(2)
        while cursor.at("-") and cursor.token.glued:
            cursor.advance()
    elif sign.kind == "⇐" or sign.text in ("<=", "¬") or (rightwards and sign.text.endswith(">")):
        cursor.advance()
    else:
        return False
    span = cursor.since(sign)
    cursor.slips.append(slips.ODD_ARROW.at(span, sign=cursor.excerpt(*span), edit=Edit(*span, "←")))
    return True


def _assigned(cursor: Cursor, token: Token, changed: Expression) -> list[Statement]:
    if _reads(cursor):
        cursor.advance()
        prompt = arguments(cursor) if cursor.at("(") else []
        read = tree.Read(token.start, cursor.end, [changed])
        return [tree.Write(token.start, cursor.end, prompt), read] if prompt else [read]
    value = expression(cursor)
    if cursor.at(",") and _list_goes_on(cursor):
        cursor.advance()
        items = [value, *_list(cursor)]
        value = tree.Aggregate(value.start, cursor.end, items, bare=True)
    return [*_prompts(cursor, token, value), tree.Assignment(token.start, cursor.end, changed, value)]


def _prompts(cursor: Cursor, token: Token, value: Expression) -> list[Statement]:
    """Takes the question out of `entier(saisir("Votre âge ?"))`, to be written first."""
    inner = value.arguments[0] if isinstance(value, tree.Call) and len(value.arguments) == 1 else None
    if not isinstance(inner, tree.Call) or (name := fold(inner.name.text)) not in _READS or name in cursor.routines:
        return []
    prompt, inner.arguments, inner.name.text = inner.arguments, [], "lire"
    return [tree.Write(token.start, cursor.end, prompt)] if prompt else []


def _list_goes_on(cursor: Cursor) -> bool:
    return not (cursor.peek().first or cursor.starts_statement(1) or cursor.depth)


def _list(cursor: Cursor) -> list[Expression]:
    items = [expression(cursor, in_list=True)]
    while cursor.at(",") and _list_goes_on(cursor):
        cursor.advance()
        items.append(expression(cursor, in_list=True))
    return items


def _reads(cursor: Cursor) -> bool:
    """Whether the whole value is `lire`, `lire()` or `saisir("Votre âge ?")`."""
    token = cursor.token
    if not cursor.at("word") or token.value not in _READS or token.value in cursor.routines:
        return False
    if cursor.peek().kind == "(" and not cursor.peek().first:
        length = cursor.after_brackets(cursor.index + 1) - cursor.index if cursor.peek(2).kind in ("text", ")") else 0
    else:
        length = int(token.value in ("lire", "saisir"))
    return length > 0 and (
        cursor.peek(length).first or cursor.peek(length).kind == ";" or cursor.starts_statement(length)
    )


def _updated(token: Token, changed: Expression, operator: str, amount: Expression) -> Statement:
    end = max(changed.end, amount.end)
    total = tree.Binary(token.start, end, cast(tree.Operator, operator), duplicate(changed), amount)
    return tree.Assignment(token.start, end, changed, total)


def duplicate(node: Expression) -> Expression:
    """A copy, since the checker annotates each use of a name."""
    values = []
    for name in node.fields:
        value = getattr(node, name)
        if isinstance(value, Expression):
            value = duplicate(value)
        elif isinstance(value, list):
            value = [duplicate(item) if isinstance(item, Expression) else item for item in value]
        values.append(value)
    return type(node)(*values)


def _stored_rightwards(cursor: Cursor) -> Statement | None:
    """A calculator's `2 * x → y`."""
    token = cursor.token
    if not any(later.kind == "→" for later in cursor.rest(60)):
        return None
    value = expression(cursor)
    if not cursor.take("→"):
        return None
    changed = target(cursor)
    return tree.Assignment(token.start, cursor.end, changed, value) if cursor.at_clause_end() else None


def _resized_by_assignment(cursor: Cursor) -> Statement | None:
    """`T[] ← T[n]` sizes an array, and `T[] ← {…}` fills it."""
    token = cursor.token
    if [cursor.peek(ahead).kind for ahead in (1, 2)] != ["[", "]"] or cursor.peek(3).kind not in ("←", "="):
        return None
    name = cursor.name()
    cursor.advance(3)
    if cursor.token.value == token.value and cursor.peek().kind == "[":
        cursor.advance()
        sizes = arguments(cursor)
        return tree.Resize(token.start, cursor.end, name, sizes)
    value = expression(cursor)
    return tree.Assignment(token.start, cursor.end, name, value)


def _not_a_statement(cursor: Cursor, token: Token) -> Mistake:
    if cursor.at("→"):
        return Mistake(
            syntax.COMPARES_INSTEAD.at(cursor.token.span, sign=cursor.token.text, edit=Edit(*cursor.token.span, "←"))
        )
    if cursor.token.kind == "bad" or cursor.token.kind in (")", "]"):
        return mistakes.unexpected(cursor)
    while cursor.token is not token:
        cursor.go(cursor.index - 1)
    span = Span(token.start, cursor.rest()[-1].end)
    value = cursor.attempt(expression)
    if value and cursor.at("←"):
        return Mistake(syntax.NOT_A_VARIABLE.at(value.span, written=cursor.excerpt(*value.span)))
    if value and cursor.at_clause_end() and isinstance(value, tree.Binary | tree.Index | tree.Literal):
        name = token.text if token.kind == "word" else "x"
        edit = Edit(token.start, token.start, f"{name} ← ") if token.kind == "word" else None
        return Mistake(syntax.LOST_VALUE.at(value.span, written=cursor.excerpt(*value.span), name=name, edit=edit))
    return Mistake(syntax.UNREADABLE_LINE.at(span))


def in_words(cursor: Cursor, token: Token, kind: str) -> Statement:
    """`Affecter à x la valeur 1`, `Incrémenter i`, `Ajouter 1 à n`, `Échanger a et b`, after their first word."""
    if kind == "give":
        return _given(cursor, token)
    if kind == "add":
        amount = expression(cursor)
        if not cursor.take_word("a"):
            raise mistakes.expected(cursor, "« à » et une variable", "Ajouter 1 à n")
        changed = target(cursor)
        return _updated(token, changed, "+", amount)
    if kind == "swap" and cursor.at("("):
        values = arguments(cursor)
        return tree.CallStatement(token.start, cursor.end, call("echanger", cursor.since(token), *values))
    opening = cursor.take("(")
    cursor.link("the_value")
    changed = target(cursor)
    if kind == "swap":
        if not (cursor.take(",") or cursor.take_word("et", "avec")):
            raise mistakes.expected(cursor, "une seconde variable", "Échanger a et b")
        other = target(cursor)
        statement: Statement = tree.CallStatement(
            token.start, cursor.end, call("echanger", cursor.since(token), changed, other)
        )
    else:
        has_amount = cursor.take(",") or cursor.take_word("de", "par", "d")
        amount = expression(cursor) if has_amount else tree.Literal(*token.span, 1)
        statement = _updated(token, changed, "+" if kind == "increase" else "-", amount)
    if opening:
        mistakes.close(cursor, opening)
    statement.end = cursor.end
    return statement


def _given(cursor: Cursor, token: Token) -> Statement:
    to_first = (
        cursor.token.value == "a"
        and cursor.peek().kind == "word"
        and (cursor.peek().value != "a" or cursor.token.text != "a")
    )
    if (
        to_first and not (cursor.token.text == "a" and cursor.peek().value in ("dans", "avec"))
    ) or cursor.token.value == "dans":
        cursor.advance()
        if cursor.peek(2).kind == "word" and cursor.peek().value == "variable":
            cursor.link("the_value")
        changed = target(cursor)
        if not cursor.link("the_value"):
            cursor.take(":", ",")
        value = expression(cursor)
        return tree.Assignment(token.start, cursor.end, changed, value)
    cursor.link("the_value")
    first = expression(cursor, weakest=COMPARISON)
    joint = cursor.token.value
    if not (cursor.take_word("a", "dans", "avec", "par") or cursor.take("←", "=")):
        raise mistakes.expected(cursor, "« à »", "Affecter à x la valeur 1")
    cursor.link("the_value")
    second = expression(cursor)
    receives_first = joint != "dans" and (joint != "a" or token.value in ("initialiser", "mettre"))
    changed, value = (first, second) if receives_first else (second, first)
    return tree.Assignment(token.start, cursor.end, changed, value)


def resize(cursor: Cursor, token: Token) -> Statement:
    cursor.take("=")
    if cursor.token.value in ("tableau", "preserve") and cursor.peek().kind == "word":
        cursor.advance()
    if not cursor.at("word"):
        raise mistakes.expected(cursor, "le nom d’un tableau", "Redim T(n)")
    array: Expression = cursor.name()
    while cursor.at(".") and cursor.peek().kind == "word":
        cursor.advance()
        array = tree.Field(array.start, cursor.token.end, array, cursor.name().text)
    sizes = [size.high for size in dimensions(cursor, "[", "(") if size.high]
    if not sizes:
        raise mistakes.expected(cursor, "la taille du tableau", "Redim T(n)")
    if cursor.at("word") and cursor.sees(LINKS, "is_a") and at_type(cursor, 1):
        cursor.advance()
        type_syntax(cursor)
    return tree.Resize(token.start, cursor.end, array, sizes)


def explicit_call(cursor: Cursor) -> list[Statement]:
    """What follows `Appel`."""
    cursor.take(":")
    if cursor.peek().kind == "word":
        cursor.accept(STATEMENTS, "function", "procedure")
    return assignment_or_call(cursor)
