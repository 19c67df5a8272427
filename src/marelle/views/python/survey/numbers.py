"""Which reals are always integers, and whether an integer may outgrow what Python prints by default."""

from collections.abc import Iterator

from marelle.engine.compiler.facts import changed_places, known_value, root_variable
from marelle.language import tree
from marelle.language.builtins.arithmetic import factorial, power
from marelle.language.node import Node, children, walk
from marelle.language.symbols import Builtin, Function, Variable
from marelle.language.types import ANY, INTEGER, NUMBERS, REAL
from marelle.views.python.survey.routines import Routines, bindings, own_variables

_FEW = 100
"""So many turns, or such an exponent, cannot make thousands of digits."""
_LARGEST_START = 10**6
_ROUNDINGS = ("floor", "ceil", "round", "trunc", "ALGOBOX_ALEA_ENT")
_UNCHANGING = ("(arrondi)", "(sans_arrondi)", "(borne)", "abs")


class Numbers:
    def __init__(self, routines: Routines) -> None:
        self._routines = routines
        self._is_algobox = routines.program.algobox
        self._whole = {own for function in routines.trees for own in own_variables(function) if own.type is REAL}
        self._counts = set(self._whole)
        sources = [source for node in routines.all_nodes for source in _sources(node)]
        for kept, holds in ((self._whole, self.is_whole), (self._counts, self.is_count)):
            while lost := {own for own, value in sources if own in kept and not (value and holds(value))}:
                kept -= lost
        self.unrounded = {own for own, value in sources if value and not _is_rounded(value)}
        """AlgoBox's variables that may hold a number of more than 12 digits, such as a parameter."""
        self.may_be_huge = not self._is_algobox and any(map(self._swells, routines.trees))

    def is_whole(self, node: tree.Expression) -> bool:
        """Whether it is a Python `int`. In AlgoBox, it must also be too small to be rounded when it is stored."""
        while isinstance(node, tree.Binary) and node.type is not INTEGER:
            if not self._keeps_whole(node):
                return False
            node = node.left
        match node:
            case tree.Literal():
                return type(node.value) is int and not (self._is_algobox and node.value > 10**9)
            case tree.Name():
                return node.type is INTEGER or node.symbol in self._whole
            case tree.Unary():
                return self.is_whole(node.operand)
            case tree.Call(callee=Builtin(names=(name, *_))) if self._is_algobox and node.type is REAL:
                return name in _ROUNDINGS or (name in _UNCHANGING and self.is_whole(node.arguments[0]))
        return node.type is INTEGER

    def is_count(self, node: tree.Expression) -> bool:
        """Whether it is a length, a die or a counter: an `int` that AlgoBox shows with all its digits."""
        while isinstance(node, tree.Binary) and node.operator in ("+", "-") and known_value(node.right) == 1:
            node = node.left
        match node:
            case tree.Name():
                return node.symbol in self._counts
            case tree.Call(callee=Builtin(names=(name, *_))) if name in _UNCHANGING:
                return self.is_count(node.arguments[0])
            case tree.Call(callee=Builtin(names=("ALGOBOX_ALEA_ENT", *_))):
                return all(map(self.is_count, node.arguments))
            case tree.Call(callee=Builtin(names=(".length", *_))):
                return True
        return type(known := known_value(node)) is int and abs(known) <= _LARGEST_START

    def _keeps_whole(self, node: tree.Binary) -> bool:
        known = known_value(node.right)
        if self._is_algobox:
            return node.operator in ("+", "-") and type(known) is int and abs(known) <= _FEW
        if node.operator == "^":
            return type(known) is int and known >= 0
        return node.operator in ("+", "-", "*", "div", "mod") and self.is_whole(node.right)

    def _swells(self, function: Function) -> bool:
        nodes = self._routines.nodes[function]
        if any(map(_is_huge, nodes)):
            return True
        if function in self._routines.recursive and self._feeds_itself(nodes, set(function.parameters), False):
            return True
        small: dict[Variable | None, bool] = {}
        for loop in nodes:
            if isinstance(loop, tree.Loop):
                is_short = isinstance(loop, tree.For) and all(_is_small(end, small) for end in (loop.first, loop.last))
                if isinstance(loop, tree.For):
                    small[loop.counter.symbol] = is_short
                inside = list(walk(*loop.body))
                stores = [node for node in inside if isinstance(node, tree.Assignment)]
                carried = {root_variable(store.target) for store in stores if not _is_reduced(store)}
                watched = _watched(loop, inside)
                steering: list[Node] = [store for store in stores if root_variable(store.target) in watched]
                is_short = is_short or self._feeds_itself(steering, carried, False)
                if self._feeds_itself(list(stores), carried, is_short):
                    return True
        return False

    def _feeds_itself(self, nodes: list[Node], carried: set[Variable | None] | set[Variable], is_short: bool) -> bool:
        """Whether a stored value multiplies, or adds to itself, what an earlier turn or call has computed."""

        def is_carried(operand: tree.Expression) -> bool:
            if isinstance(operand, tree.Call):
                return operand.callee in self._routines.recursive
            if isinstance(operand, tree.Binary):
                return operand.operator in ("+", "-", "*") and (is_carried(operand.right) or is_carried(operand.left))
            return root_variable(operand) in carried

        for part in _unreduced([node for node in nodes if isinstance(node, tree.Statement)]):
            if part.operator in ("+", "*") and part.type in (*NUMBERS, ANY):
                is_product = part.operator == "*"
                if is_product and not is_short and (is_carried(part.right) or is_carried(part.left)):
                    return True
                if (is_product or not is_short) and is_carried(part.right) and is_carried(part.left):
                    return True
        return False


def _sources(node: Node) -> Iterator[tuple[Variable | None, tree.Expression | None]]:
    """Each variable that this gives a value to, with that value if it is written there."""
    if isinstance(node, tree.Assignment):
        yield root_variable(node.target), node.value
    elif isinstance(node, tree.For):
        yield from ((node.counter.symbol, bound) for bound in (node.first, node.step) if bound)
    else:
        yield from ((root_variable(place), None) for place in changed_places(node))
        yield from ((parameter, argument) for argument, parameter in bindings(node))


def _watched(loop: tree.Loop, inside: list[Node]) -> set[Variable | None]:
    """The variables that its only way out compares. If one of them grows fast, the loop has few turns."""
    tests = [node.condition for node in (loop, *inside) if isinstance(node, tree.Exit)]
    tests += [loop.condition] if isinstance(loop, tree.While | tree.Repeat) else []
    match tests:
        case [tree.Comparison(operands=operands)]:
            return {operand.symbol for operand in operands if isinstance(operand, tree.Name)}
    return set()


def _is_fraction(node: tree.Expression) -> bool:
    """Whether it is a `float`, and so is whatever is computed with it."""
    while isinstance(node, tree.Binary) and node.operator in ("+", "-", "*"):
        if _is_fraction(node.right):
            return True
        node = node.left
    return type(known_value(node)) is float or (isinstance(node, tree.Binary) and node.operator == "/")


def _is_rounded(value: tree.Expression) -> bool:
    return isinstance(value, tree.Literal) or (isinstance(value, tree.Call) and value.name.text == "(arrondi)")


def _unreduced(statements: list[tree.Statement]) -> Iterator[tree.Binary]:
    """The operations whose result is stored or given, with no remainder or division to keep it small."""
    pending: list[Node] = [node for node in statements if isinstance(node, tree.Assignment | tree.Return)]
    pending += [node.call for node in statements if isinstance(node, tree.CallStatement)]
    while pending:
        node = pending.pop()
        if isinstance(node, tree.Binary):
            if node.operator in ("mod", "/") or _is_fraction(node.right) or type(known_value(node.left)) is float:
                continue
            yield node
        pending += [] if isinstance(node, tree.Index) else children(node)


def _is_reduced(store: tree.Assignment) -> bool:
    """A remainder, a quotient, a constant, or a counter that goes up or down."""
    value = store.value
    if isinstance(value, tree.Binary):
        is_step = value.operator in ("+", "-") and isinstance(value.right, tree.Literal)
        return value.operator in ("mod", "div", "/") or (is_step and isinstance(value.left, tree.Name))
    return isinstance(value, tree.Literal)


def _is_small(bound: tree.Expression, counters: dict[Variable | None, bool]) -> bool:
    known = known_value(bound)
    return (
        abs(known) <= _FEW if known is not None else isinstance(bound, tree.Name) and counters.get(bound.symbol, False)
    )


def _is_huge(node: Node) -> bool:
    match node:
        case tree.Literal(value=int() as value):
            return value.bit_length() > _FEW
        case tree.Binary(operator="^"):
            size = node.right
        case tree.Call(callee=Builtin(run=run)) if run in (power, factorial):
            size = node.arguments[-1]
        case _:
            return False
    known = known_value(size)
    return known is None or known > _FEW
