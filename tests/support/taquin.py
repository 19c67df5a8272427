"""What the Taquin's tests share."""

from functools import cache

from marelle.taquin.board import Board

# The first of Korf's positions (Depth-first iterative-deepening, 1985), whose shortest solution has 57 moves.
KORF_1 = Board(4, 4, (14, 13, 15, 7, 11, 12, 9, 5, 6, 0, 2, 1, 4, 8, 10, 3))


@cache
def fewest_moves(rows, columns):
    """Every solvable board and its distance from home, by a search that shares nothing with the solvers."""
    boards = [Board.solved(rows, columns)]
    distance = {boards[0]: 0}
    for board in boards:
        for following in map(board.slide, board.movable):
            if following not in distance:
                distance[following] = distance[board] + 1
                boards.append(following)
    return distance


def finish(search):
    """The reports of a search, and its answer."""
    reports = []
    while True:
        try:
            reports.append(next(search))
        except StopIteration as found:
            return reports, found.value
