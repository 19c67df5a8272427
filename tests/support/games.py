"""Runs a game's command in this process, with its input from a pipe."""

from importlib import import_module

from click.testing import CliRunner


def play(game, *arguments, entries=()):
    """Lets `CommandError` through."""
    command = import_module(f"marelle.cli.{game}").command
    typed = "".join(f"{entry}\n" for entry in entries)
    return CliRunner().invoke(command, list(map(str, arguments)), input=typed, catch_exceptions=False)
