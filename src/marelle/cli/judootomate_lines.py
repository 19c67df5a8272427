"""The Judootomate line by line. Standard output gets the grids and the win; all the rest goes to standard error."""

import sys

from marelle.cli.games import note, read_entry
from marelle.judootomate.automaton import Evolution
from marelle.judootomate.deals import Deal, code_of
from marelle.judootomate.game import Game
from marelle.judootomate.notation import HOW_TO_MOVE, NotationError, read_move, write_grid
from marelle.judootomate.rules import Grid
from marelle.play.commands import Command, describe_commands, read_command
from marelle.play.wording import counted

_HELP = f"{HOW_TO_MOVE}\n{describe_commands()}"


def play_by_lines(game: Game) -> None:
    note(game.describe_code())
    if game.deal.clicks_to_beat:
        note(game.describe_target())
    if sys.stdin.isatty():
        note(_HELP)
    print(write_grid(game.grid))
    while not game.grid.win and (entry := read_entry()) is not None and read_command(entry) is not Command.QUIT:
        if entry and _obey(game, entry):
            print(f"\n{write_grid(game.grid)}")
    conclude(game)


def conclude(game: Game) -> None:
    if victory := game.victory():
        if comparison := game.comparison():
            note(comparison)
        print(victory)
    else:
        code = code_of(Deal(game.grid) if game.session.moves else game.deal)
        note(f"Partie interrompue. Pour repartir de cette position : marelle judootomate --code {code}")


def _obey(game: Game, entry: str) -> bool:
    """Whether the grid is to be printed again."""
    match read_command(entry):
        case None:
            return _click(game, entry)
        case Command.HINT:
            note(game.hint()[1])
        case Command.CODE:
            note(game.describe_code())
        case Command.HELP:
            note(_HELP)
        case command:
            refusal = game.travel(command)
            if refusal is None:
                return True
            note(refusal)
    return False


def _click(game: Game, entry: str) -> bool:
    try:
        move = read_move(entry)
    except NotationError as error:
        note(str(error))
        return False
    if not game.click(move):
        note(f"Ce clic est hors de la grille : X va de 0 à {game.grid.columns - 1}, Y de 0 à {game.grid.rows - 1}.")
    return True


def print_generations(grid: Grid, most: int) -> None:
    evolution = Evolution(grid)
    print(write_grid(grid))
    while evolution.generation < most and not evolution.ending():
        evolution.advance()
        print(f"\n{write_grid(evolution.grid)}")
    note(evolution.ending() or f"Arrêt après {counted(most, 'génération')} : la grille évolue encore.")
