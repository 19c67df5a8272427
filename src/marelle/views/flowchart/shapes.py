"""How big a box must be to hold its text, and where its corners are.

The text is set in a fixed-width font, so that its width is known without the font at hand.
"""

import unicodedata
from math import ceil
from typing import NamedTuple

from marelle.views.flowchart.outline import Box

Point = tuple[int, int]

FONT_SIZE = 13
LINE_HEIGHT = 17
SLANT = 12
BAR = 7
"""From the side of a call's box to its second line."""

# The widest of the usual fixed-width fonts advances by 0.603 em.
_CELL = 0.61 * FONT_SIZE
_NARROW_SIGNS = frozenset("←→≤≥≠’‘“”…–—€√")
_MOST_LINES = 10
_BOX_CELLS = 40
_TEST_CELLS = 26


class Figure(NamedTuple):
    """A box at its place; `x` and `y` are its centre."""

    box: Box
    lines: list[str]
    half_width: int
    half_height: int
    x: int = 0
    y: int = 0

    @property
    def reach(self) -> int:
        """From the centre to where a line meets a side."""
        return self.half_width - (SLANT // 2 if self.box.shape == "exchange" else 0)

    @property
    def corners(self) -> list[Point]:
        """Clockwise. A terminal's are rounded off when it is drawn."""
        w, h = self.half_width, self.half_height
        match self.box.shape:
            case "test":
                points = [(0, -h), (w, 0), (0, h), (-w, 0)]
            case "exchange":
                points = [(SLANT - w, -h), (w, -h), (w - SLANT, h), (-w, h)]
            case "preparation":
                points = [(SLANT - w, -h), (w - SLANT, -h), (w, 0), (w - SLANT, h), (SLANT - w, h), (-w, 0)]
            case _:
                points = [(-w, -h), (w, -h), (w, h), (-w, h)]
        return [(self.x + x, self.y + y) for x, y in points]


def figure_of(box: Box) -> Figure:
    lines = _wrap(box.text, _TEST_CELLS if box.shape == "test" else _BOX_CELLS)
    half_text, half_lines = max(map(text_width, lines)) / 2, len(lines) * LINE_HEIGHT / 2
    if box.shape == "test":
        half_height = ceil(1.5 * half_lines + 12)
        # The corners of the text touch the sides of the diamond, and a margin is added.
        return Figure(box, lines, max(44, ceil((half_text + 4) / (1 - half_lines / half_height))), half_height)
    margin = 10 if box.shape == "action" else 18
    return Figure(box, lines, max(40, ceil(half_text + margin)), ceil(half_lines + 7))


def text_width(text: str) -> int:
    return ceil(_cells(text) * _CELL)


def _cells(text: str) -> int:
    """A sign that the font may lack comes from another font, of unknown width: it gets two cells and a half."""
    if text.isascii():
        return len(text)
    signs = [sign for sign in text if not unicodedata.combining(sign)]
    return ceil(sum(1 if sign < "\u0180" or sign in _NARROW_SIGNS else 2.5 for sign in signs))


def _wrap(text: str, most: int) -> list[str]:
    """Lines of about the same length, cut at a space, or else after a sign."""
    text = text[: most * (_MOST_LINES + 1)]
    lines = _fill(text, most)
    if len(lines) > _MOST_LINES:
        return [*lines[: _MOST_LINES - 1], lines[_MOST_LINES - 1][:-1] + "…"]
    if len(lines) == 1:
        return lines
    longest_word = min(most, max(map(_cells, text.split(" "))))
    tries = (_fill(text, width) for width in range(max(longest_word, _cells(text) // len(lines)), most))
    return next((even for even in tries if len(even) == len(lines)), lines)


def _fill(text: str, most: int) -> list[str]:
    lines = []
    while _cells(text.removesuffix("\N{NO-BREAK SPACE}?")) > most:  # A question mark is never left alone.
        fits = next(length for length in range(most, 0, -1) if length == 1 or _cells(text[:length]) <= most)
        cut = max(0, text.rfind(" ", 1, fits + 1)) or max(text.rfind(sign, 0, fits) for sign in ",;=+*)]") + 1 or fits
        lines.append(text[:cut].rstrip(" "))
        text = text[cut:].lstrip(" ")
    return [*lines, text] if text or not lines else lines
