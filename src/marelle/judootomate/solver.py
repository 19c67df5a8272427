"""A beam search for winning clicks. It proves nothing: it may miss a win, and one that it finds may not be short."""

from collections.abc import Iterator
from itertools import pairwise

from marelle.judootomate.rules import Button, Grid, Move, cell_numbers, with_two_or_three_neighbours

# Each attempt is a beam width, and how many clicks it may go without coming nearer to a win.
_WHOLE_GRID = (150, 25), (600, 25), (2400, 25)
_LARGEST_WHOLE = 150
# On a larger grid, a beam wastes its width on the same clicks in other orders. So it mends a patch at a time,
# and looks farther and harder when no patch gives way. Here an attempt starts with the radius of the patch.
_PATCHES = (2, 8, 2), (3, 40, 6), (4, 150, 12), (5, 400, 20)
# Right clicks double the choices, and only pay when few unstable cells are left.
_FEW_UNSTABLE = 10

_Position = tuple[int, int]
"""The live cells and the unstable cells."""


def solve(grid: Grid) -> list[Move] | None:
    """Clicks that win, the same ones every time; None if none were found."""
    search = _Search(grid)
    whole = grid.rows * grid.columns <= _LARGEST_WHOLE or grid.unstable.bit_count() <= _FEW_UNSTABLE
    path = search.at_once() if whole else None
    path = path or search.patch_by_patch()
    return [search.move_between(before, after) for before, after in pairwise(path)] if path else None


class _Search:
    """A path is the list of the grids on the way, the first included."""

    def __init__(self, grid: Grid) -> None:
        self.grid, self.interior = grid, grid.interior
        self.blocks = [grid.block(x, y) for y in range(grid.rows) for x in range(grid.columns)]

    def at_once(self) -> list[Grid] | None:
        paths = (self._beam(self.grid, self.interior, *attempt) for attempt in _WHOLE_GRID)
        return next((path for path in paths if path[-1].win), None)

    def patch_by_patch(self) -> list[Grid] | None:
        path = [self.grid]
        while not path[-1].win:
            if not any(self._mend(path, *attempt) for attempt in _PATCHES):
                return None
        return path

    def _mend(self, path: list[Grid], radius: int, width: int, patience: int) -> bool:
        """Extends `path` over each patch that holds unstable cells. Whether that brought a win nearer."""
        length, pending = len(path), self.interior
        while not path[-1].win and (left := path[-1].unstable & pending):
            first = left & -left
            path += self._beam(path[-1], self._grown(first, radius), width, patience)[1:]
            pending &= ~self._grown(first, radius - 1)
        return len(path) > length

    def _beam(self, start: Grid, zone: int, width: int, patience: int) -> list[Grid]:
        """The path to the grid nearest to a win that was seen, clicking around the unstable cells of `zone`."""
        interior = self.interior
        beam, parents = [(start.alive, start.unstable)], {start.alive: start.alive}
        nearest, lowest, idle = start.alive, min(start.unstable.bit_count(), (start.alive & interior).bit_count()), 0
        while lowest and idle < patience and (children := self._children(beam, zone, parents)):
            positions = list(zip(children, self._unstable(list(children)), strict=True))
            # Either count reaching 0 is a win.
            scores = [min(unstable.bit_count(), (alive & interior).bit_count()) for alive, unstable in positions]
            best = sorted(range(len(scores)), key=scores.__getitem__)[:width]
            beam = [positions[index] for index in best]
            parents.update((alive, children[alive]) for alive, _ in beam)
            idle += 1
            if scores[best[0]] < lowest:
                nearest, lowest, idle = beam[0][0], scores[best[0]], 0
        return [Grid(*start.size, alive) for alive in _path_to(nearest, parents)]

    def _children(self, beam: list[_Position], zone: int, visited: dict[int, int]) -> dict[int, int]:
        """Each new grid that one click leads to, with the grid that it comes from."""
        children = {}
        for alive, unstable in beam:
            clickable = cell_numbers(self._grown(unstable & zone, 1))
            for index in clickable:
                children[alive ^ (unstable & self.blocks[index])] = alive
            if (unstable & zone).bit_count() <= _FEW_UNSTABLE:
                for index in clickable:
                    children[alive | 1 << index] = alive
        for known in children.keys() & visited.keys():
            del children[known]
        return children

    def _grown(self, cells: int, radius: int) -> int:
        """These interior cells, and all those within `radius` of them."""
        for _ in range(radius):
            cells &= self.interior
            cells |= cells << 1 | cells >> 1
            cells |= cells << self.grid.columns | cells >> self.grid.columns
        return cells

    def _unstable(self, grids: list[int]) -> Iterator[int]:
        """Borders keep grids apart, so thousands can be stacked into one tall grid and the law applied once."""
        size = (len(self.blocks) + 7) // 8
        stack = int.from_bytes(b"".join([alive.to_bytes(size) for alive in grids]))
        interiors = int.from_bytes(self.interior.to_bytes(size) * len(grids))
        unstable = (stack ^ with_two_or_three_neighbours(stack, self.grid.columns)) & interiors
        data = unstable.to_bytes(size * len(grids))
        return map(int.from_bytes, [data[start : start + size] for start in range(0, len(data), size)])

    def move_between(self, before: Grid, after: Grid) -> Move:
        changed, unstable = before.alive ^ after.alive, before.unstable
        # Where several left clicks do the same, one on a changed cell is the easiest to understand.
        clicks = [index for index, block in enumerate(self.blocks) if unstable & block == changed]
        index = max(clicks, key=lambda index: changed >> index & 1, default=changed.bit_length() - 1)
        y, x = divmod(index, before.columns)
        return Move(Button.LEFT if clicks else Button.RIGHT, x, y)


def _path_to(alive: int, parents: dict[int, int]) -> list[int]:
    path = [alive]
    while parents[path[-1]] != path[-1]:
        path.append(parents[path[-1]])
    return path[::-1]
