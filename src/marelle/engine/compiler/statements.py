"""Statements other than loops."""

import ast
from abc import ABC, abstractmethod
from collections.abc import Iterable

from marelle.engine import arrays, values
from marelle.engine.compiler import py
from marelle.engine.compiler.facts import has_effects, may_sleep, root_variable
from marelle.engine.compiler.operations import operands_of
from marelle.engine.compiler.places import dimensions
from marelle.engine.compiler.py import Body, Code
from marelle.engine.compiler.scope import Slot
from marelle.engine.compiler.transfers import Transfers
from marelle.engine.machine import finish
from marelle.language import tree
from marelle.language.node import Node, walk
from marelle.language.symbols import Builtin, Variable
from marelle.language.types import INTEGER, ArrayType, Type


class Statements(Transfers, ABC):
    moves_results = True
    """A local array is given to the caller as it is, with no copy."""

    @abstractmethod
    def loop(self, node: tree.Loop) -> Body: ...

    @abstractmethod
    def next_turn(self) -> Body: ...

    def block(self, statements: Iterable[tree.Statement]) -> Body:
        body: Body = []
        for statement in statements:
            self.begin()
            body += [self.at(statement, code) for code in self._statement(statement)]
        return body

    def _statement(self, node: tree.Statement) -> Body:
        match node:
            case tree.Assignment():
                return self._assign(node) + self.made("assign", node)
            case tree.Write():
                return self.write(node) + self.made("write", node)
            case tree.Read():
                return self.read_into(node) + self.made("read", node)
            case tree.If():
                branches = [(self.test(branch.condition, branch), self.block(branch.body)) for branch in node.branches]
                return py.chain(branches, self.block(node.otherwise or ()))
            case tree.Loop():
                return self.loop(node)
            case tree.CallStatement():
                return self._call(node)
            case tree.Return():
                return self.leave(node, node.value)
            case tree.Creation():
                return self._create(node.target)
            case tree.Switch():
                return self._switch(node)
            case tree.Swap():
                return self.swap(node.first, node.second) + self.made("swap", node)
            case tree.Resize():
                return self._resize(node) + self.made("resize", node)
            case tree.Exit(condition=tree.Expression() as condition):
                return [py.when(self.test(condition, node, "exit"), [ast.Break()])]
            case tree.Exit():
                return [*self.made("exit", node), ast.Break()]
            case tree.Continue():
                return self.made("continue", node) + self.next_turn()
        assert isinstance(node, tree.Stop), node
        return self.made("stop", node) + py.do(self.call(finish))

    def made(self, kind: str, node: Node, value: Code | None = None, case: int | None = None) -> Body:
        return py.do(*self.step(kind, node, value, case))

    def test(self, condition: tree.Expression, node: Node, kind: str = "test") -> Code:
        self.begin()
        code, truth = self.value(condition), self.temporary()
        probes = self.step(kind, node, truth)
        return self.at(condition, py.after([py.keep(truth, code), *probes], truth) if probes else code)

    def _assign(self, node: tree.Assignment) -> Body:
        target, value = node.target, node.value
        if self._is_a_running_total(node):
            return self.store(target, self.value(value))
        if not (isinstance(target, tree.Name) and target.symbol and isinstance(value, tree.Binary)):
            return self.store(target, self.own(value))
        if value.operator == "&":
            first, *pieces = operands_of(value)
            if (
                isinstance(first, tree.Name)
                and first.symbol is target.symbol
                and self._can_extend(target.symbol, pieces)
            ):
                return self.append(first, target.symbol, pieces)
        uses = sum(isinstance(part, tree.Name) and part.symbol is target.symbol for part in walk(value))
        self.checks_products = uses > 1 and self.may_swell(value)
        code = self.own(value)
        self.checks_products = False
        runs_once = self.routine is self.unit.program.main and not self.loops
        if (uses > 1 or runs_once) and self.is_unchecked_sum(value):
            code = self.bounded(value, code)
        return self.store(target, code)

    def _is_a_running_total(self, node: tree.Assignment) -> bool:
        """`s ← s + a * b` cannot run away if `s` is never multiplied in its turn, so its size needs no check."""
        is_sum = isinstance(node.value, tree.Binary) and node.value.operator in "+-" and node.value.type is INTEGER
        return is_sum and bool(self.loops) and root_variable(node.target) not in self.unit.facts.factors

    def _can_extend(self, text: Variable, pieces: list[tree.Expression]) -> bool:
        """Whether the text is a variable of its own, and stays as it is while the pieces are computed."""
        is_reachable = text.shared or text in self.unit.facts.boxed
        return not text.by_reference and not (is_reachable and has_effects(*pieces))

    def append(self, text: tree.Name, variable: Variable, pieces: list[tree.Expression]) -> Body:
        """Python extends a text in place only if it is in a local variable, and nothing else holds it."""
        current, place = self.value(text), self.reader(variable)
        if isinstance(place, ast.Name) and not variable.shared:
            body = [py.assign(place, py.operation(current, "+", self.joined(pieces)))]
        else:
            local, added = self.temporary(), self.temporary()
            body = [py.assign(local, current), py.assign(added, self.joined(pieces)), py.assign(place, py.constant(""))]
            body += [py.assign(local, py.operation(local, "+", added)), py.assign(place, local)]
        return [*body, py.when(self.is_too_long(place), py.do(self.call(values.too_long)))]

    def _create(self, target: tree.Name) -> Body:
        assert target.symbol
        kind = target.symbol.type
        if any(array.sizing == "either" for array in dimensions(kind)):
            blank = self.call(self.machine.create_watched, self.unit.use(target.symbol), self.sizes(kind))
        else:
            blank = self.blank(kind)
        return self.create(target, blank)

    def create(self, target: tree.Name, blank: Code) -> Body:
        return self.bind(target, blank)

    def _resize(self, node: tree.Resize) -> Body:
        kind = node.target.type
        element: Type = kind
        for _ in node.sizes:
            assert isinstance(element, ArrayType)
            element = element.element
        array, highs = self.changeable(node.target), py.listing([self.value(size) for size in node.sizes])
        return py.do(self.alter(arrays.resize, array, self.unit.use(kind), highs, self.sizes(element)))

    def swap(self, first: tree.Expression, second: tree.Expression) -> Body:
        body: Body = []
        held: list[tuple[tree.Expression, Slot | None, ast.Name]] = []
        for place in (first, second):
            value, slot = self.temporary(), None
            if isinstance(place, tree.Name) or arrays.is_composite(place.type):
                body.append(py.assign(value, self.own(place)))
            else:
                found, slot = self.pinned(place)
                body.append(py.assign(value, self.observed(place, self.present(place, py.item(*found)))))
            held.append((place, slot, value))
        for (place, slot, _), (_, _, value) in zip(held, held[::-1], strict=True):
            body += self.put(slot, value, place) if slot else self.store(place, value)
        return body

    def _switch(self, node: tree.Switch) -> Body:
        subject = self.temporary()
        start = py.assign(subject, self.value(node.subject))
        probes = [self.made("switch", node, subject, case) for case in (*range(len(node.cases)), None)]
        tests = [self.at(case, self.is_among(subject, node.subject, case.choices)) for case in node.cases]
        blocks = [*(case.body for case in node.cases), node.otherwise or []]
        bodies = [
            [*(self.at(node, code) for code in probe), *self.block(block)]
            for probe, block in zip(probes, blocks, strict=True)
        ]
        return [start, *py.chain(list(zip(tests, bodies, strict=False)), bodies[-1])]

    def _call(self, node: tree.CallStatement) -> Body:
        body, callee = py.do(self.value(node.call)), node.call.callee
        if self.unit.pausing and may_sleep(callee):
            body.append(py.when(py.attribute(self.unit.use(self.machine), "delay"), py.do(ast.Yield(None))))
        return body + self.made("builtin", node) if isinstance(callee, Builtin) else body

    def leave(self, node: Node, result: tree.Expression | None) -> Body:
        """Returns from the routine."""
        if self.routine is self.unit.program.main:
            return self.made("stop", node) + py.do(self.call(finish))
        if result is None:
            return [*self.made("return", node), ast.Return(None)]
        variable = result.symbol if isinstance(result, tree.Name) else None
        is_dropped = variable is not None and variable.role in ("variable", "result") and not variable.shared
        code, value = self.value(result) if is_dropped and self.moves_results else self.own(result), self.temporary()
        probes = self.made("return", node, value)
        return [py.assign(value, code), *probes, ast.Return(value)] if probes else [ast.Return(code)]
