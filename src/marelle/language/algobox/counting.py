"""Turns JavaScript's loops back into plain `Pour` loops wherever nothing could tell them apart.

Traces, flowcharts and exported Python then show the loop that the pupil wrote, and it runs faster.
"""

from collections import Counter

from marelle.language.node import Node, children, walk
from marelle.language.symbols import Builtin, Variable
from marelle.language.tree import Assignment, Call, Comparison, For, ForWhile, Index, Name, Read, Routine


def simplify_loops(routines: list[Routine]) -> None:
    bodies = [routine.body for routine in routines]
    exposed: set[Variable | None] = set()
    for body in bodies:
        for statement in body:
            _find_exposed(statement, Counter(), exposed)
    for node in walk(*routines):
        for block in (getattr(node, field, None) for field in ("body", "otherwise")):
            for rank, statement in enumerate(block or []):
                if isinstance(statement, ForWhile) and block is not None:
                    block[rank] = _simplified(statement, exposed)


def _parts(loop: ForWhile) -> tuple[Name, Assignment, Comparison]:
    setup, condition = loop.setup[0], loop.condition
    assert isinstance(setup, Assignment) and isinstance(setup.target, Name) and isinstance(condition, Comparison)
    return setup.target, setup, condition


def _find_exposed(node: Node, counting: Counter[Variable | None], exposed: set[Variable | None]) -> None:
    """Gathers the variables used outside of the loops that they count, where their last value would show."""
    if isinstance(node, ForWhile):
        counter, setup, condition = _parts(node)
        for bound in (setup.value, condition.operands[1]):
            _find_exposed(bound, counting, exposed)
        counting[counter.symbol] += 1
        for statement in node.body:
            _find_exposed(statement, counting, exposed)
        counting[counter.symbol] -= 1
    elif isinstance(node, Name) and not counting[node.symbol]:
        exposed.add(node.symbol)
    else:
        for child in children(node):
            _find_exposed(child, counting, exposed)


def _simplified(loop: ForWhile, exposed: set[Variable | None]) -> ForWhile | For:
    counter, setup, condition = _parts(loop)
    last = condition.operands[1]
    watched = [counter.symbol, *(node.symbol for node in walk(last) if isinstance(node, Name) and node.symbol)]
    shared = any(variable and (variable.shared or variable.by_reference) for variable in watched)
    if counter.symbol in exposed or any(map(_may_vary, walk(last))):
        return loop
    for node in walk(*loop.body):
        targets = node.targets if isinstance(node, Read) else [node.target] if isinstance(node, Assignment) else []
        names = [target.base if isinstance(target, Index) else target for target in targets]
        if any(isinstance(name, Name) and name.symbol in watched for name in names):
            return loop
        if shared and isinstance(node, Call) and not isinstance(node.callee, Builtin):
            return loop
    return For(loop.start, loop.end, loop.head, loop.body, counter, setup.value, last)


def _may_vary(node: Node) -> bool:
    """Chance, a function of the program, and a list, which a function may change under another name."""
    if isinstance(node, Call):
        return not isinstance(node.callee, Builtin) or node.callee.needs_host
    return isinstance(node, Name) and node.type.name == "liste"
