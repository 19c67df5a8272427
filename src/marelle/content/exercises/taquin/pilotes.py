"""Runs beside the pupil's code: it sets the scene and reports, and knows no expected answer."""

import inspect
import re

_STEPS = {"h": (-1, 0), "g": (0, -1), "d": (0, 1), "b": (1, 0)}
_GAME = re.compile("jou|jeu|partie|taquin|main|lanc|marr|princip|play|game|start|run|boucle")
_BOARD = re.compile("plateau|grille|tab|cases|board|^p$")


def import_seul(pupil):
    pupil.importer("fonctions.py", strict=True)


def plusieurs_mélanges(pupil, board, moves, times):
    shuffle = pupil.fonction("fonctions.py", "mélanger")
    return [shuffle([list(row) for row in board], moves) for _ in range(times)]


def partie(pupil, path, detour):
    """The pupil chose the board's size and how long to shuffle, so the shuffle is swapped for a known walk."""
    game = _Game(path, detour)
    pupil.remplacer("fonctions.py", "mélanger", game.shuffle)
    pupil.repondre(game.answer)
    pupil.lancer("interface.py")
    if not game.played and "gagné en" not in pupil.ecran().lower():
        _call_the_game(pupil, game)
    return {"depart": game.start, "coups": game.moves}


class _Game:
    def __init__(self, path, detour):
        self.path, self.detour = path, detour
        self.start, self.moves = None, []
        self.played = self.questions = 0

    def shuffle(self, plateau, *_, **__):
        board = [list(row) for row in plateau]
        cells = [cell for row in board for cell in row]
        if cells == sorted(cells):
            back = _walk(board, self.path)[::-1]
            aside = _walk([list(row) for row in board], self.detour)
            self.start, self.moves = [list(row) for row in board], aside + aside[::-1] + back
        return board

    def answer(self, prompt):
        if self.start is None:
            # A question before the game: most likely a size, or a number of moves.
            self.questions += 1
            return None if self.questions > 6 else "o" if re.search(r"o(ui)?/n", prompt.lower()) else "4"
        self.played += 1
        return self.moves[self.played - 1] if self.played <= len(self.moves) else None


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
        solved = [list(range(start, start + 4)) for start in range(0, 16, 4)]
        parameters = inspect.signature(functions[name]).parameters.values()
        needed = [parameter.name for parameter in parameters if parameter.default is parameter.empty]
        arguments = [game.shuffle(solved) if _BOARD.search(parameter) else 4 for parameter in needed]
        pupil.noter(f"interface.py ne lance pas la partie : elle a été jouée en appelant « {name} ».")
        pupil.lancer(lambda name=name, arguments=arguments: functions[name](*arguments))
