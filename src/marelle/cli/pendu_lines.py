"""The Pendu, played line by line. Standard output gets the screens and the results; the rest goes to standard error."""

import getpass
import sys
import time
from collections.abc import Callable, Iterator

import click

from marelle.cli.games import has_screen, note, read_entry
from marelle.cli.terminal import has_colour
from marelle.pendu.lexicon import Lexicon
from marelle.pendu.match import Match, other, reminder
from marelle.pendu.opponent import choose_letter
from marelle.pendu.picker import Word, code_of
from marelle.pendu.rules import MAX_MISTAKES, Phase, Refused, gallows, read_letter, read_word
from marelle.play.commands import Command, describe_commands, read_command

_COMMANDS = describe_commands(Command.HINT, Command.RESTART, Command.CODE, Command.QUIT)
_SECONDS_TO_READ = 1.0
# What fits under the gallows on a terminal of 24 lines, if each takes two.
_REMARKS_KEPT = 4


class _Left(Exception):
    """The players quit, or the input has ended."""


class _Restarted(Exception):
    pass


class Table:
    """Where a match is played."""

    def __init__(self, match: Match, words: Iterator[Word], lexicon: Callable[[], Lexicon]) -> None:
        self.match, self._words, self._lexicon = match, words, lexicon
        self._at_keyboard = sys.stdin.isatty()
        self._redraws = has_screen()
        self._colours = has_colour(sys.stdout)
        self._picked: Word | None = None
        self._remarks: list[str] = []

    def play(self) -> None:
        while True:
            try:
                for guesser in self.match.guessers:
                    self._play_phase(guesser)
                if not self._another_round():
                    break
            except _Restarted:
                self.match = Match(self.match.mode, self.match.rules)
                self._remark("La partie recommence : les scores sont remis à zéro.")
            except _Left:
                note("Partie interrompue.")
                break
        print("", *self._scores(), self.match.verdict, sep="\n")

    def _play_phase(self, guesser: int) -> None:
        phase = self.match.begin(self._pick_word(other(guesser)))
        self._show(phase, guesser)
        if not self.match.is_computer(guesser):
            if self._picked:
                note(self._describe_code())
            if self._at_keyboard:
                note(_COMMANDS)
        while not phase.over:
            phase = self._computer_guesses(phase) if self.match.is_computer(guesser) else self._player_guesses(phase)
            if phase.over:
                self.match = self.match.scored(phase, guesser)
            self._show(phase, guesser)
        self._remark(self.match.outcome(phase, guesser))
        if self.match.is_computer(guesser):
            self._pause(3)
            del self._remarks[:-1]  # Under the next word, its reasons would seem to be about that one.

    def _pick_word(self, picker: int) -> str:
        self._picked = next(self._words) if self.match.is_computer(picker) else None
        if self._picked:
            return self._picked.text
        while True:
            try:
                return read_word(
                    self._ask(f"Joueur {picker}, tapez votre mot (il reste invisible) : ", unseen=True),
                    self.match.rules,
                )
            except Refused as reason:
                note(str(reason))

    def _computer_guesses(self, phase: Phase) -> Phase:
        guess = choose_letter(self._lexicon(), phase.masked, phase.tried)
        self._pause()
        self._remark(guess.proposal)
        return phase.guess(guess.letter)

    def _player_guesses(self, phase: Phase) -> Phase:
        while True:
            entry = self._ask("Votre lettre : ")
            if command := read_command(entry):
                note(self._answer(command, phase))
                continue
            try:
                letter = read_letter(entry, phase.rules)
            except Refused as reason:
                note(str(reason))
                continue
            if again := reminder(phase, letter):
                self._remark(again)
            return phase.guess(letter)

    def _answer(self, command: Command, phase: Phase) -> str:
        match command:
            case Command.QUIT:
                raise _Left
            case Command.RESTART:
                raise _Restarted
            case Command.HINT:
                return choose_letter(self._lexicon(), phase.masked, phase.tried).hint
            case Command.CODE:
                return self._describe_code()
            case Command.HELP:
                return f"Tapez une lettre. {_COMMANDS}"
            case _:
                return "Au pendu, une lettre jouée ne se reprend pas : on sait déjà si elle est dans le mot."

    def _another_round(self) -> bool:
        try:
            answer = self._ask("Une autre manche ? (oui/non) ").lower()
        except _Left:
            return False
        if read_command(answer) is Command.RESTART:
            raise _Restarted
        return answer == "oui" or (answer == "o" and self._at_keyboard)

    def _describe_code(self) -> str:
        if self._picked is None:
            return "Seuls les mots choisis par l’ordinateur ont un code."
        return f"Code de la partie : {code_of(self._picked)}"

    def _ask(self, prompt: str, *, unseen: bool = False) -> str:
        if self._at_keyboard and unseen:
            entry = _read_unseen(prompt)
        else:
            if self._at_keyboard:
                sys.stdout.flush()
                print(prompt, end="", file=sys.stderr, flush=True)
            entry = read_entry()
        if entry is None:
            if self._at_keyboard:
                note("")
            raise _Left
        self._remarks.clear()
        return entry

    def _remark(self, text: str) -> None:
        """Says something that must outlive the clearing of the screen, until a player types again."""
        self._remarks.append(text)
        print(text, flush=True)

    def _pause(self, beats: int = 1) -> None:
        """Leaves time to read what the computer did, before the screen is cleared."""
        if self._redraws:
            time.sleep(beats * _SECONDS_TO_READ)

    def _scores(self) -> list[str]:
        return [f"Score joueur {player} : {score}" for player, score in enumerate(self.match.scores, 1)]

    def _show(self, phase: Phase, guesser: int) -> None:
        theme = self._picked and self._picked.theme
        if self._redraws:
            click.clear()
        lines = [
            f"Joueur {guesser}{' (l’ordinateur)' if self.match.is_computer(guesser) else ''}",
            *self._scores(),
            *gallows(phase.mistakes),
            # On a screen, underscores run together and cannot be counted.
            " ".join(phase.masked) if self._redraws else phase.masked,
            f"Lettres essayées : {' '.join(self._coloured(letter, phase) for letter in phase.tried)}".rstrip(),
            f"Erreurs : {phase.mistakes}/{MAX_MISTAKES}",
            *([f"Thème : {theme}"] if theme else []),
            "",
            *(self._remarks[-_REMARKS_KEPT:] if self._redraws else []),
        ]
        print(*lines, sep="\n", flush=True)

    def _coloured(self, letter: str, phase: Phase) -> str:
        return click.style(letter, fg="green" if phase.holds(letter) else "red") if self._colours else letter


def _read_unseen(prompt: str) -> str | None:
    try:
        return getpass.getpass(prompt, sys.stderr)
    except EOFError:
        return None
    except UnicodeDecodeError as error:
        # Erasing an accented letter can leave half of it behind. The word is then refused, and asked again.
        note("")
        return error.object.decode(errors="replace")
