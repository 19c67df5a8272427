"""Expressions: literals, conversions and calls, and the way to the other kinds."""

import ast
from abc import ABC
from collections.abc import Callable
from functools import partial

from marelle.engine import arrays, values
from marelle.engine.compiler import py
from marelle.engine.compiler.facts import acts, is_indirect, known_value, lowest
from marelle.engine.compiler.operations import Operations
from marelle.engine.compiler.py import Code
from marelle.engine.compiler.scope import DEPTH
from marelle.engine.references import Converted
from marelle.language import tree
from marelle.language.builtins import ARRAY_LENGTH, texts
from marelle.language.builtins.table import ELEMENT, LIST
from marelle.language.symbols import Builtin, Function, Variable
from marelle.language.types import (
    ANY,
    CHARACTER,
    INTEGER,
    NUMBERS,
    REAL,
    TEXT,
    TEXTS,
    ArrayType,
    EnumerationType,
    RecordType,
    Type,
)

DEEPER = py.name("deeper")
"""`deeper[depth]` is `depth + 1` up to the limit, and fails past it: one operation counts and checks."""
_USUAL_CHARACTERS = tuple(map(chr, range(256)))


def with_effects(code: Code) -> Code:
    """Marks code that must not be run again to describe a fault."""
    code.has_effects = True  # type: ignore[attr-defined]
    return code


class Expressions(Operations, ABC):
    def value(self, node: tree.Expression) -> Code:
        if isinstance(node, tree.Name | tree.Index | tree.Field):
            return self.observed(node, self._place(node))
        code = self.unit.code_of[node] = self._compute(node)
        return self.observed(node, code) if isinstance(node, tree.Call | tree.Comparison | tree.Membership) else code

    def _place(self, node: tree.Name | tree.Index | tree.Field) -> Code:
        code = self.read(node)
        if isinstance(node, tree.Name) and node.symbol and node.symbol.value is not None:
            return py.constant(node.symbol.value)
        is_character = isinstance(node, tree.Index) and node.base.type in TEXTS
        is_counter = isinstance(node, tree.Name) and node.symbol in self.steady
        return code if is_character or is_counter or isinstance(code, ast.Name) else self.present(node, code)

    def _compute(self, node: tree.Expression) -> Code:
        match node:
            case tree.Literal():
                return py.constant(node.value)
            case tree.Binary():
                return self.binary(node)
            case tree.Comparison():
                return self.comparison(node)
            case tree.Call():
                code = self._builtin(node, node.callee) if isinstance(node.callee, Builtin) else self._routine(node)
                return self.at(node, with_effects(code) if acts(node) else code)
            case tree.Unary(operator="non"):
                return py.negation(self.value(node.operand))
            case tree.Unary():
                operand = self.value(node.operand)
                return ast.UnaryOp(ast.USub(), operand) if node.operator == "-" else operand
            case tree.Conversion():
                return self.at(node, self._convert(node))
            case tree.Membership():
                return self.membership(node)
        assert isinstance(node, tree.Aggregate), node
        return self.at(node, self._aggregate(node))

    def within_limits(self, node: tree.Expression) -> Code:
        code = self.value(node)
        return self.bounded(node, code) if self.may_swell(node) else code

    def own(self, node: tree.Expression) -> Code:
        """Its value, to be kept: assigning copies."""
        code = self.within_limits(node)
        is_fresh = isinstance(node, tree.Aggregate) or isinstance(getattr(node, "callee", None), Function)
        return code if is_fresh else self.copied(code, node.type)

    def shown(self, node: tree.Expression) -> Code:
        """Its text, as `Écrire` prints it."""
        code = self.value(node)
        if node.type in TEXTS:
            return code
        if node.type is INTEGER:
            return self.at(node, self.call(values.show_integer, code))
        return self.at(node, self.call(values.show, code, self.unit.use(node.type)))

    def _convert(self, node: tree.Conversion) -> Code:
        operand, source, kind = node.operand, node.operand.type, node.type
        if kind is TEXT:
            return self.shown(operand)
        if kind is INTEGER and isinstance(operand, tree.Binary) and operand.operator == "/":  # noqa: SIM102
            if operand.left.type is operand.right.type is INTEGER:
                terms = self.within_limits(operand.left), self.value(operand.right)
                return self.at(operand, self.call(self.machine.cut_quotient, *terms, self.unit.use(node)))
        code = self.within_limits(operand)
        if kind is INTEGER and source is REAL:
            return self.call(self.machine.cut, code, self.unit.use(node))
        if source is CHARACTER and kind in NUMBERS:
            return self.call(ord, code)
        if source is INTEGER and kind is CHARACTER:
            return self._character(operand, code, values.character)
        if isinstance(source, EnumerationType):
            return code
        return self.call(self.machine.convert, self.unit.use(kind), self.unit.use(node), code)

    def _character(self, node: tree.Expression, number: Code, checked: Callable[[int], str]) -> Code:
        """The usual characters are looked up, which is faster than any call."""
        first, again = self.twice(number)
        tests = [py.comparison(first, "<", py.constant(len(_USUAL_CHARACTERS)))]
        if (least := lowest(node, self.counters)) is None or least < 0:
            tests.append(py.comparison(again, "≥", py.constant(0)))
        return py.choice(py.all_of(tests), py.item(self.unit.use(_USUAL_CHARACTERS), again), self.call(checked, again))

    def _aggregate(self, node: tree.Aggregate) -> Code:
        kind, items = node.type, [self.own(item) for item in node.items]
        if isinstance(kind, RecordType):
            blanks = [self.blank(member) for member in list(kind.members.values())[len(items) :]]
            return ast.Dict([py.constant(name) for name in kind.members], [*items, *blanks])
        if not isinstance(kind, ArrayType):
            return py.listing(items)
        if kind.sizing != "either" and known_value(kind.high) in (None, kind.low + len(items) - 1):
            return py.listing([py.constant(None)] * arrays.padding(kind) + items)
        return self.call(arrays.fill, self.unit.use(kind), py.listing(items), self.sizes(kind, only_known=True))

    def blank(self, kind: Type) -> Code:
        return self.call(arrays.create, self.unit.use(kind), self.sizes(kind))

    def _routine(self, node: tree.Call) -> Code:
        callee = node.callee
        assert isinstance(callee, Function)
        arguments = self.context(node)
        for argument, parameter in zip(node.arguments, callee.parameters, strict=True):
            arguments += self._pass(argument, parameter)
        depth = py.constant(0) if self.routine is self.unit.program.main else py.item(DEEPER, DEPTH)
        code = py.call(py.name(self.unit.function_name(callee)), *arguments, depth)
        return ast.Yield(code) if self.unit.pausing and callee in self.unit.facts.lasting else code

    def _pass(self, argument: tree.Expression, parameter: Variable) -> list[Code]:
        if not is_indirect(parameter):
            if not parameter.by_reference:
                return [self.within_limits(argument)]
            is_constant = isinstance(argument, tree.Name) and argument.symbol and argument.symbol.role == "constant"
            return [self.own(argument) if is_constant and parameter.changed else self.changeable(argument)]
        slot, _ = self.pinned(argument)
        if argument.type is parameter.type or not {argument.type, parameter.type} & {*NUMBERS, *TEXTS}:
            return list(slot)
        ways = [
            self.unit.use(partial(self.machine.convert, kind, argument)) for kind in (parameter.type, argument.type)
        ]
        return [self.call(Converted, *slot, *ways), py.constant(0)]

    def _builtin(self, node: tree.Call, callee: Builtin) -> Code:
        if callee.run is len or callee is ARRAY_LENGTH:
            return self._length(node.arguments[0])
        kinds = [*callee.takes, *callee.takes[-1:] * len(node.arguments)]
        arguments = [self._lend(argument, kind) for argument, kind in zip(node.arguments, kinds, strict=False)]
        if callee.takes[:1] == (LIST,) and not self.unit.program.algobox:  # AlgoBox only reads its lists.
            return self.alter(callee.run, *arguments)
        if callee.run is texts.character:
            return self._character(node.arguments[0], arguments[0], callee.run)
        if callee.run is texts.code and node.arguments[0].type is CHARACTER:
            return self.call(ord, *arguments)
        if callee.reads:
            arguments.insert(0, py.any_of([self.entry(TEXT, py.constant(node.name.text)), py.constant("")]))
        code = self.call(callee.run, *[self.unit.use(self.machine)] * callee.needs_host, *arguments)
        if isinstance(node.type, ArrayType) and callee.gives is not ELEMENT:
            return self.call(values.adopt, code, self.unit.use(node.type))
        return code

    def _lend(self, argument: tree.Expression, kind: Type) -> Code:
        if kind is LIST:
            return self.changeable(argument)
        return self.own(argument) if kind is ELEMENT else self.within_limits(argument)

    def _length(self, node: tree.Expression) -> Code:
        kind, code = node.type, self.value(node)
        if kind is ANY:
            return self.call(values.size, code)
        if isinstance(kind, ArrayType) and kind.sizing in ("either", "growing") and not self.unit.program.algobox:
            return self.call(arrays.length, code, self.unit.use(kind))
        return py.plus(self.call(len, code), -arrays.padding(kind) if isinstance(kind, ArrayType) else 0)

    def entry(self, kind: Type | Code, name: Code) -> Code:
        """Reads a value. A run that can pause asks its driver, which may have to wait for the line."""
        arguments = self.unit.use(kind) if isinstance(kind, Type) else kind, name
        return (
            ast.Yield(py.group(*arguments)) if self.unit.pausing else self.call(self.machine.keyboard.read, *arguments)
        )
