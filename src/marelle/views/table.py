"""The trace table: a row per step, with each variable when it changes, each condition's value and the output."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from marelle.engine.record import Record, Step
from marelle.language import tree
from marelle.language.symbols import Variable
from marelle.views.excerpt import STEPS, Gap, excerpt, gap_as_json, steps_left_out
from marelle.views.formats import Sheet, sheet_as_text
from marelle.views.showing import changes_in, in_trace, place, show, show_change, titles
from marelle.views.values import changed_variables
from marelle.views.wording import Quoter, nesting, printable, shortened, without_brackets

_ROOM_TO_WRITE = 6
_LONGEST_INSTRUCTION = 120
_LONGEST_OUTPUT = 200


class Row(NamedTuple):
    """A step in words. `cells` has a text for each of the table's variables, empty where it did not change."""

    step: Step
    instruction: str
    cells: list[str]
    condition: str
    result: str
    output: str


class Table:
    """`variables` narrows the table: it then drops the rows that only change other variables."""

    def __init__(
        self, record: Record, variables: Sequence[Variable] | None = None, blanks: bool = False, whole: bool = False
    ) -> None:
        self.record, self._blanks, self._limit = record, blanks, None if whole else STEPS
        self._narrowed = variables is not None
        self.variables = changed_variables(record) if variables is None else list(variables)
        names = titles(record.analysis.program)
        self.titles = [names[variable] for variable in self.variables]
        self.has_results = any(routine.is_function for routine in record.analysis.program.routines)
        self._quote = Quoter(record.analysis)
        self._column = {variable: rank for rank, variable in enumerate(self.variables)}

    def rows(self, start: int = 0, stop: int | None = None) -> Iterator[Row]:
        """Those of the steps from `start` to just before `stop`."""
        for step in self.record.steps(start, stop):
            row = self._row(step)
            only_changes = step.kind in ("assign", "swap", "resize", "read")
            if any(row.cells) or not (self._narrowed and only_changes):
                yield row

    def _row(self, step: Step) -> Row:
        cells = [""] * len(self.variables)
        for variable, path, value in changes_in(step):
            if (rank := self._column.get(variable)) is not None:
                cells[rank] += ", " * bool(cells[rank]) + show_change(variable, path, value)
        result = show(step.value) if step.kind == "return" and step.value is not None else ""
        output = shortened(step.output.removesuffix("\n") or step.output, _LONGEST_OUTPUT).replace("\n", "↵")
        instruction = shortened(self._instruction(step), _LONGEST_INSTRUCTION)
        return Row(step, instruction, cells, self._condition(step), result, printable(output))

    def _instruction(self, step: Step) -> str:
        match step.kind, step.node:
            case "call", _:
                return f"appel de {self._quote(step.span)}"
            case "return", node if not isinstance(node, tree.Return):
                return f"fin de {step.function.name}"
            case "loop-end", _:
                return "fin de la boucle"
            case "test", tree.Repeat(until=until):
                return f"{'Jusqu’à' if until else 'Tant que'} {without_brackets(self._quote(step.span))}"
            case "write" | "read", node:
                return self._quote.statement(node)
        return self._quote(step.span)

    def _condition(self, step: Step) -> str:
        if not isinstance(step.node, tree.Switch):
            return "" if step.truth is None else show(step.truth)
        if step.case is None:
            return "aucun cas" if step.node.otherwise is None else "autrement"
        return "cas " + ", ".join(self._quote(choice.span) for choice in step.node.cases[step.case].choices)

    def _shown(self) -> Iterator[Row | Gap]:
        return excerpt(len(self.record), self._limit, self.rows)

    def text(self) -> Iterator[str]:
        return sheet_as_text(self.sheet(), _ROOM_TO_WRITE if self._blanks else 0)

    def sheet(self, start: int = 0, stop: int | None = None) -> Sheet:
        """With a `stop`, only the steps from `start` to just before it."""
        answers = [*self.titles, "Condition", *["Renvoie"] * self.has_results, "Sortie"]

        def rows() -> Iterator[list[str] | str]:
            return map(self._texts, self._shown() if stop is None else self.rows(start, stop))

        return Sheet(["Étape", "Ligne", "Instruction", *answers], rows, 2)

    def _texts(self, row: Row | Gap) -> list[str] | str:
        if isinstance(row, Gap):
            return steps_left_out(row)
        answers = [*row.cells, row.condition, *[row.result] * self.has_results, row.output]
        start = [str(row.step.number + 1), str(row.step.line), nesting(row.step.depth) + row.instruction]
        return start + ([""] * len(answers) if self._blanks else answers)

    def data(self) -> dict[str, Any]:
        return {
            "variables": self.titles,
            "etapes": [self._datum(row) for row in self._shown() if isinstance(row, Row)],
            "omises": gap_as_json(self._limit.gap(len(self.record)) if self._limit else None),
            "sortie": None if self._blanks else self.record.output,
        }

    def _routine_of(self, variable: Variable) -> str:
        """` (fact)`, or nothing for a variable of the main algorithm."""
        return "".join(self.titles[self._column[variable]].partition(" (")[1:])

    def _datum(self, row: Row) -> dict[str, Any]:
        step = row.step
        values = {
            place(variable.name, path) + self.titles[self._column[variable]].removeprefix(variable.name): in_trace(
                value
            )
            for variable, path, value in changes_in(step)
            if variable in self._column
        }
        answers = {
            "valeurs": values,
            "condition": step.truth if step.truth is not None else row.condition or None,
            "renvoie": in_trace(step.value) if row.result else None,
            "sortie": step.output,
        }
        start = {"etape": step.number + 1, "ligne": step.line, "profondeur": step.depth, "instruction": row.instruction}
        return start | (dict.fromkeys(answers) if self._blanks else answers)
