"""`marelle taquin --resoudre` and `--optimal`."""

import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from marelle.classroom.extras import how_to_install
from marelle.cli.errors import describe_os_error
from marelle.cli.games import note
from marelle.cli.taquin_lines import describe_code
from marelle.cli.terminal import has_colour
from marelle.play.wording import counted
from marelle.taquin.board import Board
from marelle.taquin.patterns.layout import MOST_CELLS, Layout
from marelle.taquin.solver import Solution, solve, try_to_prove
from marelle.taquin.solver.exact import Search, deepen
from marelle.taquin.text import draw

# A board that falls within so few positions is solved before Numba would have loaded.
_EASY_POSITIONS = 5_000
_SECONDS_BETWEEN_NOTES = 10

Show = Callable[[str, float], None]
"""Shows a text, and how much of the work is done."""


def print_solution(board: Board, *, optimal: bool, show_board: bool) -> None:
    if show_board:
        note(f"{describe_code(board)}\n{draw(board.grid)}")
    solution = _shortest(board) if optimal else solve(board)
    print(*solution.tiles)
    moves = counted(len(solution.tiles), "coup")
    if not solution.tiles:
        note(f"{moves} : le plateau est déjà rangé.")
    elif solution.proven:
        note(f"{moves} : c’est la solution la plus courte, minimum prouvé.")
    else:
        note(f"{moves}. Il n’est pas prouvé que ce soit le minimum : on peut peut-être faire mieux.")


def _shortest(board: Board) -> Solution:
    if isinstance(easy := try_to_prove(board, _EASY_POSITIONS), Solution):
        return easy
    search = _search_with_tables(board)
    if search is None:
        known = counted(len(solve(board).tiles), "coup")
        note(f"La recherche peut être très longue : Ctrl-C l’interrompt. Sans --optimal, vous auriez {known}.")
        search = deepen(board)
    return Solution(_follow(search), proven=True)


def _search_with_tables(board: Board) -> Search | None:
    if len(board.tiles) > MOST_CELLS:
        note(f"Au-delà de {MOST_CELLS} cases, aucune table n’accélère la recherche.")
        return None
    try:
        from marelle.taquin.patterns.search import deepen_with_tables
    except ImportError:
        note(f"L’extension « solveur » irait bien plus vite. {how_to_install('solveur')}")
        return None
    layout = Layout.of(board.rows, board.columns)
    return deepen_with_tables(board, layout, _tables(layout))


def _tables(layout: Layout) -> bytes:
    from marelle.taquin.patterns.cache import DamagedCacheError, cache_path, load_tables, save_tables
    from marelle.taquin.patterns.tables import build_tables

    path = cache_path(layout)
    try:
        if tables := load_tables(path, layout):
            return tables
        note(f"Construction des tables du solveur, une fois pour toutes, dans « {path.parent} ».")
    except DamagedCacheError:
        note(f"Les tables du solveur (« {path} ») sont abîmées ou périmées : elles sont reconstruites.")
    with _progress(total=1) as show:
        tables = build_tables(layout, lambda share: show(f"Tables : {share * 100:.0f} %", share))
    try:
        save_tables(path, layout, tables)
    except OSError as error:
        note(f"Les tables n’ont pas pu être enregistrées, et seront donc à refaire. {describe_os_error(error)}")
    return tables


def _follow(search: Search) -> tuple[int, ...]:
    with _progress(total=None) as show:
        try:
            while True:
                progress = next(search)
                positions = f"{progress.positions:,}".replace(",", " ")
                show(f"Au moins {progress.at_least} coups ; positions vues : {positions} (Ctrl-C arrête)", 0)
        except StopIteration as found:
            tiles: tuple[int, ...] = found.value
            return tiles


@contextmanager
def _progress(total: float | None) -> Iterator[Show]:
    """Holds Ctrl-C back until the next report: inside Numba's compiler it would be lost, with a traceback."""
    interrupts: list[int] = []

    def report(text: str, done: float) -> None:
        if interrupts:
            raise KeyboardInterrupt
        show(text, done)

    usual = signal.signal(signal.SIGINT, lambda number, _frame: interrupts.append(number))
    try:
        with _display(total) as show:
            yield report
    finally:
        signal.signal(signal.SIGINT, usual)


@contextmanager
def _display(total: float | None) -> Iterator[Show]:
    """A bar on a terminal; elsewhere, a line now and then."""
    if not has_colour(sys.stderr):
        due = time.monotonic() + 1

        def show(text: str, _done: float) -> None:
            nonlocal due
            if time.monotonic() >= due:
                due = time.monotonic() + _SECONDS_BETWEEN_NOTES
                note(text)

        yield show
        return

    from rich.console import Console
    from rich.progress import BarColumn, Progress, TimeElapsedColumn

    columns = BarColumn(None), TimeElapsedColumn(), "{task.description}"
    with Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("Préparation…", total=total)
        yield lambda text, done: bar.update(task, description=text, completed=done)
