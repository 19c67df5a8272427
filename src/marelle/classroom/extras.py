"""How to install what the teacher's side needs."""

import sys


def how_to_install(extra: str) -> str:
    """Names this interpreter: another one's pip, where Marelle is not installed, would look for it online."""
    python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
    return f'Pour l’installer : {python} -m pip install "marelle[{extra}]"'
