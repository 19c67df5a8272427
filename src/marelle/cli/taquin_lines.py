"""The Taquin line by line. Standard output is the assignment's transcript; all the rest goes to standard error."""

import sys

from marelle.cli.games import note, read_entry
from marelle.play.commands import NOTHING_TO_DO, Command, describe_commands, read_command, travel
from marelle.play.session import Session
from marelle.taquin.board import Board
from marelle.taquin.coach import Coach
from marelle.taquin.codes import encode
from marelle.taquin.interface import affiche
from marelle.taquin.text import PROMPT, MoveError, announce_win, list_moves, read_move


def play_by_lines(deal: Board) -> None:
    session, coach = Session.start(deal), Coach()
    note(describe_code(deal))
    if sys.stdin.isatty():
        note(describe_commands())
    affiche(deal.grid)
    while not session.state.is_solved:
        print(list_moves(session.state.grid))
        following = _take_turn(session, coach)
        if following is None:
            break
        session = following
        affiche(session.state.grid)
    conclude(session, coach)


def conclude(session: Session[Board], coach: Coach) -> None:
    if not session.state.is_solved:
        note(f"Partie interrompue. Pour repartir de cette position :\nmarelle taquin --code {encode(session.state)}")
        return
    print(announce_win(session.moves))
    if session.moves:
        note(coach.verdict(session.deal, session.moves))


def describe_code(deal: Board) -> str:
    return f"Code de la partie : {encode(deal)}"


def _take_turn(session: Session[Board], coach: Coach) -> Session[Board] | None:
    """Asks until the board changes. None if the player leaves."""
    while True:
        print(PROMPT, end="")
        entry = read_entry()
        if entry is None:
            print()
            return None
        match read_command(entry):
            case None:
                try:
                    row, column = read_move(session.state.grid, entry)
                    return session.play(session.state.slide(session.state.grid[row][column]))
                except MoveError as error:
                    note(str(error))
            case Command.QUIT:
                return None
            case Command.HINT:
                note(str(coach.hint(session.state)))
            case Command.CODE:
                note(describe_code(session.deal))
            case Command.HELP:
                note(f"Tapez le numéro de la pièce à déplacer.\n{describe_commands()}")
            case command:
                if (travelled := travel(session, command)) is not session:
                    return travelled
                note(NOTHING_TO_DO[command])
