"""What the terminal can do."""

import os
from typing import TextIO


def has_colour(stream: TextIO) -> bool:
    """Whether colour and progress bars may be written to `stream`."""
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
