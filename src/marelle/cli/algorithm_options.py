"""The options of the commands that run an algorithm."""

from collections.abc import Callable
from typing import TypeVar

import click

Command = TypeVar("Command", bound=Callable[..., None])

_seed = click.option("--graine", "seed", type=int, metavar="N", help="Fixe le hasard : même graine, mêmes tirages.")
_max_steps = click.option(
    "--max-etapes",
    "max_steps",
    type=click.IntRange(min=1),
    metavar="N",
    help="Arrête l’exécution après N étapes, et nomme la boucle en cause.",
)
indices_option = click.option(
    "--indices",
    type=click.IntRange(0, 1),
    metavar="0|1",
    help="Impose le premier indice des tableaux et des chaînes.",
)


def run_options(command: Command) -> Command:
    """Gives a command `seed`, `max_steps` and `indices`."""
    return _seed(_max_steps(indices_option(command)))
