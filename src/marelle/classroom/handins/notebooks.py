"""The Python in a Jupyter notebook, which is what Capytale and Basthon save."""

import json
import re

from marelle.classroom.handins.tree import Unusable
from marelle.classroom.values import printable


def code_of(notebook: str) -> str:
    """Its code cells, end to end. What only Jupyter understands, such as `%time`, becomes a comment."""
    try:
        cells = ["".join(cell["source"]) for cell in json.loads(notebook)["cells"] if cell["cell_type"] == "code"]
    except (ValueError, LookupError, TypeError, RecursionError):
        raise Unusable("ce n’est pas un carnet Jupyter, malgré son nom") from None
    return printable(re.sub(r"(?m)^(?=[%!]\w)", "# ", "\n\n".join(cell.rstrip() for cell in cells))) + "\n"
