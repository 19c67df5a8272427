"""Turns the branches of a `Selon` into a statement."""

from marelle.language import tree
from marelle.language.diagnostics import blocks
from marelle.language.diagnostics.model import Diagnostic
from marelle.language.parser.assignments import duplicate
from marelle.language.parser.clauses import Clause
from marelle.language.source import Source
from marelle.language.tree import Block, Case, Expression


def build(branches: list[tuple[Clause, Block]], end: int, source: Source, diagnostics: list[Diagnostic]) -> Block:
    (head, before), *labelled = branches
    if before and not isinstance(before[0], tree.Skipped):
        diagnostics.append(blocks.BEFORE_THE_FIRST_CASE.at(before[0].span))
    cases: list[Case] = []
    otherwise = None
    stacked: list[Expression] = []
    for index, (label, body) in enumerate(labelled):
        if label.kind != "case":
            otherwise = _without_break(body, source)
        elif not body and index + 1 < len(labelled) and labelled[index + 1][0].kind == "case":
            stacked += label.node
        else:
            cases.append(Case(*label.span, stacked + label.node, _without_break(body, source)))
            stacked = []
    subject: Expression | None = head.node
    if subject and not any(_is_a_condition(choice) for case in cases for choice in case.choices):
        return [*before, tree.Switch(head.start, end, head.span, subject, cases, otherwise)]
    tests = [tree.Branch(*case.span, _condition(subject, case), case.body) for case in cases]
    return [*before, tree.If(head.start, end, tests, otherwise)] if tests else [*before, *(otherwise or [])]


def _without_break(body: Block, source: Source) -> Block:
    """C's `break` ends a case, and leaves no loop."""
    last = body[-1] if body else None
    words = ("break", "sortir", "interrompre")
    return body[:-1] if isinstance(last, tree.Exit) and source.excerpt(last.span).lower() in words else body


def _is_a_condition(choice: Expression) -> bool:
    operator = choice.operator if isinstance(choice, tree.Binary | tree.Unary) else ""
    return isinstance(choice, tree.Comparison | tree.Membership) or operator in ("et", "ou", "non")


def _condition(subject: Expression | None, case: Case) -> Expression:
    tests = [
        choice
        if not subject or _is_a_condition(choice)
        else tree.Membership(*choice.span, duplicate(subject), [choice])
        for choice in case.choices
    ]
    whole = tests[0]
    for test in tests[1:]:
        whole = tree.Binary(whole.start, test.end, "ou", whole, test)
    return whole
