"""The Judootomate on a full screen: the game, with the mouse or the keys alone, and the whole automaton."""

from collections.abc import Callable
from typing import ClassVar

from textual.binding import Binding, BindingType

from marelle.cli.games import note
from marelle.cli.judootomate_lines import conclude
from marelle.cli.screens.game import GameScreen
from marelle.cli.screens.judootomate_grid import GridStage, GridView
from marelle.judootomate.automaton import Evolution
from marelle.judootomate.deals import Deal, code_of
from marelle.judootomate.game import Game
from marelle.judootomate.rules import Button, Grid, Move
from marelle.play.commands import Command
from marelle.play.wording import counted

_LAW = "Une case qui a 2 ou 3 voisines vivantes vit ; les autres meurent. Le bord n’est jamais recalculé."
_GAME_PANEL = """\
[b]But[/] : vider l’intérieur, ou
n’avoir plus ni × ni +.

● vivante    × mourrait
· morte      + naîtrait

[b]Clic gauche[/], [b]Entrée[/]
  recalcule les 3×3 cases
[b]Clic droit[/], [b]v[/]
  fait vivre la case
[b]Flèches[/]  choisir la case

[b]?[/]  indice    [b]d[/]  début
[b]a[/]  annuler   [b]r[/]  refaire
[b]p[/]  aperçu du clic
[b]i[/]  cases instables
[b]n[/]  nouvelle grille
[b]Échap[/]  quitter"""
_AUTOMATON_PANEL = """\
Toute la grille est
recalculée à chaque
génération.

[b]Espace[/]  pause ou reprise
[b]→[/]  génération suivante
[b]←[/]  génération précédente
[b]+ -[/]  plus ou moins vite
[b]d[/]  début
[b]n[/]  nouvelle grille
[b]Clic[/]  inverser une case
[b]Échap[/]  quitter"""
_GAME_KEYS = "[b]Entrée[/] recalculer  [b]v[/] faire vivre  [b]?[/] indice  [b]a[/] annuler  [b]Échap[/] quitter"
_AUTOMATON_KEYS = "[b]Espace[/] pause  [b]← →[/] génération  [b]+ -[/] vitesse  [b]Échap[/] quitter"
_SECONDS_A_GENERATION = (2, 1, 0.5, 0.25, 0.1)


class _GridApp(GameScreen):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("q,escape,ctrl+c", "quit"), Binding("n", "deal")]

    def __init__(self, view: GridView, panel: str, keys: str, next_deal: Callable[[], Deal]) -> None:
        super().__init__()
        self.view, self._panel, self._keys, self._next_deal = view, panel, keys, next_deal

    def stage(self) -> GridStage:
        return GridStage(self.view, self._panel, self._keys)

    def action_deal(self) -> None:
        self.think("Préparation de la grille…", self._next_deal, self._begin)

    def _begin(self, deal: Deal) -> None:
        raise NotImplementedError


class GameApp(_GridApp):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "step(0, -1)"),
        Binding("down", "step(0, 1)"),
        Binding("left", "step(-1, 0)"),
        Binding("right", "step(1, 0)"),
        Binding("enter,space,g", "press('g')"),
        Binding("v,plus", "press('d')"),
        Binding("question_mark", "hint"),
        Binding("a,ctrl+z,backspace", "travel('annuler')"),
        Binding("r,ctrl+y", "travel('refaire')"),
        Binding("d", "travel('recommencer')"),
        Binding("p", "toggle_preview"),
        Binding("i", "toggle_unstable"),
    ]

    def __init__(self, deal: Deal, next_deal: Callable[[], Deal]) -> None:
        super().__init__(GridView(deal.grid, playing=True), _GAME_PANEL, _GAME_KEYS, next_deal)
        self.game = Game(deal)

    def on_mount(self) -> None:
        self._show(_LAW)

    def on_grid_view_clicked(self, event: GridView.Clicked) -> None:
        self._click(event.move)

    def action_step(self, right: int, down: int) -> None:
        if cursor := self.view.cursor:
            self.view.move_cursor(cursor[0] + right, cursor[1] + down)

    def action_press(self, button: str) -> None:
        if cursor := self.view.cursor:
            self._click(Move(Button(button), *cursor))

    def action_hint(self) -> None:
        self.think("Recherche d’un indice…", self.game.hint, self._show_hint)

    def action_travel(self, name: str) -> None:
        self._show(self.game.travel(Command(name)) or "")

    def action_toggle_preview(self) -> None:
        self.view.shows_preview = not self.view.shows_preview
        self._show(f"L’aperçu du clic est {'affiché' if self.view.shows_preview else 'masqué'}.")

    def action_toggle_unstable(self) -> None:
        self.view.shows_unstable = not self.view.shows_unstable
        self._show(f"Les cases instables sont {'affichées' if self.view.shows_unstable else 'masquées'}.")

    def _begin(self, deal: Deal) -> None:
        self.game = Game(deal)
        self._show(_LAW)

    def _show_hint(self, hint: tuple[Move | None, str]) -> None:
        move, sentence = hint
        self._show(sentence)
        if move:
            self.view.hinted = move.x, move.y
            self.view.move_cursor(move.x, move.y)

    def _click(self, move: Move) -> None:
        before = self.game.grid
        if self.game.click(move):
            self._show("Ce clic n’a rien changé." if self.game.grid == before else "")

    def _show(self, message: str) -> None:
        game = self.game
        self.view.grid, self.view.hinted = game.grid, None
        if victory := game.victory():
            message = f"[b]{victory}[/]\n{game.comparison() or ''}"
        unstable = game.grid.unstable.bit_count()
        facts = counted(game.session.moves, "clic"), f"Cases instables : {unstable}", game.describe_target()
        self.view.refresh()
        self.write(title=" · ".join(["Judootomate", *filter(None, facts)]), message=message, code=game.describe_code())


class AutomatonApp(_GridApp):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space,enter", "pause"),
        Binding("right,r", "step(True)"),
        Binding("left,a", "step(False)"),
        Binding("plus", "speed(1)"),
        Binding("minus", "speed(-1)"),
        Binding("d", "restart"),
    ]

    def __init__(self, deal: Deal, next_deal: Callable[[], Deal]) -> None:
        super().__init__(GridView(deal.grid, playing=False), _AUTOMATON_PANEL, _AUTOMATON_KEYS, next_deal)
        self.evolution = Evolution(deal.grid)
        self.paused, self._speed = False, len(_SECONDS_A_GENERATION) // 2

    def on_mount(self) -> None:
        self._clock = self.set_interval(_SECONDS_A_GENERATION[self._speed], self._tick)
        self._show()

    def on_grid_view_clicked(self, event: GridView.Clicked) -> None:
        self.paused = True
        self._start(self.evolution.grid.flipped(event.move.x, event.move.y))

    def action_pause(self) -> None:
        self.paused = not self.paused
        self._show()

    def action_step(self, forwards: bool) -> None:
        self.paused = True
        (self.evolution.advance if forwards else self.evolution.go_back)()
        self._show()

    def action_speed(self, change: int) -> None:
        self._speed = min(max(0, self._speed + change), len(_SECONDS_A_GENERATION) - 1)
        self._clock.stop()
        self._clock = self.set_interval(_SECONDS_A_GENERATION[self._speed], self._tick)

    def action_restart(self) -> None:
        self._start(self.evolution.start)

    def _begin(self, deal: Deal) -> None:
        self._start(deal.grid)

    def _start(self, grid: Grid) -> None:
        self.evolution = Evolution(grid)
        self._show()

    def _tick(self) -> None:
        if not self.paused and not self.is_thinking and self.evolution.grid.unstable:
            self.evolution.advance()
            self._show()

    def _show(self) -> None:
        evolution = self.evolution
        self.view.grid = evolution.grid
        self.view.refresh()
        self.write(
            title=f"Automate · génération {evolution.generation}{' · en pause' if self.paused else ''}",
            message=evolution.ending() or _LAW,
            code=f"Code de la grille de départ : {code_of(Deal(evolution.start))}",
        )


def play_full_screen(deal: Deal, next_deal: Callable[[], Deal]) -> None:
    app = GameApp(deal, next_deal)
    app.run()
    conclude(app.game)


def watch_full_screen(deal: Deal, next_deal: Callable[[], Deal]) -> None:
    app = AutomatonApp(deal, next_deal)
    app.run()
    note(f"Pour revoir cette évolution : marelle judootomate --automate --code {code_of(Deal(app.evolution.start))}")
