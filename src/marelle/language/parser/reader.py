"""Reads the tokens line by line into clauses, following the sections that the headings open."""

from bisect import bisect_right

from marelle.language import tree
from marelle.language.diagnostics import slips, syntax
from marelle.language.diagnostics.model import Diagnostic, Edit
from marelle.language.lexer.tokens import Token
from marelle.language.parser import declarations, headings, mistakes, recovery, routines, statements
from marelle.language.parser.clauses import Clause
from marelle.language.parser.cursor import Cursor, Mistake
from marelle.language.parser.phrases import LINKS, STATEMENTS, TYPES
from marelle.language.source import Span
from marelle.language.spelling import compose

_MOST_MISTAKES = 200
_MAY_HAVE_A_BODY_BESIDE = frozenset({
    "if_", "else_if", "else_", "default", "case", "for_", "while_", "times", "repeat", "do", "forever", "begin", "{", "}",
    "switch", "heading", "program", "table", "routine", "then", "announce",
})  # fmt: skip
_TEXT_SECTIONS = ("prose", "prototypes", "exercise", "description", "title")


class Reader:
    def __init__(self, cursor: Cursor) -> None:
        self.cursor = cursor
        self.clauses: list[Clause] = []
        self.errors: list[Diagnostic] = []
        self.bodies = headings.survey(cursor)
        self.section = ""
        """The kind of the last heading, while its lines go on."""
        self.heading: Token | None = None
        self.in_body = False
        self.switches = 0
        self.damaged = False
        self.first_heading: int | None = None
        """The index among the clauses of the first heading that frames the program."""
        self.skipped: Span | None = None
        """The first line of an exercise's statement."""

    def read(self) -> None:
        cursor = self.cursor
        while cursor.token.kind != "end":
            token = cursor.token
            if token.kind in (";", ":", ",", ".") or (
                token.first
                and token.kind in ("-", "*", "|")
                and cursor.peek().kind == "word"
                and not cursor.peek().first
            ):
                cursor.advance()
                if token.first and cursor.token.kind != "end":
                    cursor.token.first = True
            elif len(self.errors) >= _MOST_MISTAKES:
                self.damaged = True
                break
            elif self.section in _TEXT_SECTIONS or self.section in ("inputs", "outputs"):
                self.described()
            else:
                self.careful()
        self.clauses.append(Clause("eof", cursor.tokens[-1], cursor.tokens[-1].end))

    def body_ahead(self) -> bool:
        return not self.in_body and bisect_right(self.bodies, self.cursor.index - 1) < len(self.bodies)

    def described(self) -> None:
        """A line of a section that may be prose: only a heading, or what reads as code, counts."""
        cursor = self.cursor
        index, section = cursor.index, self.section
        kind, _ = headings.heading_here(cursor)
        if cursor.token.first and (kind or cursor.keyword() == "begin" and cursor.index in self.bodies):
            if self.tentative() or self.section != section:
                return
        if section == "prototypes" or (section in ("prose", "exercise") and self.body_ahead() and not self.declares()):
            cursor.go(cursor.line_end())
            return
        if section in ("inputs", "outputs") and cursor.keyword() and not self.body_ahead():
            self.careful()
        elif not self.tentative(only_declarations=section == "description"):
            if section in ("exercise", "title"):
                self.skipped = self.skipped or Span(cursor.token.start, cursor.rest()[-1].end)
            if section in ("inputs", "outputs") and cursor.keyword() in ("read", "write") and self.in_body:
                self.careful()
            elif not self.body_ahead() and section != "exercise" and self.looks_like_code():
                self.careful()
            else:
                cursor.go(cursor.line_end(index))

    def declares(self) -> bool:
        return (
            headings.routine_here(self.cursor)
            or declarations.looks_declared(self.cursor)
            and self.section == "exercise"
        )

    def looks_like_code(self) -> bool:
        cursor = self.cursor
        return (
            cursor.assigns()
            or bool(cursor.keyword())
            and any(token.kind in ("text", "bad", "(") or token.value in ("alors", "faire") for token in cursor.rest())
        )

    def tentative(self, only_declarations: bool = False) -> bool:
        """Reads a clause if it is a sound one, and says whether it was."""
        cursor = self.cursor
        index, before = cursor.index, (self.section, self.heading, self.in_body, self.switches, self.first_heading)

        def sound(cursor: Cursor) -> Clause | None:
            clause = self.clause()
            bare = _is_a_bare_word(clause) and cursor.tokens[index].value not in cursor.routine_names
            wanted = not only_declarations or clause.kind in ("declare", "heading", "program", "routine", "begin")
            return clause if wanted and not bare else None

        clause = cursor.attempt(sound) or self.respelt(index, only_slips=True)
        if not clause:
            self.section, self.heading, self.in_body, self.switches, self.first_heading = before
            return False
        self.keep(clause)
        return True

    def careful(self) -> None:
        """Reads a clause, and reports it if it is wrong."""
        cursor = self.cursor
        index, slips_before = cursor.index, len(cursor.slips)
        cursor.depth = 0
        try:
            clause = self.clause()
        except Mistake as mistake:
            found, reached = recovery.best_message(cursor, index, mistake.diagnostic), cursor.index
            del cursor.slips[slips_before:]
            if respelt := self.respelt(index):
                self.keep(respelt)
                return
            cursor.go(reached)
            self.give_up(index, found)
            return
        if _may_be_misspelt(clause, cursor.tokens[index]):
            reached = cursor.index
            if respelt := self.respelt(index):
                clause = respelt
            else:
                cursor.go(reached)
        self.keep(clause)

    def give_up(self, index: int, found: Diagnostic) -> None:
        cursor = self.cursor
        reached = cursor.index
        cursor.go(index)
        is_routine = headings.routine_here(cursor)
        declaring = (
            self.section in headings.DECLARING
            and not cursor.keyword()
            or bool(cursor.attempt(declarations.looks_declared))
        )
        cursor.go(reached)
        clause = recovery.skip_faulty(cursor, index)
        self.errors.append(found)
        if is_routine:
            self.damaged = True
            clause.kind, clause.statements = "routine", []
            named = next(
                (word for word in cursor.tokens[index : cursor.index] if word.value in cursor.routine_names), None
            )
            clause.node = tree.Routine(*clause.span, clause.span, tree.Name(*clause.span, ""), [], None, False, [], [])
            clause.node.name.text = f"{named.text} " if named else ""
        elif declaring:
            self.damaged = True
            clause.kind, clause.statements = "declare", []
        self.keep(clause)

    def respelt(self, index: int, only_slips: bool = False) -> Clause | None:
        """The clause at `index` read with its first word corrected, if that is all that was wrong with it."""
        cursor = self.cursor
        cursor.go(index)
        cursor.depth = 0
        token = cursor.token
        for meant, count, runs in recovery.respellings(cursor):
            if only_slips and not runs:
                continue
            span = Span(token.start, cursor.peek(count - 1).end)
            with cursor.respelt(meant, count):
                clause = cursor.attempt(lambda _: self.clause())
            if clause:
                problem = slips.MISSPELT_HEADING if runs else syntax.MISSPELT_KEYWORD
                found = problem.at(span, word=cursor.excerpt(*span), meant=meant, edit=Edit(*span, meant))
                (cursor.slips if runs else self.errors).append(found)
                return clause
        return None

    def keep(self, clause: Clause) -> None:
        kind = clause.kind
        if kind not in ("declare", "heading", "table", "program", "routine", "unreadable"):
            self.in_body = self.in_body or kind == "begin" or not self.body_ahead()
            if self.section not in ("inputs", "outputs") or kind == "begin":
                self.section = ""
        elif kind == "declare" and self.section in ("title", "exercise"):
            self.section = ""
        if kind in ("begin", "routine") and self.first_heading is None:
            self.first_heading = len(self.clauses)
        if kind in ("end", "end_routine", "end_program") and not self.switches:
            self.in_body = False
        self.switches = max(0, self.switches + (kind == "switch") - (kind == "end_switch"))
        if kind not in ("heading", "then", "announce"):
            self.clauses.append(clause)

    def clause(self) -> Clause:
        cursor = self.cursor
        clause = self.heading_clause() or self.declaration() or self.label() or statements.body_clause(cursor)
        if clause.kind == "then" and not self.errors:
            raise Mistake(
                syntax.OUT_OF_PLACE.at(clause.span, sign="Alors", after=cursor.excerpt(*cursor.peek(-2).span))
            )
        if cursor.at_clause_end() or cursor.at(":", ",", "{") or (cursor.at(".") and cursor.peek().first):
            return clause
        if clause.kind in _MAY_HAVE_A_BODY_BESIDE and (
            cursor.previous.kind in (":", "→", "{")
            or cursor.sees(STATEMENTS, "then", "do", "else_", "begin", "repeat", "default", ahead=-1)
            or clause.kind in ("heading", "table", "}")
            or cursor.keyword()
            or cursor.token.value in cursor.routine_names
        ):
            return clause
        if (
            clause.kind == "declare"
            or cursor.keyword()
            or clause.kind in ("end", "end_program")
            and cursor.tokens[cursor.line_end()].kind == "end"
            and not cursor.at("word")
        ):
            return clause
        raise mistakes.unexpected(cursor)

    def heading_clause(self) -> Clause | None:
        cursor = self.cursor
        token = cursor.token
        if self.section in headings.DECLARING and headings.is_column_titles(cursor):
            cursor.go(cursor.line_end())
            return Clause("heading", token, cursor.end)
        if token.kind != "word":
            return None
        kind, length = headings.heading_here(cursor)
        if kind not in ("prototypes", "routines") and headings.routine_here(cursor):
            return self.routine(token, cursor.accept(STATEMENTS, "function", "procedure"))
        if not kind or (self.switches and kind not in headings.FRAMING):
            return None
        cursor.advance(length)
        if kind in headings.FRAMING and self.first_heading is None:
            self.first_heading = len(self.clauses)
        if kind == "program":
            return self.program(token)
        self.heading = token
        if kind in ("prose", "exercise", "prototypes"):
            cursor.skip_line()
            self.skipped = self.skipped or (cursor.since(token) if kind == "exercise" else None)
        elif kind in headings.DECLARING and self.names_its_owner():
            cursor.skip_line()
        cursor.take(":")
        described = kind == "outputs" and self.body_ahead()
        self.section = "description" if described else "" if kind in ("steps", "routines") else kind
        self.in_body = self.in_body or kind == "steps"
        return Clause(
            "table" if kind.endswith("table") else "heading", token, cursor.end, complete=kind == "global_table"
        )

    def names_its_owner(self) -> bool:
        """`TDOL de la fonction f :`, `Variables (globales)`"""
        rest = self.cursor.rest(12)
        if self.cursor.token.first:
            return False
        return rest[0].kind == "(" or (
            rest[0].value in ("de", "du")
            and len(rest) > 1
            and rest[1].kind == "word"
            and not any(token.kind == "," for token in rest)
            and not self.cursor.sees(TYPES, ahead=len(rest) - 1)
        )

    def program(self, token: Token) -> Clause:
        cursor = self.cursor
        if headings.subprogram_here(cursor):
            return self.routine(token, "")
        last = next(
            (clause for clause in reversed(self.clauses[-200:]) if clause.kind in ("routine", "program", "begin")), None
        )
        names_routine = cursor.token.value in ("de", "d") and any(
            word.value in cursor.routine_names for word in cursor.rest(6)
        )
        if (
            last
            and last.kind == "routine"
            and not cursor.token.first
            and names_routine
            or (
                last
                and last.kind == "routine"
                and not self.in_body
                and self.clauses[-1].kind in ("routine", "declare")
                and cursor.peek(cursor.at(":")).first
            )
        ):
            last.complete, self.section, self.in_body = True, "", True
            cursor.skip_line()
            return Clause("heading", token, cursor.end)
        starts_body = (
            bool(cursor.take(":")) and cursor.token.first and self.section in (*headings.DECLARING, *_TEXT_SECTIONS)
        )
        start = cursor.token.start
        while not cursor.token.first and not (
            cursor.previous.kind == ";" or cursor.keyword() == "begin" and cursor.peek().first
        ):
            cursor.advance()
        title = compose(cursor.text[start : cursor.end]).strip(' ;:"«»') if cursor.end > start else ""
        self.section, self.in_body = "" if starts_body else "title", starts_body
        return Clause("program", token, cursor.end, tree.Name(start, cursor.end, title) if title else None)

    def routine(self, token: Token, kind: str) -> Clause:
        self.section, self.in_body, self.switches = "", False, 0
        routine = routines.heading(self.cursor, token.start, kind)
        return Clause("routine", token, routine.end, routine)

    def declaration(self) -> Clause | None:
        cursor = self.cursor
        if cursor.token.kind != "word":
            return None
        section = self.section if self.section in headings.DECLARING else ""
        on_heading = bool(section and self.heading and self.heading.line == cursor.token.line)
        defines = cursor.token.value in cursor.type_names and cursor.peek().kind == "=" and not cursor.peek(2).first
        if (
            cursor.sees(STATEMENTS, "record")
            and cursor.peek().kind == "word"
            and not (cursor.peek().first or cursor.sees(LINKS, "is_a", "gets", ahead=1))
        ):
            return declarations.definition(cursor)
        if (
            (defines and not self.in_body)
            or section == "types"
            and (
                on_heading
                or (cursor.peek().kind in ("=", ":") or cursor.peek().value == "est")
                and not self.ends_section(on_heading)
            )
        ):
            if on_heading or cursor.peek().kind != ":" or not cursor.sees(TYPES, *declarations.BASIC, ahead=2):
                return declarations.definition(cursor)
        if not (
            cursor.keyword() and cursor.peek().kind not in (":", ",") and not cursor.sees(LINKS, "is_a", ahead=1)
        ) and declarations.looks_declared(cursor):
            return declarations.variables(cursor, constant=section == "constants" and not self.ends_section(on_heading))
        if not section or section == "types" or self.ends_section(on_heading):
            return None
        if (
            cursor.peek().first
            and not on_heading
            and next(recovery.respellings(cursor), None)
            and len(cursor.token.value) > 3
        ):
            return None
        return declarations.variables(cursor, constant=section == "constants")

    def ends_section(self, on_heading: bool) -> bool:
        """Whether this line, which shows no type, is a statement rather than one more declaration."""
        cursor = self.cursor
        listed = cursor.peek().kind == "," or cursor.peek().kind == ":" and not cursor.peek(2).first
        if cursor.keyword() and not listed or cursor.token.value in cursor.routine_names and cursor.peek().kind == "(":
            return True
        if on_heading or self.body_ahead() or self.section.endswith("table") or not self.heading:
            return False
        if declarations.looks_declared(cursor) and not self.in_body:
            return False
        alone = not self.clauses or self.clauses[-1].start < self.heading.start
        under = cursor.token.indent > self.heading.indent
        if self.section == "constants":
            return not (under or alone or cursor.token.text.isupper() and not self.in_body)
        return self.in_body or cursor.assigns() or not (under or listed)

    def label(self) -> Clause | None:
        """A case with no `Cas` before it."""
        cursor = self.cursor
        token = cursor.token
        if not self.switches or cursor.keyword() or not any(later.kind in (":", "→") for later in cursor.rest(40)[1:]):
            return None
        if token.kind == "word" and cursor.tokens[cursor.after_target(cursor.index)].kind == "←":
            return None

        def read(cursor: Cursor) -> Clause | None:
            clause = statements.case_label(cursor, token)
            return clause if clause.complete else None

        return cursor.attempt(read)


def _is_a_bare_word(clause: Clause) -> bool:
    first = clause.statements[0] if clause.kind == "simple" and clause.statements else None
    return isinstance(first, tree.CallStatement) and first.call.end == first.call.name.end


def _may_be_misspelt(clause: Clause, token: Token) -> bool:
    """`FinSii` and `Ecrir("x")` read as calls, and `Fin sii` as the end of a program of that name."""
    if clause.kind == "end":
        return bool(clause.node)
    first = clause.statements[0] if clause.kind == "simple" and clause.statements else None
    if not isinstance(first, tree.CallStatement) or first.call.method or first.call.name.span != token.span:
        return False
    from marelle.language.builtins import lookup

    return not lookup(token.text)
