"""`marelle taquin`: chooses the deal, then plays or solves it."""

from random import Random

import click

from marelle.cli.errors import WRONG_ALGORITHM, CommandError
from marelle.cli.games import at_most_one, has_screen
from marelle.play.codes import CodeError
from marelle.taquin.board import Board, BoardError, explain_unsolvable
from marelle.taquin.codes import decode
from marelle.taquin.deals import random_deal, shuffled
from marelle.taquin.text import read_board, read_size

_USUAL_SIZE = 4, 4
_LONGEST_SHUFFLE = 100_000


@click.command(
    "taquin",
    help="Le jeu du taquin : faites glisser les pièces pour les ranger, la case vide (0) en haut à gauche.\n\n"
    "Tapez le numéro d’une pièce pour la déplacer, « ? » pour un indice, « aide » pour les autres commandes.",
)
@click.option("--taille", "size", metavar="LxC", help="Lignes et colonnes, de 2x2 à 10x10 (par défaut : 4x4).")
@click.option(
    "--melange",
    "shuffle",
    type=int,
    metavar="N",
    help="Mélange en N coups. Sinon, le plateau est tiré au sort parmi tous ceux qui ont une solution.",
)
@click.option("--plateau", "tiles", metavar="PIÈCES", help='Le plateau, ligne par ligne : "1 2 0 3 4 5 6 7 8".')
@click.option("--code", metavar="CODE", help="Joue la partie qui porte ce code.")
@click.option("--graine", "seed", type=int, metavar="N", help="Fixe le hasard : même graine, même plateau.")
@click.option("--plein-ecran", "full_screen", is_flag=True, help="Joue en plein écran, avec les flèches ou la souris.")
@click.option("--resoudre", "solving", is_flag=True, help="Affiche les pièces à déplacer pour gagner.")
@click.option("--optimal", is_flag=True, help="Comme --resoudre, en exigeant la solution la plus courte.")
def command(
    size: str | None,
    shuffle: int | None,
    tiles: str | None,
    code: str | None,
    seed: int | None,
    full_screen: bool,
    solving: bool,
    optimal: bool,
) -> None:
    at_most_one({"--plateau": tiles is not None, "--code": code is not None, "--melange": shuffle is not None})
    at_most_one({"--code": code is not None, "--taille": size is not None})
    at_most_one({"--plein-ecran": full_screen, "--optimal" if optimal else "--resoudre": solving or optimal})
    chance = Random(seed)
    try:
        shape = None if size is None else read_size(size)
        if tiles is not None:
            board = read_board(tiles, shape)
        else:
            board = _deal(shape or _USUAL_SIZE, shuffle, chance) if code is None else decode(code)
    except (BoardError, CodeError) as error:
        raise CommandError(str(error)) from None
    if not board.is_solvable:
        raise CommandError(explain_unsolvable(board), WRONG_ALGORITHM)

    if solving or optimal:
        from marelle.cli.taquin_solving import print_solution

        print_solution(board, optimal=optimal, show_board=tiles is None)
    elif full_screen:
        if not has_screen():
            raise CommandError("Le plein écran demande un terminal. Retirez --plein-ecran pour jouer ligne par ligne.")
        from marelle.cli.screens.taquin import play_full_screen

        play_full_screen(board, lambda: _deal((board.rows, board.columns), shuffle, chance))
    else:
        from marelle.cli.taquin_lines import play_by_lines

        play_by_lines(board)


def _deal(shape: tuple[int, int], shuffle: int | None, chance: Random) -> Board:
    if shuffle is None:
        return random_deal(*shape, chance)
    if not 0 <= shuffle <= _LONGEST_SHUFFLE:
        raise CommandError(f"--melange attend un nombre de coups entre 0 et {_LONGEST_SHUFFLE}, pas {shuffle}.")
    return shuffled(*shape, shuffle, chance)
