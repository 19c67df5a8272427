"""Hints, and the player's moves against the best known."""

from dataclasses import dataclass

from marelle.play.wording import counted
from marelle.taquin.board import Board
from marelle.taquin.solver import solve


@dataclass(frozen=True)
class Hint:
    tile: int
    moves_left: int
    proven: bool

    def __str__(self) -> str:
        left = counted(self.moves_left, "coup")
        outlook = f"Au mieux, il reste {left}" if self.proven else f"Le solveur finirait en {left}"
        return f"Indice : déplacez la pièce {self.tile}. {outlook}."


class Coach:
    """Remembers the ways home that it has found.

    The solver's answers are not always the shortest, so asking it afresh at each move could lead a player in circles.
    Here each hint leaves fewer moves than the one before.
    """

    def __init__(self) -> None:
        self._hints: dict[Board, Hint] = {}

    def hint(self, board: Board) -> Hint:
        """The next move on a board that is not solved."""
        if board not in self._hints:
            self._study(board)
        return self._hints[board]

    def way_home(self, board: Board) -> list[int]:
        """The tiles that following every hint would move."""
        tiles = []
        while not board.is_solved:
            tiles.append(self.hint(board).tile)
            board = board.slide(tiles[-1])
        return tiles

    def verdict(self, deal: Board, moves: int) -> str:
        """What to think of having solved `deal` in that many moves."""
        best = self.hint(deal)
        known = counted(best.moves_left, "coup")
        if moves < best.moves_left:
            return f"Bravo : vous battez le solveur, à qui il faut {known} !"
        if moves == best.moves_left:
            praise = "on ne peut pas faire mieux" if best.proven else "vous égalez la meilleure solution connue"
            return f"Bravo : {praise} ({known})."
        record = "La solution la plus courte" if best.proven else "La meilleure solution connue"
        return f"{record} compte {known}, soit {moves - best.moves_left} de moins que la vôtre."

    def _study(self, board: Board) -> None:
        solution = solve(board)
        # One step off a known way, stepping back can beat what the solver finds from here.
        for tile in board.movable:
            if known := self._hints.get(board.slide(tile)):
                self._learn(board, Hint(tile, known.moves_left + 1, proven=False))
        for played, tile in enumerate(solution.tiles):
            self._learn(board, Hint(tile, len(solution.tiles) - played, solution.proven))
            board = board.slide(tile)

    def _learn(self, board: Board, hint: Hint) -> None:
        known = self._hints.get(board)
        if known is None or hint.proven or hint.moves_left < known.moves_left:
            self._hints[board] = hint
