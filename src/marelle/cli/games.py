"""What the games' commands share."""

import os
import sys
from pathlib import Path

from marelle.cli.errors import CommandError

_LARGEST_FILE = 10_000_000


def note(text: str) -> None:
    """Writes on standard error, after whatever standard output still holds."""
    sys.stdout.flush()
    print(text, file=sys.stderr)


def at_most_one(options: dict[str, bool]) -> None:
    """Refuses a call that gives two of these options."""
    given = [name for name, is_given in options.items() if is_given]
    if len(given) > 1:
        raise CommandError(f"Les options {given[0]} et {given[1]} ne vont pas ensemble : gardez l’une des deux.")


def has_screen() -> bool:
    """Whether a player sits at a terminal that can be cleared and redrawn."""
    return sys.stdin.isatty() and sys.stdout.isatty() and os.environ.get("TERM") != "dumb"


def read_entry() -> str | None:
    """The player's next line, or None at the end of input. PowerShell puts a byte order mark before the first."""
    sys.stdout.flush()
    line = sys.stdin.readline()
    return line.replace("\ufeff", "").strip() if line else None


def read_file(name: str) -> bytes:
    """A grid or a list of words; `-` is standard input."""
    if name == "-":
        data = sys.stdin.buffer.read(_LARGEST_FILE + 1)
    else:
        with Path(name).open("rb") as file:
            data = file.read(_LARGEST_FILE + 1)
    if len(data) > _LARGEST_FILE:
        raise CommandError(f"« {name} » : ce fichier est trop gros (plus de {_LARGEST_FILE // 1_000_000} Mo).")
    return data
