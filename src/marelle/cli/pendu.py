"""`marelle pendu`: chooses the players, the rules and the computer's words."""

import click

from marelle.cli.errors import CommandError
from marelle.cli.games import at_most_one, note, read_file
from marelle.cli.pendu_lines import Table
from marelle.pendu.lexicon import installed_lexicon
from marelle.pendu.match import Match, Mode
from marelle.pendu.picker import Word, classroom_words, find_theme, in_order
from marelle.pendu.rules import MAX_MISTAKES, Refused, Rules
from marelle.pendu.words import LEVELS, THEMES
from marelle.play.codes import CodeError


@click.command(
    "pendu",
    help=f"Le jeu du pendu : trouvez le mot lettre par lettre, avant la {MAX_MISTAKES}e erreur.\n\n"
    "Sans option, deux joueurs choisissent un mot à tour de rôle. "
    "Tapez « ? » pour un indice, « aide » pour les autres commandes.",
)
@click.option("--solo", is_flag=True, help="L’ordinateur choisit le mot, vous le devinez.")
@click.option("--contre-ordinateur", "against", is_flag=True, help="L’ordinateur est le joueur 2 : il devine aussi.")
@click.option("--theme", metavar="THÈME", help=f"Le thème des mots de l’ordinateur : {', '.join(THEMES)}.")
@click.option(
    "--niveau",
    "level",
    type=click.Choice(LEVELS, case_sensitive=False),
    metavar="NIVEAU",
    help=f"Le niveau de ses mots : {', '.join(LEVELS)}.",
)
@click.option("--mots", "path", metavar="FICHIER", help="Il choisit dans votre liste : texte, CSV, Word, Excel…")
@click.option("--code", metavar="CODE", help="Il commence par le mot qui porte ce code.")
@click.option("--graine", "seed", type=int, metavar="N", help="Fixe le hasard : même graine, mêmes mots.")
@click.option(
    "--regles-origine",
    "original",
    is_flag=True,
    help="Les règles d’origine : le point va au perdant, une mauvaise lettre répétée compte, pas d’accents.",
)
def command(
    solo: bool,
    against: bool,
    theme: str | None,
    level: str | None,
    path: str | None,
    code: str | None,
    seed: int | None,
    original: bool,
) -> None:
    at_most_one({"--solo": solo, "--contre-ordinateur": against})
    at_most_one({"--mots": path is not None, "--theme" if theme else "--niveau": bool(theme or level)})
    picks = solo or any(option is not None for option in (theme, level, path, code))
    mode = Mode.AGAINST_COMPUTER if against else Mode.SOLO if picks else Mode.TWO_PLAYERS
    words = _classroom_words(theme, level) if path is None else _teachers_words(path)
    match = Match(mode, Rules.ORIGINAL if original else Rules.USUAL)
    try:
        picks_to_come = in_order(words, code, seed)
    except CodeError as error:
        raise CommandError(str(error)) from None
    Table(match, picks_to_come, installed_lexicon).play()


def _classroom_words(theme: str | None, level: str | None) -> list[Word]:
    if theme is not None and find_theme(theme) is None:
        raise CommandError(f"Le thème « {theme} » n’existe pas. Au choix : {', '.join(THEMES)}.")
    return classroom_words(theme and find_theme(theme), level)


def _teachers_words(path: str) -> list[Word]:
    from marelle.pendu.wordlist import read_word_list

    try:
        found = read_word_list(read_file(path))
    except Refused as error:
        raise CommandError(f"« {path} » : {error}") from None
    note(found.note())
    return found.words
