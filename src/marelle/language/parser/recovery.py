"""What to do with a line that cannot be read: one message, and a clause that keeps the blocks around it whole."""

from collections.abc import Iterator

from marelle.language import tree, vocabulary
from marelle.language.diagnostics import syntax
from marelle.language.diagnostics.model import Diagnostic
from marelle.language.lexer.tokens import Token
from marelle.language.parser.clauses import Clause
from marelle.language.parser.cursor import Cursor
from marelle.language.parser.phrases import STATEMENTS, words_of
from marelle.language.parser.statements import keyword_here
from marelle.language.source import Span
from marelle.language.spelling import compose, distance

_HEADINGS = ("Algorithme", "Programme", "Variables", "Variable", "Constantes", "Déclaration", "Début", "Traitement")
_KEYWORDS = (
    *(vocabulary.STATEMENTS[kind][0] for kind in vocabulary.STATEMENTS if kind not in ("announce", "import_", "begin")),
    "Afficher", "Saisir", "Renvoyer", "FinProcédure", "Fin du programme", "Tant que", "fpour",
)  # fmt: skip
_PHONETIC = ("tanque", "fintanque", "ftanque")
_RESUMES_AT = ("else_", "else_if", "end_if", "end_for", "end_while", "end_loop", "end_switch", "until")
_KEPT_KINDS = ("if_", "else_if", "until", "switch", "case", "else_", "repeat", "do", "begin", "default", "forever")


def respellings(cursor: Cursor) -> Iterator[tuple[str, int, bool]]:
    """The keywords that the next words may be a slip for: each with its number of words, and whether it runs as is."""
    token, following = cursor.token, cursor.peek()
    if (
        token.kind != "word"
        or token.value in cursor.routine_names
        or cursor.assigns()
        and not token.value.startswith("pour")
    ):
        return
    written = [(token.value, 1)]
    if following.kind == "word" and not following.first:
        written.insert(0, (token.value + following.value, 2))
    found = []
    for word, count in written:
        most = 1 if len(word) < 7 else 2
        for meant in (*_HEADINGS, *_KEYWORDS):
            parts = words_of(meant)
            gap = distance(word, "".join(parts), most)
            if 0 < gap <= most and len(word) > 2 and len(parts) >= count and (len(word) > 3 or len(parts[0]) < 6):
                found.append((gap, -count, meant, meant in _HEADINGS or word in _PHONETIC))
    if token.value == "tant":
        found.append((3, -1, "Tant que", False))
    for _, count, meant, runs in sorted(found, key=lambda entry: entry[:2]):
        yield meant, -count, runs


def best_message(cursor: Cursor, start: int, found: Diagnostic) -> Diagnostic:
    """An unclosed quote explains whatever else went wrong on its line."""
    line = cursor.tokens[start : cursor.line_end(max(start, cursor.index - 1))]
    faults = [token.fault for token in line if token.kind == "bad" and token.fault]
    return next((fault for fault in faults if fault.code == syntax.UNCLOSED_TEXT.code), found)


def skip_faulty(cursor: Cursor, start: int) -> Clause:
    """Skips the clause that starts at token `start`, and gives what stands for it."""
    reached = max(cursor.index, start + 1)
    cursor.go(start)
    token, kind = cursor.token, keyword_here(cursor)
    cursor.go(reached)
    while not cursor.token.first or _goes_on(cursor):
        if not cursor.token.first and cursor.sees(STATEMENTS) in _RESUMES_AT and cursor.at_reserved():
            break
        if cursor.advance().value in ("alors", "faire") and cursor.starts_statement():
            break
    skipped = cursor.tokens[start : cursor.index]
    span = Span(token.start, cursor.end)
    clause = Clause(_kind(kind, skipped), token, span.end, _placeholder(kind, span))
    if clause.kind == "if_":
        clause.node = tree.Invalid(*span)
    clause.faulty = True
    clause.statements.append(tree.Skipped(*span, tuple(compose(word.text) for word in skipped if word.kind == "word")))
    return clause


def _goes_on(cursor: Cursor) -> bool:
    token = cursor.token
    return (
        token.kind in (")", ",", "et", "ou", "*", "/", "+")
        or token.value in ("alors", "et", "ou")
        and token.kind == "word"
    )


def _kind(keyword: str, skipped: list[Token]) -> str:
    if keyword in (*_KEPT_KINDS, "for_", "while_") or keyword in vocabulary.CLOSES:
        return keyword
    if keyword or any(token.kind == "←" for token in skipped[:2]):
        return "simple"
    return "if_" if any(token.value == "alors" for token in skipped) else "unreadable"


def _placeholder(kind: str, span: Span) -> object:
    if kind in ("for_", "while_"):
        return tree.While(*span, span, [], tree.Invalid(*span))
    if kind == "case":
        return [tree.Invalid(*span)]
    return tree.Invalid(*span) if kind in ("if_", "else_if", "until", "switch") else None
