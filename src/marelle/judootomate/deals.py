"""Starting grids, by level, and the codes that spell them."""

from dataclasses import dataclass
from functools import reduce
from itertools import count
from random import Random

from marelle.judootomate.rules import LARGEST, SMALLEST, USUAL_SIZE, Grid
from marelle.judootomate.solver import solve
from marelle.play.codes import damaged, read_code, write_code

ORIGINAL = "origine"
_CLICKS = {"facile": range(2, 5), "moyen": range(6, 10), "difficile": range(12, 19)}
LEVELS = (*_CLICKS, ORIGINAL)

# A small grid may have no win long enough for its level: after so many tries, it gets the longest seen.
_TRIES = 30

_CODE_VERSION = 1
_SIDES, _TARGETS = 32, 32


@dataclass(frozen=True)
class Deal:
    grid: Grid
    clicks_to_beat: int | None = None
    """The length of a known win. The document's deals come with none."""


def deal(level: str, chance: Random, size: tuple[int, int] = USUAL_SIZE) -> Deal:
    """A grid of `size` (rows, columns) that is not won yet."""
    if level == ORIGINAL:
        return Deal(_random_grid(chance, *size))
    wanted = _CLICKS[level]
    longest, best = 0, None
    for tries in count(1):
        grid = _near_a_win(_random_grid(chance, *size), wanted[-1])
        clicks = len(solve(grid) or ()) if grid else 0
        if grid and longest < clicks <= wanted[-1]:
            longest, best = clicks, grid
        if best and (longest in wanted or tries >= _TRIES):
            break
    assert best is not None
    return Deal(best, longest)


def _random_grid(chance: Random, rows: int, columns: int) -> Grid:
    while (grid := Grid(rows, columns, chance.getrandbits(rows * columns))).win:
        pass
    return grid


def _near_a_win(grid: Grid, clicks: int) -> Grid | None:
    """`grid`, played until a win is no more than `clicks` away."""
    moves = solve(grid)
    return None if moves is None else reduce(Grid.after, moves[:-clicks], grid)


def code_of(dealt: Deal) -> str:
    grid = dealt.grid
    sizes = [(grid.rows, _SIDES), (grid.columns, _SIDES)]
    fields = [*sizes, (dealt.clicks_to_beat or 0, _TARGETS), (grid.alive, 1 << grid.rows * grid.columns)]
    return write_code("J", _CODE_VERSION, fields)


def deal_of(code: str) -> Deal:
    """Raises `CodeError`."""
    reader = read_code(code, "J", _CODE_VERSION)
    rows, columns, clicks = reader.take(_SIDES), reader.take(_SIDES), reader.take(_TARGETS)
    if not SMALLEST <= min(rows, columns) <= max(rows, columns) <= LARGEST:
        raise damaged()
    grid = Grid(rows, columns, reader.take(1 << rows * columns))
    reader.finish()
    return Deal(grid, clicks or None)
