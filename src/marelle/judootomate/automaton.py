"""The automaton that the game comes from: the whole grid evolves at each generation."""

from marelle.judootomate.rules import Grid


class Evolution:
    """The generations of a grid. There are only so many grids, so one comes back in the end."""

    def __init__(self, start: Grid) -> None:
        self.start = start
        self.generation = 0
        self._grids = [start]
        self._first_seen = {start: 0}

    @property
    def grid(self) -> Grid:
        return self._grids[self.generation]

    def advance(self) -> None:
        self.generation += 1
        if self.generation == len(self._grids):
            self._grids.append(self._grids[-1].evolved())
            self._first_seen.setdefault(self.grid, self.generation)

    def go_to(self, generation: int) -> None:
        self.generation = min(generation, self.generation)
        while self.generation < generation:
            self.advance()

    def go_back(self) -> None:
        self.generation = max(0, self.generation - 1)

    def ending(self) -> str | None:
        """Says so if the next generation is one that came before, so that nothing new can come."""
        if self._first_seen.get(self.grid.evolved(), self.generation + 1) > self.generation:
            return None
        latest = len(self._first_seen) - 1
        first = self._first_seen[self._grids[latest].evolved()]
        if first == latest:
            return f"La grille ne change plus à partir de la génération {first}."
        return f"À partir de la génération {first}, la grille se répète toutes les {latest - first + 1} générations."
