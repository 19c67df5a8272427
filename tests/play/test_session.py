import pytest

from marelle.play.commands import Command, describe_commands, read_command, travel
from marelle.play.session import Session
from marelle.play.wording import counted

PLAYED = Session.start("a").play("b").play("c")


def test_undo_then_redo_comes_back():
    assert (PLAYED.undo().state, PLAYED.undo().moves) == ("b", 1)
    assert PLAYED.undo().redo() == PLAYED


def test_a_move_forgets_what_was_undone():
    session = PLAYED.undo().play("d")
    assert session.states == ("a", "b", "d")
    assert not session.can_redo


def test_a_restart_loses_nothing():
    session = travel(PLAYED, Command.RESTART)
    assert (session.state, session.moves) == ("a", 0)
    assert session.redo().redo() == PLAYED


@pytest.mark.parametrize("command", [Command.UNDO, Command.REDO, Command.RESTART])
def test_a_fresh_session_has_nowhere_to_go(command):
    session = Session.start("a")
    assert travel(session, command) is session


@pytest.mark.parametrize(
    ("entry", "command"),
    [(" Annuler\r", Command.UNDO), ("?", Command.HINT), (">", Command.REDO), ("a", None), ("q", None), ("", None)],
)
def test_commands_are_words_or_signs_never_letters(entry, command):
    assert read_command(entry) is command


def test_help_lists_the_commands_that_a_game_has():
    assert describe_commands(Command.HINT, Command.QUIT) == "Commandes : ? (un indice), quitter."


def test_plurals_start_at_two():
    assert [counted(n, "coup") for n in range(3)] == ["0 coup", "1 coup", "2 coups"]
