import asyncio

from marelle.cli.screens.judootomate import AutomatonApp, GameApp
from marelle.judootomate.deals import Deal
from marelle.judootomate.notation import read_grid
from marelle.judootomate.rules import Win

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
        await pilot.press("a", "question_mark", "enter", "question_mark", "enter")
        assert app.game.grid.win is Win.EMPTY
        assert message(app).endswith("Battu !")
        await pilot.press("n")
        assert app.game.deal == NEXT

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
