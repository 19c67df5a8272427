"""`marelle corriger`: grades a class's hand-ins."""

import shutil
import statistics
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from importlib.util import find_spec
from pathlib import Path

import click

from marelle.classroom.checking.verdict import french_number, shortened
from marelle.classroom.extras import how_to_install
from marelle.classroom.handins.roster import find_handins
from marelle.classroom.marking import CLASS_PAGE, mark_class, result_names
from marelle.classroom.results.folder import ResultsFolder
from marelle.classroom.results.rows import Row
from marelle.cli.classroom import own_folder, using_exercise
from marelle.cli.errors import CommandError
from marelle.cli.terminal import has_colour
from marelle.play.wording import counted


@click.command("corriger")
@click.argument("name", metavar="EXERCICE")
@click.argument("paths", metavar="CHEMIN...", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option(
    "-o",
    "--sortie",
    "output",
    type=click.Path(file_okay=False, path_type=Path),
    default="resultats",
    metavar="DOSSIER",
    help="Où écrire les notes et les rapports ; « resultats » par défaut.",
)
@click.option("--ecraser", "overwrite", is_flag=True, help="Remplace aussi les résultats que vous avez modifiés.")
def command(name: str, paths: tuple[Path, ...], output: Path, overwrite: bool) -> None:
    """Note les copies d’une classe : notes.xlsx, notes.csv, notes.json, et des rapports en HTML.

    Un CHEMIN est un dossier de zips, un zip de zips, un dossier par élève, un export de Moodle, ou une seule copie.
    Les copies ne sont jamais modifiées.
    """
    if not find_spec("xlsxwriter"):
        raise CommandError(f"la correction n’est pas installée.\n{how_to_install('prof')}")
    with using_exercise(name) as exercise, ExitStack() as closing:
        folder = ResultsFolder(output)
        handins = find_handins(paths, exercise, closing, folder.own_paths() | own_folder(name))
        if not handins:
            raise CommandError(f"il n’y a aucune copie dans « {paths[0]} ».")
        given_up = [] if overwrite else _ask_for(folder.edited(result_names(handins)), output)
        with folder, _progress(len(handins)) as advance:
            rows = mark_class(exercise, handins, folder, advance)
            # The teacher may have saved a file while the class was being graded.
            if not overwrite and (edited := [name for name in folder.edited() if name not in given_up]):
                raise _refusal(edited, output)
            folder.publish()
    _print(rows, exercise.out_of, output)


def _ask_for(edited: list[str], output: Path) -> list[str]:
    """Returns the edited files, once the teacher has agreed to lose them."""
    if edited and sys.stdin.isatty() and sys.stderr.isatty():
        click.echo(f"{_describe(edited, output)}\nRemplacer, et perdre ces modifications ? [o/N] ", err=True, nl=False)
        if sys.stdin.readline().strip().lower() in ("o", "oui"):
            return edited
    if edited:
        raise _refusal(edited, output)
    return []


def _describe(edited: list[str], output: Path) -> str:
    others = f", comme {counted(len(edited) - 1, 'autre')}" if len(edited) > 1 else ""
    return f"« {output / edited[-1]} » a été modifié ou ne vient pas de Marelle{others}."


def _refusal(edited: list[str], output: Path) -> CommandError:
    advice = "Rien n’a été écrit. Choisissez un autre dossier avec -o, ou ajoutez --ecraser."
    return CommandError(f"{_describe(edited, output)}\n{advice}")


@contextmanager
def _progress(total: int) -> Iterator[Callable[[], None]]:
    if not has_colour(sys.stderr):
        yield lambda: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn

    columns = ("Correction", BarColumn(), MofNCompleteColumn(), TimeElapsedColumn())
    with Progress(*columns, console=Console(stderr=True), transient=True) as progress:
        task = progress.add_task("", total=total)
        yield lambda: progress.advance(task)


def _print(rows: Sequence[Row], out_of: float, output: Path) -> None:
    width = min(max(len(row.pupil) for row in rows), 40)
    room = max(shutil.get_terminal_size().columns - width - 11, 30) if sys.stdout.isatty() else sys.maxsize
    for row in rows:
        remark = shortened("".join(filter(str.isprintable, " ".join(row.notes))), room)
        click.echo(f"{row.pupil:{width}}  {french_number(row.mark):>5}  {remark}".rstrip())
    mean = f"{french_number(statistics.fmean(row.mark for row in rows))} / {french_number(out_of)}"
    click.echo(f"\n{counted(len(rows), 'copie')}, moyenne : {mean}.", err=True)
    if doubtful := [row.pupil for row in rows if row.is_doubtful]:
        click.echo(f"À vérifier : {', '.join(doubtful)}.", err=True)
    click.echo(f"Notes : {output / 'notes.xlsx'}\nBilan et rapports : {output / CLASS_PAGE}", err=True)
