"""How long `marelle corriger` takes on a class of Taquin zips, and in how much memory, for two sizes of class.

python benchmarks/grading.py [--sizes 35 350] [--cold]

Four hand-ins in ten are right and the others wrong, each in its own way; one in 35 never ends. Needs Linux, for memory.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from itertools import cycle
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))

from support.classroom import under, write, zipped
from support.taquin_handins import RIGHT, WRONG

CLASS = 35
TARGETS = {35: "60 s on two cores", 350: "ten times that, in the same memory"}


def make_class(folder, size):
    """Returns who should get full marks."""
    right, wrong = cycle(RIGHT.values()), (files for files, _ in WRONG.values())
    works = [(True, next(right)) for _ in range(14)] + [(False, files) for files in list(wrong)[::2][:20]]
    works.append((False, WRONG["never ends"][0]))
    for number in range(size):
        # No two are alike, so that no cache can serve one pupil with another's result.
        files = {name: f"{text}\n# {number}\n" for name, text in works[number % CLASS][1].items()}
        write(folder, {f"Élève {number:03}.zip": zipped(under("Taquin", files))})
    return [works[number % CLASS][0] for number in range(size)]


def resident(pid):
    """Of a process and its children, in MiB."""
    try:
        own = int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 2**20
        children = " ".join(path.read_text() for path in Path(f"/proc/{pid}/task").glob("*/children"))
    except OSError:
        return 0
    return own + sum(map(resident, children.split()))


def measure(size, environment):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        expected = make_class(folder / "copies", size)
        command = [sys.executable, "-m", "marelle", "corriger", "taquin", folder / "copies", "-o", folder / "notes"]
        start, before, peak = time.perf_counter(), os.times(), 0
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, env=environment)
        while process.poll() is None:
            peak = max(peak, resident(process.pid))
            time.sleep(0.05)
        seconds, after = time.perf_counter() - start, os.times()
        marks = [copy["note"] for copy in json.loads((folder / "notes" / "notes.json").read_bytes())["copies"]]
    assert [mark == 20 for mark in marks] == expected
    processor = after.children_user + after.children_system - before.children_user - before.children_system
    return seconds, processor, peak


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="+", default=[35, 350])
    parser.add_argument("--cold", action="store_true", help="each run makes Pyodide's snapshot, as the first ever does")
    options = parser.parse_args()
    first = None
    if not options.cold:
        measure(1, os.environ)
    for size in options.sizes:
        with tempfile.TemporaryDirectory() as cache:
            figures = measure(size, os.environ | ({"XDG_CACHE_HOME": cache} if options.cold else {}))
        first = first or figures
        seconds, processor, peak = figures
        ratios = ", ".join(f"×{figure / base:.2f}" for figure, base in zip(figures, first, strict=True))
        measured = f"{seconds:6.1f} s, {processor:6.1f} s of processor, {peak:4.0f} MiB at most ({ratios})"
        print(f"{size:4} hand-ins: {measured}; target: {TARGETS.get(size, 'none')}", flush=True)


if __name__ == "__main__":
    main()
