"""What is said of names once every use is known: unknown, undeclared, unused, or constant and assigned."""

from collections.abc import Iterable
from itertools import islice

from marelle.language.builtins import BUILTINS
from marelle.language.checker import wording
from marelle.language.checker.context import Context
from marelle.language.checker.facts import Use
from marelle.language.checker.scope import Scope
from marelle.language.checker.statements import SWAPS
from marelle.language.diagnostics import flow, names, types
from marelle.language.diagnostics.model import Edit, Label
from marelle.language.spelling import fold, nearest
from marelle.language.symbols import Variable
from marelle.language.tree import Expression, Name
from marelle.language.types import UNKNOWN

_MOST_SEARCHES = 40
_MOST_CANDIDATES = 1500
_KEYWORDS = ("Écrire", "Afficher", "Lire", "Saisir", "Retourner", "Sortir", *SWAPS)


def settle_loans(context: Context) -> None:
    """An argument passed by reference is assigned if its parameter is, and is only read otherwise."""
    facts = context.facts
    lenders: dict[Variable, list[Use]] = {}
    for use, parameter in facts.loans:
        lenders.setdefault(parameter, []).append(use)
    changed = list(facts.writes)
    changed += [found for scope in context.scopes if scope.blurred for found in scope.function.parameters]
    for variable in changed:
        variable.changed = True
        for use in lenders.pop(variable, ()):
            if use.name.symbol:
                facts.writes[use.name.symbol].append(use)
                changed.append(use.name.symbol)
    for use, _ in facts.loans:
        if use.name.symbol:
            facts.reads[use.name.symbol].append(use)
    for writes in facts.writes.values():
        writes.sort(key=lambda write: write.at)
    for value, parameter in facts.loans_of_values:
        if value.type is not UNKNOWN:
            hint = f"Le paramètre « {parameter.name} » est passé par référence : donnez-lui une variable."
            context.report(types.NOT_A_PLACE, value, value=context.excerpt(value), hint=hint)


class Naming:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._searches = 0
        self.suspects: set[Variable] = set()
        """The variables that a misspelt name seems to mean: what else looks wrong with them follows from that."""

    def report(self) -> None:
        context, facts = self._context, self._context.facts
        unknown = list(facts.unknown_variables)
        for scope in context.scopes:
            for variable in scope.function.variables:
                if variable.role == "constant":
                    for write in facts.writes.get(variable, ()):
                        label = Label(variable.span, "déclarée ici")
                        context.report(names.CONSTANT_ASSIGNED, write.name, labels=[label], name=variable.name)
                elif variable in scope.undeclared and variable not in facts.writes:
                    unknown += [(use.name, scope) for use in facts.reads.get(variable, ())]
                    self.suspects.add(variable)
                elif variable in scope.undeclared:
                    self._undeclared(scope, variable)
        self._unknown_variables(unknown)
        self._unknown_routines()
        if not facts.unreadable and not context.program.damaged:
            self._unused()

    def _nearest(self, text: str, candidates: Iterable[str]) -> str | None:
        self._searches += 1
        if self._searches > _MOST_SEARCHES:
            return None
        return nearest(text, [name for name in islice(candidates, _MOST_CANDIDATES) if name != text])

    def _near_variable(self, text: str, scope: Scope, declared: bool = False) -> Variable | None:
        if self._searches > _MOST_SEARCHES:
            return None
        main = self._context.main
        visible = main.variables.exact | scope.variables.exact
        if declared:
            visible = {
                name: found
                for name, found in visible.items()
                if found not in scope.undeclared and found not in main.undeclared and found.role != "constant"
            }
        near = self._nearest(text, visible) or _same_but_for_underscores(text, visible)
        return visible[near] if near else None

    def _undeclared(self, scope: Scope, variable: Variable) -> None:
        context, facts = self._context, self._context.facts
        if context.program.damaged or not (scope.declares_variables or context.main.declares_variables):
            return
        name = facts.writes[variable][0].name
        near = None if variable in facts.counters else self._near_variable(variable.name, scope, declared=True)
        if near and _stem(near.name) == _stem(variable.name):
            near = None
        if near is None:
            hint = f"Ajoutez « {variable.name} » aux déclarations, avec son type."
            context.report(names.UNDECLARED, name, name=variable.name, hint=hint)
            return
        edit = Edit(name.start, name.end, near.name)
        if variable not in facts.reads and not facts.unreadable and near in facts.reads:
            self.suspects.add(near)
            context.report(names.MISSPELT_TARGET, name, edit=edit, name=variable.name, near=near.name)
            return
        if near not in facts.writes:
            self.suspects.add(near)
        hint = f"Vouliez-vous écrire « {near.name} » ? Sinon, ajoutez « {variable.name} » aux déclarations."
        context.report(names.UNDECLARED, name, name=variable.name, hint=hint)

    def _unknown_variables(self, unknown: list[tuple[Name, Scope]]) -> None:
        context = self._context
        seen: set[tuple[str, Scope]] = set()
        for name, scope in sorted(unknown, key=lambda pair: pair[0].start):
            key = fold(name.text)
            if (key, scope) in seen or key in scope.blurred or key in context.main.blurred or context.program.damaged:
                continue
            seen.add((key, scope))
            hint, edit = self._variable_advice(name, scope)
            context.report(names.UNKNOWN_VARIABLE, name, edit=edit, name=name.text, hint=hint)

    def _variable_advice(self, name: Name, scope: Scope) -> tuple[str, Edit | None]:
        context, text = self._context, name.text
        if near := self._near_variable(text, scope):
            self.suspects.add(near)
            return _did_you_mean(name, near.name)
        if self._searches <= _MOST_SEARCHES:
            for other in context.scopes:
                if other is not scope and other.variables.find(text):
                    where = other.function.name
                    return f"La variable « {text} » de « {where} » n’existe qu’à l’intérieur de « {where} ».", None
        if context.routines.find(text):
            return (
                f"« {text} » est le nom de la fonction : pour l’appeler, écrivez ses arguments entre parenthèses.",
                None,
            )
        if context.definitions.find(text):
            return f"« {text} » est le nom d’un type : déclarez une variable de ce type.", None
        if word := self._nearest(text, ["vrai", "faux", *context.members]):
            return _did_you_mean(name, word)
        return f'Donnez-lui d’abord une valeur. Si c’est un texte, mettez-le entre guillemets : "{text}".', None

    def _unknown_routines(self) -> None:
        """Each call is reported, since each has to be mended."""
        context = self._context
        nears: dict[str, str | None] = {}
        for name, scope in context.facts.unknown_routines:
            text = name.text
            if text not in nears:
                own = self._nearest(text, [*context.routines, *_KEYWORDS])
                array = None if own else self._near_variable(text, scope)
                known = (known for form in BUILTINS for known in form.names)
                nears[text] = own or (array.name if array else self._nearest(text, known))
            if near := nears[text]:
                hint, edit = _did_you_mean(name, near)
            elif context.program.damaged:
                continue
            else:
                defined = wording.listed([f"« {known} »" for known in islice(context.routines, 8)])
                hint, edit = "Vérifiez son orthographe, ou écrivez cette fonction ou cette procédure.", None
                hint += f"\nCe fichier définit {defined}." if 0 < len(context.routines.exact) <= 8 else ""
            context.report(names.UNKNOWN_ROUTINE, name, edit=edit, name=text, hint=hint)

    def _unused(self) -> None:
        context, facts = self._context, self._context.facts
        for scope in context.scopes:
            for variable in scope.function.variables:
                is_used = variable in facts.reads or variable in facts.writes or variable in context.borrowed
                if variable.role == "variable" and not is_used and variable not in self.suspects:
                    context.report(flow.UNUSED, variable.span, name=variable.name)


def _did_you_mean(name: Expression, meant: str) -> tuple[str, Edit]:
    return f"Vouliez-vous écrire « {meant} » ?", Edit(name.start, name.end, meant)


def _stem(name: str) -> str:
    """`note1` and `note2` are two names, not one slip."""
    return fold(name).rstrip("0123456789")


def _same_but_for_underscores(text: str, candidates: Iterable[str]) -> str | None:
    key = fold(text).replace("_", "")
    return next((name for name in candidates if name != text and fold(name).replace("_", "") == key), None)
