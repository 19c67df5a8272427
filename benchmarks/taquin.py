"""The Taquin's solvers, on 100 positions of 4×4 and on random boards of every size.

    python benchmarks/taquin.py [korf100.tsv]

The file has the columns `instance`, `board` and `fewest_moves` (R. Korf, Depth-first iterative-deepening, 1985).
Without it, 100 random positions stand in, and their shortest lengths are the optimal solver's own, unchecked.
Times are CPU seconds. Every solution is replayed. The exit status is 1 if a target is missed.
"""

import argparse
import csv
import sys
import tempfile
import time
from importlib.util import find_spec
from pathlib import Path
from random import Random
from statistics import mean

from targets import target

from marelle.taquin.board import SIDES, Board
from marelle.taquin.deals import random_deal, shuffled
from marelle.taquin.patterns.cache import load_tables, save_tables
from marelle.taquin.patterns.layout import Layout
from marelle.taquin.patterns.search import deepen_with_tables
from marelle.taquin.patterns.tables import build_tables
from marelle.taquin.solver import solve
from marelle.taquin.solver.estimate import estimator

FIFTEEN = Layout.of(4, 4)


def timed(function, *arguments):
    start = time.process_time()
    result = function(*arguments)
    return result, time.process_time() - start


def replay(board, tiles):
    if not board.after(tiles).is_solved:
        sys.exit(f"Not a solution of {board}")
    return len(tiles)


def read_positions(path):
    with path.open(encoding="utf-8", newline="") as file:
        rows = csv.DictReader(file, delimiter="\t")
        return {Board.checked(4, 4, tuple(map(int, row["board"].split()))): int(row["fewest_moves"]) for row in rows}


def plain_on_fifteen(positions):
    ratios, times = [], []
    for board, fewest in positions.items():
        solution, seconds = timed(solve, board)
        ratios.append(replay(board, solution.tiles) / fewest)
        times.append(seconds)
        if solution.proven and len(solution.tiles) != fewest:
            sys.exit(f"Wrongly proven the shortest: {board}")
    print(f"Plain solver on these positions: {mean(times):.2f} s each; worst length {max(ratios):.2f} × the shortest")
    return target("Plain solver, mean length", mean(ratios), 1.3, "× the shortest")


def plain_on_every_size():
    chance, times = Random(1), {}
    boards = [random_deal(rows, columns, chance) for rows in SIDES for columns in SIDES]
    boards += [shuffled(side, side, moves, chance) for side in (5, 7, 10) for moves in (50, 150, 500)]
    for board in boards:
        solution, times[board] = timed(solve, board)
        replay(board, solution.tiles)
    slowest = max(times, key=times.get)
    name = f"Plain solver, slowest of {len(boards)} boards of every size ({slowest.rows}×{slowest.columns})"
    return target(name, times[slowest], 2, "s")


def shortest(board, tables):
    search = deepen_with_tables(board, FIFTEEN, tables)
    try:
        while True:
            next(search)
    except StopIteration as found:
        return replay(board, found.value)


def optimal_on_fifteen(boards, cache):
    """Counts loading the tables and compiling the search, as a user would wait for both."""
    tables = load_tables(cache, FIFTEEN)
    return tables, {board: shortest(board, tables) for board in boards}


def beside_slidingpuzzle(positions, tables, count):
    if not find_spec("slidingpuzzle"):
        print("slidingpuzzle is not installed: no comparison")
        return
    import slidingpuzzle

    def difficulty(board):
        """A search grows with the length, and faster with what its estimate misses."""
        return 2 * positions[board] - estimator(4, 4).estimate(bytes(board.tiles))

    ours = theirs = 0
    for board in sorted(positions, key=difficulty)[:count]:
        # Its blank belongs bottom right: the same puzzle, turned half a turn and numbered from the other end.
        turned = slidingpuzzle.from_iter(4, 4, [16 - tile if tile else 0 for tile in reversed(board.tiles)])
        result, their_time = timed(slidingpuzzle.search, turned)
        length, our_time = timed(shortest, board, tables)
        print(
            f"  Marelle {length} moves in {our_time:.4f} s; slidingpuzzle {len(result.solution)} in {their_time:.1f} s"
        )
        ours, theirs = ours + our_time, theirs + their_time
    print(f"On the {count} easiest positions, slidingpuzzle's default A* takes {theirs / ours:,.0f} × as long")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("korf100", type=Path, nargs="?")
    parser.add_argument("--beside", type=int, default=3, metavar="N", help="positions given to slidingpuzzle")
    arguments = parser.parse_args()
    sys.stdout.reconfigure(line_buffering=True)
    published = arguments.korf100 and read_positions(arguments.korf100)
    boards = published or [random_deal(4, 4, Random(seed)) for seed in range(100)]
    print("Korf's positions" if published else "Random positions: give korf100.tsv for Korf's")
    met = []
    with tempfile.TemporaryDirectory() as folder:
        cache = Path(folder, "tables")
        _, seconds = timed(lambda: save_tables(cache, FIFTEEN, build_tables(FIFTEEN, lambda share: None)))
        met.append(target(f"Building and saving the tables ({cache.stat().st_size / 1e6:.0f} MB)", seconds, 120, "s"))
        (tables, positions), seconds = timed(optimal_on_fifteen, boards, cache)
    if published and positions != published:
        sys.exit("The lengths are not the published ones")
    lengths = f"{len(positions)} {'published ' if published else ''}lengths, summing to {sum(positions.values())}"
    met.append(target(f"Optimal solver, {lengths}", seconds, 30, "s"))
    met += [plain_on_fifteen(positions), plain_on_every_size()]
    if arguments.beside:
        beside_slidingpuzzle(positions, tables, arguments.beside)
    sys.exit(0 if all(met) else 1)


if __name__ == "__main__":
    main()
