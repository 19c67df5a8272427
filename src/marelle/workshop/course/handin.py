"""The zip that a pupil hands in."""

import base64

from marelle.classroom.handins import portfolio
from marelle.classroom.values import printable
from marelle.workshop.bridge import exposed


@exposed
def pack(pupil: str, work: dict[str, dict[str, str]]) -> str:
    """In base 64. `work` maps each exercise's name to its files."""
    texts = {name: {file: printable(text) for file, text in files.items()} for name, files in work.items()}
    return base64.b64encode(portfolio.pack(printable(pupil), texts)).decode()
