"""What an exported program carries with it, where plain Python would not do: it only gets what it uses.

Pupils read these helpers, so they are in French. They are texts, since they are copied and never run here.
"""

import ast
import re
from functools import cache
from typing import NamedTuple

from marelle.views.python.helpers import algobox, files, usual

_MODULES = {"json", "math", "random", "re", "statistics", "sys", "time", "unicodedata"}
_MEMBERS = {
    "collections": ["defaultdict"],
    "copy": ["copy", "deepcopy"],
    "dataclasses": ["asdict", "dataclass", "field", "fields", "is_dataclass"],
    "decimal": ["ROUND_DOWN", "ROUND_HALF_UP", "Context", "Decimal"],
    "enum": ["IntEnum"],
    "pathlib": ["Path"],
}
_IMPORTED = _MODULES.union(*_MEMBERS.values())


class Helper(NamedTuple):
    text: str
    uses: set[str]


@cache
def catalogue() -> dict[str, Helper]:
    """In an order where each comes after those that it uses."""
    found = {}
    for source in (usual.SOURCE, files.SOURCE, algobox.SOURCE):
        for text in source.strip().split("\n\n\n"):
            heading = re.match(r"(?:def |class )?(\w+)", text)
            assert heading, text
            nodes = list(ast.walk(ast.parse(text)))
            names = [node for node in nodes if isinstance(node, ast.Name)]
            uses = {name.id for name in names} - {name.id for name in names if isinstance(name.ctx, ast.Store)}
            uses -= {node.arg for node in nodes if isinstance(node, ast.arg)}
            found[heading[1]] = Helper(text, uses)
    return found


def needed(borrowed: set[str]) -> set[str]:
    """The helpers and the imports among these names, with all that they use in turn."""
    helpers, names = catalogue(), set(borrowed)
    for name, helper in reversed(helpers.items()):
        if name in names:
            names |= helper.uses
    return names & {*helpers, *_IMPORTED}


def imports(names: set[str]) -> list[str]:
    lines = [f"import {module}" for module in sorted(names & _MODULES)]
    for module, members in _MEMBERS.items():
        if used := [member for member in members if member in names]:
            lines.append(f"from {module} import {', '.join(used)}")
    return lines


def definitions(names: set[str]) -> list[str]:
    return [helper.text for name, helper in catalogue().items() if name in names]
