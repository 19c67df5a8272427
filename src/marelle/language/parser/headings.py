"""Recognises the headings of a program and of its sections, and looks over the file for what a line cannot tell."""

from marelle.language.parser import routines
from marelle.language.parser.cursor import Cursor
from marelle.language.parser.declarations import looks_declared
from marelle.language.parser.phrases import HEADINGS, LINKS, STATEMENTS, TYPES
from marelle.language.parser.typenames import at_type

DECLARING = ("variables", "constants", "types", "global_table", "local_table")
FRAMING = (*DECLARING, "program", "prototypes", "routines")
_COLUMNS = frozenset({
    "objet", "objets", "nom", "noms", "type", "types", "nature", "description", "role", "roles", "valeur", "t", "n",
    "variable", "variables", "ou", "identificateur", "nouveau", "nouveaux", "commentaire", "signification",
})  # fmt: skip


def heading_here(cursor: Cursor) -> tuple[str, int]:
    """The kind of heading at the cursor and its number of tokens, unless its word names a variable."""
    kind, length = HEADINGS.match(cursor.tokens, cursor.index)
    if not kind or STATEMENTS.match(cursor.tokens, cursor.index)[1] > length:
        return "", 0
    after, beyond = cursor.peek(length), cursor.peek(length + 1)
    if length == 1 and (cursor.assigns() and not after.first or cursor.token.value in cursor.routine_names):
        return "", 0
    if after.first or after.kind == ";":
        return kind, length
    if after.kind == ":" and not beyond.first and length == 1:
        typed = at_type(cursor, 2) and _ends_with_the_type(cursor) and kind != "program"
        is_a_constant = kind not in FRAMING and cursor.sees(HEADINGS, "constants", ahead=2)
        return ("", 0) if typed or is_a_constant else (kind, length)
    if (
        after.kind in (",", "[", ".")
        and kind not in ("program", "exercise")
        or cursor.sees(LINKS, "is_a", ahead=length)
        and at_type(cursor, length + LINKS.match(cursor.tokens, cursor.index + length, ("is_a",))[1])
    ):
        return "", 0
    if kind in FRAMING:
        return ("", 0) if after.kind == "(" and at_type(cursor, length + 1) else (kind, length)
    numbered = kind == "exercise" and (after.kind == "number" or after.value == "n")
    return (kind, length) if after.kind == ":" or numbered else ("", 0)


def _ends_with_the_type(cursor: Cursor) -> bool:
    """`var : entier` and `resultat : réel` declare; `Var : entier a, b` and `Var : nombre : entier` are headings."""
    after = cursor.peek(2 + max(1, TYPES.match(cursor.tokens, cursor.index + 2)[1]))
    if after.first or after.kind in (";", "[", "=", "←"):
        return True
    return bool(cursor.sees(TYPES, "array", ahead=2)) and after.value in ("de", "d")


def is_column_titles(cursor: Cursor) -> bool:
    """`Objet | Type/Nature`, `NOM TYPE DESCRIPTION`"""
    line = cursor.rest(20)
    words = [token.value for token in line if token.kind == "word"]
    if len(words) < 2 or not _COLUMNS.issuperset(words) or any(token.kind in (",", "←", "=") for token in line):
        return False
    return (
        words[0] not in ("t", "n")
        and bool({"type", "types", "nature", "t"} & set(words[1:]))
        and words[-1] not in cursor.type_names
    )


def routine_here(cursor: Cursor) -> bool:
    """Whether a routine's heading starts here, with its keyword or as C writes it."""
    kind, length = STATEMENTS.match(cursor.tokens, cursor.index, ("function", "procedure"))
    if not kind:
        return (
            at_type(cursor)
            and cursor.peek().kind == "word"
            and cursor.peek(2).kind == "("
            and _has_typed_parameters(cursor)
        )
    after = cursor.peek(length + (cursor.peek(length).kind == ":"))
    if cursor.assigns() or after.kind != "word" or cursor.sees(LINKS, "is_a", ahead=length) and looks_declared(cursor):
        return False
    if after.first:
        return (
            cursor.tokens[cursor.line_end()].kind == "word"
            and any(token.kind == "(" for token in cursor.tokens[cursor.line_end() :][:3])
            and len(cursor.token.value) > 6
        )
    return not (
        cursor.peek(length).kind == ":"
        and looks_declared(cursor)
        and cursor.peek(length + 2).kind != "("
        and cursor.peek(length + 2).kind != "word"
    )


def _has_typed_parameters(cursor: Cursor) -> bool:
    if cursor.sees(TYPES, "array", "matrix") or cursor.peek().first:
        return False
    after = cursor.tokens[cursor.after_brackets(cursor.index + 2)]
    return (cursor.peek(3).kind == ")" or cursor.peek(4).kind in ("word", ":", "&", "[")) and (
        after.first or after.kind in ("{", ":")
    )


def subprogram_here(cursor: Cursor) -> bool:
    """After the word `Algorithme`: whether `nom(paramètres)` heads a routine rather than being a title."""
    if cursor.peek().kind != "(" or cursor.token.kind != "word" or cursor.peek().first:
        return False
    index, name = cursor.index, cursor.token.value
    routine = cursor.attempt(lambda cursor: routines.heading(cursor, 0, ""))
    whole = cursor.at_clause_end() or cursor.at(":")
    cursor.go(index)
    return bool(
        routine and whole and (name in cursor.routine_names or any(parameter.type for parameter in routine.parameters))
    )


def survey(cursor: Cursor) -> list[int]:
    """Notes the names of the file's routines and types, and gives the index of each line that starts a body."""
    tokens, bodies = cursor.tokens, []
    called: dict[str, int] = {}
    titled: list[str] = []
    for index, token in enumerate(tokens):
        if token.kind != "word":
            continue
        following = tokens[index + 1]
        if following.kind == "(":
            called[token.value] = called.get(token.value, 0) + 1
        if not token.first and tokens[index - 1].kind not in ("-", ";"):
            continue
        kind, length = STATEMENTS.match(tokens, index)
        heading, words = HEADINGS.match(tokens, index)
        if kind in ("function", "procedure"):
            line = [word for word in tokens[index + length : index + length + 8] if word.line <= token.line + 1]
            bracket = next((place for place, word in enumerate(line) if word.kind == "(" and place), None)
            if (
                line
                and (bracket or not line[0].first)
                and (name := line[bracket - 1 if bracket and line[bracket].line == line[0].line else 0]).kind == "word"
            ):
                cursor.routine_names.add(name.value)
        elif kind == "record" and following.kind == "word" and not following.first:
            cursor.type_names.add(following.value)
        elif (
            heading == "types" and tokens[index + words].kind == "word" and tokens[index + words + 1].kind in ("=", ":")
        ):
            cursor.type_names.add(tokens[index + words].value)
        elif (
            following.kind == "="
            and tokens[index + 2].value in ("tableau", "enregistrement", "structure", "fichier")
            and (
                tokens[index + 2].value != "tableau"
                or tokens[index + 3].value in ("de", "d")
                or tokens[index + 3].kind == "["
            )
        ):
            cursor.type_names.add(token.value)
        elif heading == "program" and tokens[index + words + 1].kind == "(":
            titled.append(tokens[index + words].value)
        if (
            (kind == "begin" and tokens[index + length].kind not in ("←", "=", ","))
            or heading == "steps"
            or (heading == "program" and tokens[index + words].kind == ":" and tokens[index + words + 1].first)
        ):
            bodies.append(index)
    cursor.routine_names.update(name for name in titled if called.get(name, 0) > 1)
    return bodies
