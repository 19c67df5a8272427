"""The Judootomate and its automaton, for the page. Cells are numbered row by row."""

from functools import lru_cache
from random import Random

from marelle.judootomate import game
from marelle.judootomate.automaton import Evolution
from marelle.judootomate.coach import Coach, describe_hint
from marelle.judootomate.deals import LEVELS, Deal, code_of, deal, deal_of
from marelle.judootomate.rules import LARGEST, SMALLEST, Button, Grid, Move, cell_numbers
from marelle.workshop.bridge import Json, exposed


@exposed
def choices() -> Json:
    return {"sides": list(range(SMALLEST, LARGEST + 1)), "levels": LEVELS}


@exposed
def new_code(rows: int, columns: int, level: str) -> str:
    return code_of(deal(level, Random(), (rows, columns)))


@exposed
def start(code: str) -> Json:
    dealt = deal_of(code)
    grid = dealt.grid
    return {
        "code": code,
        "rows": grid.rows,
        "columns": grid.columns,
        "target": dealt.clicks_to_beat,
        "interior": cell_numbers(grid.interior),
        "blocks": [cell_numbers(grid.block(x, y)) for y in range(grid.rows) for x in range(grid.columns)],
        "position": _describe(grid),
    }


@exposed
def play(code: str, move: Json) -> list[Json]:
    grid = deal_of(code).grid
    y, x = divmod(move["cell"], grid.columns)
    return [_describe(grid.after(Move(Button[move["button"].upper()], x, y)))]


@exposed
def advise(deal: str, code: str) -> Json:
    grid = deal_of(code).grid
    moves = _coach(deal).winning_moves(grid)
    return {
        "moves": [{"button": button.name.lower(), "cell": y * grid.columns + x} for button, x, y in moves],
        "hint": describe_hint(moves, spelt=False),
    }


@exposed
def announce(code: str, moves: int) -> str:
    win = deal_of(code).grid.win
    assert win is not None
    return game.announce_win(win, moves)


@exposed
def judge(deal: str, moves: int) -> str | None:
    return game.compare(deal_of(deal), moves)


@exposed
def evolve(code: str, generation: int) -> Json:
    evolution = _evolution(code)
    evolution.go_to(generation)
    return {"generation": generation, "position": _describe(evolution.grid), "ending": evolution.ending()}


@exposed
def flip(code: str, cell: int) -> str:
    grid = deal_of(code).grid
    y, x = divmod(cell, grid.columns)
    return code_of(Deal(grid.flipped(x, y)))


@lru_cache(maxsize=1)
def _coach(deal: str) -> Coach:
    return Coach()


@lru_cache(maxsize=1)
def _evolution(code: str) -> Evolution:
    return Evolution(deal_of(code).grid)


def _describe(grid: Grid) -> Json:
    return {
        "code": code_of(Deal(grid)),
        "won": grid.win is not None,
        "alive": cell_numbers(grid.alive),
        "unstable": cell_numbers(grid.unstable),
    }
