"""What a player can type at any game's prompt, instead of a move."""

from enum import Enum
from typing import TypeVar

from marelle.play.session import Session

State = TypeVar("State")


class Command(Enum):
    HINT = "?"
    UNDO = "annuler"
    REDO = "refaire"
    RESTART = "recommencer"
    CODE = "code"
    HELP = "aide"
    QUIT = "quitter"


# No command is a single letter: in the Pendu, a letter is a move.
_SPELLINGS = {command.value: command for command in Command} | {
    "indice": Command.HINT,
    "<": Command.UNDO,
    ">": Command.REDO,
    "<<": Command.RESTART,
}

NOTHING_TO_DO = {
    Command.UNDO: "Il n’y a aucun coup à annuler.",
    Command.REDO: "Il n’y a aucun coup à refaire.",
    Command.RESTART: "La partie est déjà à son début.",
}
"""The commands that `travel` takes, and what to say when one leaves the session as it was."""


def read_command(entry: str) -> Command | None:
    return _SPELLINGS.get(entry.strip().lower())


def describe_commands(*commands: Command) -> str:
    """One line of help on `commands`; on all of them if none is given."""
    names = ("? (un indice)" if command is Command.HINT else command.value for command in commands or Command)
    return f"Commandes : {', '.join(names)}."


def travel(session: Session[State], command: Command) -> Session[State]:
    """Undoes, redoes or restarts."""
    return {Command.UNDO: session.undo, Command.REDO: session.redo, Command.RESTART: session.restart}[command]()
