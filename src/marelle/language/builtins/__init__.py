"""The functions that every program may call without defining them. Each is one decorated function of this package."""

# Importing a family declares its functions.
from marelle.language.builtins import arithmetic, arrays, chance, conversions, dates, files, outside, positions, texts  # noqa: F401
from marelle.language.builtins.table import ARRAY, USUAL
from marelle.language.symbols import Builtin

BUILTINS = USUAL.forms
ARRAY_LENGTH = next(form for form in USUAL.find("longueur") if form.takes == (ARRAY,))


def lookup(name: str, algobox: bool = False) -> tuple[Builtin, ...]:
    """The forms of a name, in the order to try them. AlgoBox has a table of its own."""
    if algobox:
        from marelle.language.builtins.algobox import ALGOBOX

        return ALGOBOX.find(name)
    return USUAL.find(name)
