"""`marelle python`."""

import sys
from pathlib import Path

import click

from marelle.cli.algorithm_options import indices_option
from marelle.cli.algorithms import runnable
from marelle.cli.errors import CommandError
from marelle.views.python import to_python


@click.command("python")
@click.argument("path", metavar="FICHIER")
@click.option("-o", "--sortie", "target", metavar="FICHIER", help="Écrit le programme dans ce fichier.")
@click.option("--graine", "seed", type=int, metavar="N", help="Fixe le hasard : mêmes tirages qu’avec « lancer ».")
@indices_option
def command(path: str, target: str | None, seed: int | None, indices: int | None) -> None:
    """Traduit un algorithme en un programme Python autonome, qui affiche la même chose."""
    text = to_python(runnable(path, indices), seed)
    if target in (None, "-"):
        sys.stdout.write(text)
    elif path != "-" and Path(target).exists() and Path(target).samefile(path):
        raise CommandError(f"« {target} » est l’algorithme lui-même : choisissez un autre nom.")
    else:
        Path(target).write_text(text, encoding="utf-8")
