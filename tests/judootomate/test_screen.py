import asyncio
from threading import Event

from marelle.cli.screens.judootomate import AutomatonApp, GameApp
from marelle.judootomate.deals import Deal
from marelle.judootomate.notation import read_grid
from marelle.judootomate.rules import Grid, Win

DEAL = Deal(read_grid(".....\n.#...\n.....\n...#.\n....."), 3)
NEXT = Deal(read_grid("#....\n.#...\n.....\n.....\n....."))


def drive(app, scenario):
    async def run():
        async with app.run_test(size=(80, 24)) as pilot:
            await scenario(pilot)

    asyncio.run(run())


def on_cell(app, x, y):
    return x * app.view.size.width // 5 + 1, y * app.view.size.height // 5


def message(app):
    return str(app.query_one("#message").render())


async def answered(pilot):
    while pilot.app.is_thinking:
        await pilot.pause(0.01)


def test_a_game_with_the_mouse():
    app = GameApp(DEAL, lambda: NEXT)

    async def scenario(pilot):
        await pilot.mouse_down("#title")
        await pilot.mouse_down(app.view, on_cell(app, 4, 0), button=3)
        assert app.game.grid.cells(app.game.grid.alive) == {(1, 1), (3, 3), (4, 0)}
        await pilot.mouse_down(app.view, on_cell(app, 0, 0))
        await pilot.mouse_down(app.view, on_cell(app, 4, 4))
        await pilot.mouse_down(app.view, on_cell(app, 2, 2), button=3)
        assert message(app).startswith("Gagné en 3 clics")

    drive(app, scenario)


def test_a_game_with_the_keys_alone():
    app = GameApp(DEAL, lambda: NEXT)

    async def scenario(pilot):
        assert [app.view.render().plain.count(sign) for sign in "×+"] == [2, 1]
        await pilot.press("left", "left", "left", "i")
        assert [app.view.render().plain.count(sign) for sign in "×+"] == [1, 0], "only the preview is left"
        await pilot.press("v")
        assert (0, 2) in app.game.grid.cells(app.game.grid.alive)
        for key in ("a", "question_mark", "enter", "question_mark", "enter"):
            await pilot.press(key)
            await answered(pilot)
        assert app.game.grid.win is Win.EMPTY
        assert message(app).endswith("Battu !")
        await pilot.press("n")
        await answered(pilot)
        assert app.game.deal == NEXT

    drive(app, scenario)


def test_the_game_goes_on_during_a_long_search_and_a_move_drops_its_answer():
    app, released = GameApp(DEAL, lambda: NEXT), Event()
    app.game.hint = lambda: released.wait(30) and (None, "Trouvé")

    async def scenario(pilot):
        await pilot.press("question_mark", "left")
        assert (message(app), app.view.cursor) == ("Recherche d’un indice…", (1, 2))
        released.set()
        await answered(pilot)
        assert message(app) == "Trouvé"
        released.clear()
        await pilot.press("question_mark", "v")
        released.set()
        await answered(pilot)
        assert (message(app), app.game.session.moves) == ("", 1)

    drive(app, scenario)


def test_a_wide_grid_takes_the_panel_s_room_and_its_rows_do_not_wrap():
    app = GameApp(Deal(Grid(30, 30, sum(1 << 31 * step for step in range(0, 30, 3)))), lambda: NEXT)

    async def scenario(pilot):
        await pilot.pause()
        assert [app.query_one(part).display for part in ("#panel", "#keys")] == [False, True]
        assert [app.view.render_line(y).text[1::2].count("·") for y in (0, 1, 2)] == [29, 30, 30]

    drive(app, scenario)


def test_the_automaton_step_by_step():
    app = AutomatonApp(DEAL, lambda: NEXT)
    app.paused = True

    async def scenario(pilot):
        await pilot.press("right", "right", "left")
        assert app.view.grid == DEAL.grid.evolved()
        await pilot.mouse_down(app.view, on_cell(app, 2, 2))
        assert message(app) == "La grille ne change plus à partir de la génération 0."

    drive(app, scenario)
