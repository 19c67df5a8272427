"""Counts the steps of a pupil's Python: each turn of a loop and each call."""

import ast
from typing import NoReturn

from marelle.classroom.jobs import STEPS

STEP = "__marelle_step__"


class Stop(BaseException):
    """Ends a run. A bare `except` can catch it, but then the next step raises it again."""


class Meter:
    def __init__(self, steps: int) -> None:
        self._allowed = steps
        self.reset()

    def reset(self) -> None:
        self._left = self._allowed
        self.stopped = ""
        """The first reason that the run had to stop."""

    def step(self) -> None:
        self._left -= 1
        if self._left < 0:
            self.stop(STEPS)

    def stop(self, reason: str) -> NoReturn:
        self._left = 0
        self.stopped = self.stopped or reason
        raise Stop


def counting(tree: ast.Module) -> ast.Module:
    """Adds a call to `STEP` wherever the code can repeat."""
    for node in list(ast.walk(tree)):
        if isinstance(node, ast.For | ast.AsyncFor | ast.While):
            node.body.insert(0, ast.copy_location(ast.Expr(_step(node)), node))
        elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            after_docstring = int(ast.get_docstring(node) is not None)
            node.body.insert(after_docstring, ast.copy_location(ast.Expr(_step(node)), node))
        elif isinstance(node, ast.Lambda):
            node.body = ast.BoolOp(ast.Or(), [_step(node), node.body])
        elif isinstance(node, ast.comprehension):
            node.ifs.insert(0, ast.UnaryOp(ast.Not(), _step(node.iter)))
    return ast.fix_missing_locations(tree)


def _step(place: ast.AST) -> ast.expr:
    return ast.copy_location(ast.Call(ast.Name(STEP, ast.Load()), [], []), place)
