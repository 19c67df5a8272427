"""`marelle pendu`: chooses the players, the rules and the computer's words."""

from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from itertools import chain
from random import Random

import click

from marelle.cli.errors import CommandError
from marelle.cli.games import at_most_one, note, read_file
from marelle.cli.pendu_lines import Table
from marelle.pendu.lexicon import Lexicon, read_lexicon
from marelle.pendu.match import Match, Mode
from marelle.pendu.picker import Word, classroom_words, draw, find_theme, word_of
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
    Table(match, _in_order(words, code, seed), installed_lexicon).play()


@cache
def installed_lexicon() -> Lexicon:
    return read_lexicon((files("spellchecker") / "resources" / "fr.json.gz").read_bytes())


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


def _in_order(words: list[Word], code: str | None, seed: int | None) -> Iterator[Word]:
    if code is None:
        return draw(words, Random(seed))
    try:
        first = word_of(code)
    except CodeError as error:
        raise CommandError(str(error)) from None
    # A class that starts from one code goes on with the same words.
    others = [word for word in words if word.text != first.text] or words
    return chain([first], draw(others, Random(first.text if seed is None else seed)))
