"""The functions that every program may call without defining them. Each is one decorated function of this package."""

from marelle.language.builtins import arithmetic, arrays, chance, conversions, dates, files, outside, positions, texts
from marelle.language.builtins.table import ARRAY, builtin
from marelle.language.symbols import Builtin

FAMILIES = (arithmetic, chance, texts, positions, conversions, arrays, files, dates, outside)
BUILTINS = builtin.forms
ARRAY_LENGTH = next(form for form in builtin.find("longueur") if form.takes == (ARRAY,))


def lookup(name: str, algobox: bool = False) -> tuple[Builtin, ...]:
    """The forms of a name, in the order to try them. AlgoBox has a table of its own."""
    if algobox:
        from marelle.language.builtins.algobox import ALGOBOX

        return ALGOBOX.find(name)
    return builtin.find(name)
