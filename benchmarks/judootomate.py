"""How many of the document's deals the solver wins, and how fast. Each win is replayed on a plain grid of lists.

python benchmarks/judootomate.py [--deals 200] [--size 10x10]
"""

import argparse
import statistics
import sys
import time
from collections import Counter
from random import Random

from marelle.judootomate.deals import LEVELS, ORIGINAL, deal
from marelle.judootomate.notation import read_size, write_grid
from marelle.judootomate.solver import solve


def replay(text, moves):
    """The win that `moves` lead to, if any, by the document's own loops: nothing here comes from the rules' module."""
    cells = [[cell == "#" for cell in row] for row in text.split()]
    interior = [(x, y) for y in range(1, len(cells) - 1) for x in range(1, len(cells[0]) - 1)]

    def next_state(x, y):
        return sum(sum(row[x - 1 : x + 2]) for row in cells[y - 1 : y + 2]) - cells[y][x] in (2, 3)

    for button, column, row in (str(move).split() for move in moves):
        cx, cy = int(column), int(row)
        block = {(x, y): next_state(x, y) for x, y in interior if abs(x - cx) <= 1 and abs(y - cy) <= 1}
        for (x, y), state in (block if button == "g" else {(cx, cy): True}).items():
            cells[y][x] = state
    if not any(cells[y][x] for x, y in interior):
        return "empty"
    return "still" if all(cells[y][x] == next_state(x, y) for x, y in interior) else None


def timed(function, *arguments):
    start = time.process_time()
    return function(*arguments), time.process_time() - start


def measure_solver(deals, size):
    wins, lengths, times = Counter(), [], []
    for seed in range(deals):
        grid = deal(ORIGINAL, Random(seed), size).grid
        moves, seconds = timed(solve, grid)
        times.append(seconds)
        if moves is not None:
            wins[replay(write_grid(grid), moves) or sys.exit(f"seed {seed}: the solver's clicks do not win")] += 1
            lengths.append(len(moves))
    print(f"{ORIGINAL}: {wins.total()} of {deals} won ({wins['still']} still, {wins['empty']} empty; target: 99% won)")
    if lengths:
        print(f"  clicks: {min(lengths)} to {max(lengths)}, median {statistics.median(lengths):g}")
    print(f"  CPU time: median {statistics.median(times):.2f} s (target: under 1 s), worst {max(times):.2f} s")
    return wins.total() >= 0.99 * deals and statistics.median(times) < 1


def measure_level(level, deals, size):
    dealt, times = zip(*(timed(deal, level, Random(seed), size) for seed in range(deals)), strict=True)
    clicks = [one.clicks_to_beat for one in dealt]
    print(
        f"{level}: {min(clicks)} to {max(clicks)} clicks to beat over {deals} deals, "
        f"dealt in {statistics.median(times):.2f} s (median), {max(times):.2f} s at worst"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=200)
    parser.add_argument("--size", type=read_size, default="10x10")
    options = parser.parse_args()
    met = measure_solver(options.deals, options.size)
    for level in LEVELS:
        if level != ORIGINAL:
            measure_level(level, max(1, options.deals // 10), options.size)
    return 0 if met else "Target missed: 99% of deals won, with a median under 1 s."


if __name__ == "__main__":
    sys.exit(main())
