"""Runs beside the pupil's code: it sets the scene and reports, and knows no expected answer."""

import inspect
import re
from collections import Counter
from functools import partial

_STEPS = {"h": (-1, 0), "g": (0, -1), "d": (0, 1), "b": (1, 0)}
_GAME = re.compile("jou|jeu|partie|taquin|main|lanc|marr|princip|play|game|start|run|boucle")
_BOARD = re.compile("plateau|grille|tab|cases|board|^p$")
_MOVE = re.compile(r"\||possible|choix|\d\D+\d\D+\d\D+\d")
_PAUSE = re.compile(r"(appuy|press|tape).{,12}(entr[ée]e|enter|touche)|entr[ée]e pour")
_TILE = re.compile("choi|num|nombre|case|pièce")
_MOST_LAUNCHES = 12


def import_seul(pupil):
    pupil.importer("fonctions.py", strict=True)


def plusieurs_mélanges(pupil, board, moves, times):
    shuffle = pupil.fonction("fonctions.py", "mélanger")
    return [shuffle([list(row) for row in board], moves) for _ in range(times)]


def partie(pupil, path, detour):
    """The pupil chose the board's size and how long to shuffle, so the shuffle is swapped for a known walk."""
    game = _Game(pupil, path, detour)
    pupil.remplacer("fonctions.py", "mélanger", game.shuffle)
    pupil.repondre(game.answer)
    game.launch("interface.py")
    if not game.played and "gagné en" not in pupil.ecran().lower():
        _call_the_game(pupil, game)
    return {"depart": game.start, "coups": game.moves}


class _Game:
    def __init__(self, pupil, path, detour):
        self.pupil, self.path, self.detour = pupil, path, detour
        self.start, self.moves, self.played = None, [], 0
        self.asked, self.refused = [], Counter()
        self.seen = 0

    def launch(self, program):
        """Starts again with another answer, for as long as a question seems to be what stops the game."""
        first_error = None
        for _ in range(_MOST_LAUNCHES):
            self.start, self.asked, self.seen = None, [], len(self.pupil.ecran())
            try:
                self.pupil.lancer(program)
            except Exception as error:
                if self.played or not self.asked:
                    raise
                first_error = first_error or error
            if self.played or not self.asked:
                return
            self.refused[self.asked[-1]] += 1
        if first_error:
            raise first_error

    def shuffle(self, plateau, *_, **__):
        board = [list(row) for row in plateau]
        cells = [cell for row in board for cell in row]
        if cells == sorted(cells):
            back = _walk(board, self.path)[::-1]
            aside = _walk([list(row) for row in board], self.detour)
            self.start, self.moves = [list(row) for row in board], aside + aside[::-1] + back
        return board

    def answer(self, prompt):
        screen = self.pupil.ecran()
        shown = screen[self.seen :].lower()
        question = prompt.lower() or shown.strip().rpartition("\n")[2]
        if _PAUSE.search(question) and not _TILE.search(question) and self.played < len(self.moves):
            answer = ""
        elif self.start is not None and (self.played or _MOVE.search(shown)):
            self.played += 1
            answer = self.moves[self.played - 1] if self.played <= len(self.moves) else None
        else:
            answer = self.guess(question, shown)
        self.seen = len(screen) + len(f"{answer}\n")
        return answer

    def guess(self, question, shown):
        """A question before the game: a size, a level, a name. If it comes again, the last answer was refused."""
        self.refused[question] += question in self.asked
        self.asked.append(question)
        choices = ["4x4"] if re.search(r"\d ?x ?\d", shown) else []
        choices += ["oui"] if "oui" in shown else ["o"] if "o/n" in shown else []
        choices += ["4", "1", "4 4", "4,4", "oui", "o", *reversed(re.findall(r"\w+", shown))]
        return choices[self.refused[question] % len(choices)] if len(self.asked) < 30 else None


def _walk(board, path):
    """Moves the blank where the board allows, and returns the tiles that slid."""
    i, j = next((i, row.index(0)) for i, row in enumerate(board) if 0 in row)
    tiles = []
    for down, right in map(_STEPS.get, path):
        if 0 <= i + down < len(board) and 0 <= j + right < len(board[0]):
            tiles.append(board[i + down][j + right])
            board[i][j], board[i + down][j + right] = tiles[-1], 0
            i, j = i + down, j + right
    return tiles


def _call_the_game(pupil, game):
    """The game may be a function to call from the console, under a name of the pupil's choice."""
    interface = pupil.importer("interface.py")
    functions = {
        name: value
        for name, value in reversed(vars(interface).items())
        if inspect.isfunction(value) and value.__module__ == interface.__name__
    }
    named = [name for name in functions if _GAME.search(name.lower())]
    playing = [name for name, function in functions.items() if "mouvement" in function.__code__.co_names]
    for name in sorted({*named, *playing}, key=lambda name: (name not in playing, name not in named, name))[:1]:
        pupil.noter(f"interface.py ne lance pas la partie : elle a été jouée en appelant « {name} ».")
        game.launch(partial(_call, functions[name], game))


def _call(function, game):
    solved = [list(range(start, start + 4)) for start in range(0, 16, 4)]
    parameters = inspect.signature(function).parameters.values()
    needed = [parameter.name for parameter in parameters if parameter.default is parameter.empty]
    function(*(game.shuffle(solved) if _BOARD.search(parameter) else 4 for parameter in needed))
