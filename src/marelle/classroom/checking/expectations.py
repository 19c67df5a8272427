"""Compares what the cases of one check obtain with what they expect."""

from collections.abc import Mapping, Sequence
from typing import Any

from marelle.classroom.checking.equality import first_wrong_cell, same
from marelle.classroom.checking.lines import first_difference, lines_of, result_lines, without_prompts
from marelle.classroom.checking.places import Lexicon
from marelle.classroom.checking.reading import Reader, reference_values
from marelle.classroom.checking.verdict import Failure, shortened
from marelle.classroom.exercise.model import Aspect, Case, Check, Comparison
from marelle.classroom.jobs import Outcome
from marelle.classroom.values import laid_out, show

Expected = Mapping[Aspect, Any]


def of_reference(aspect: Aspect, reference: Outcome, check: Check) -> Any:
    match aspect:
        case Aspect.RESULT:
            return reference.result
        case Aspect.ARGUMENTS:
            return reference.arguments
        case Aspect.OUTPUT:
            return "\n".join(without_prompts(reference))
        case Aspect.VALUES:
            return reference_values(reference, Lexicon(check.words, (), check.cased))


def lexicon_of(check: Check, expectations: Sequence[Expected]) -> Lexicon:
    values = (value for expected in expectations for value in expected.get(Aspect.VALUES, ()))
    return Lexicon(check.words, (value for value in values if isinstance(value, str)), check.cased)


class Comparer:
    """For one pupil: how their output reads carries over from case to case."""

    def __init__(self, check: Check, expectations: Sequence[Expected], french: bool) -> None:
        self._check = check
        self._french = french
        self._reader = Reader(lexicon_of(check, expectations), check.tolerance)
        # Pseudo-code has no tuples.
        self._comparison = Comparison.LOOSE if french and check.comparison is Comparison.EXACT else check.comparison

    def failure(self, case: Case, expected: Expected, outcome: Outcome) -> Failure | None:
        failures = (self._compare(aspect, case, expected[aspect], outcome) for aspect in Aspect if aspect in expected)
        return next(filter(None, failures), None)

    def _compare(self, aspect: Aspect, case: Case, expected: Any, outcome: Outcome) -> Failure | None:
        match aspect:
            case Aspect.RESULT:
                return self._result(expected, outcome)
            case Aspect.ARGUMENTS:
                return self._arguments(case, expected, outcome.arguments)
            case Aspect.OUTPUT:
                return _output(lines_of(expected), outcome)
            case Aspect.VALUES:
                return self._values(expected, outcome)

    def _result(self, expected: Any, outcome: Outcome) -> Failure | None:
        if same(expected, outcome.result, self._comparison, self._check.tolerance):
            return None
        if outcome.result is None:
            message = "La fonction ne renvoie rien" + (" : afficher n’est pas renvoyer." if outcome.output else ".")
        elif same(expected, outcome.result, Comparison.LOOSE):
            message = "Les valeurs sont les bonnes, mais un tuple (…) n’est pas une liste […]."
        else:
            message = "La fonction ne renvoie pas la valeur attendue." + self._where([expected], [outcome.result])
        return Failure(message, self._show([expected]), self._show([outcome.result]))

    def _arguments(self, case: Case, expected: list[Any], obtained: Any) -> Failure | None:
        if same(expected, obtained, Comparison.LOOSE, self._check.tolerance):
            return None
        if same(expected, case.arguments, Comparison.LOOSE):
            message = "La fonction modifie un argument, qui devait rester tel quel."
        else:
            message = "Après l’appel, les arguments n’ont pas les valeurs attendues."
        after = obtained if type(obtained) is list else [obtained]
        return Failure(message + self._where(expected, after), self._show(expected), self._show(after))

    def _values(self, expected: list[Any], outcome: Outcome) -> Failure | None:
        if self._reader.finds(expected, outcome):
            return None
        wanted = " ; ".join(value if isinstance(value, str) else show(value, self._french) for value in expected)
        message = "Les résultats affichés ne sont pas ceux attendus."
        return Failure(message, shortened(wanted) or "(aucun résultat)", _screen(outcome))

    def _where(self, expected: list[Any], obtained: list[Any]) -> str:
        """In ranks, since the pupil's indices may start anywhere."""
        cells = (first_wrong_cell(*pair, self._check.tolerance) for pair in zip(expected, obtained, strict=False))
        if cell := next(filter(None, cells), None):
            row, column = ("1re" if rank == 1 else f"{rank}e" for rank in cell)
            return f" La première différence est à la {row} ligne, dans la {column} colonne."
        return ""

    def _show(self, values: list[Any]) -> str:
        return shortened(laid_out(values, self._french))


def _output(expected: list[str], outcome: Outcome) -> Failure | None:
    obtained = result_lines(outcome, expected)
    line = first_difference(expected, obtained)
    if line is None:
        return None
    message = f"L’affichage n’est pas celui attendu, à partir de sa ligne {line}."
    shown = shortened("\n".join(obtained)) or _screen(outcome)
    return Failure(message, shortened("\n".join(expected)) or "(aucun affichage)", shown)


def _screen(outcome: Outcome) -> str:
    return shortened(outcome.screen.rstrip()) or "(aucun affichage)"
