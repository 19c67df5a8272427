import asyncio

from marelle.cli.screens.taquin import BoardView, TaquinApp
from marelle.taquin.board import Board

DEAL = Board(3, 3, (1, 2, 5, 3, 4, 0, 6, 7, 8))
NEXT_DEAL = Board(3, 3, (1, 0, 2, 3, 4, 5, 6, 7, 8))


def test_a_game_by_keys_and_mouse():
    app = TaquinApp(DEAL, lambda: NEXT_DEAL)

    def message():
        return str(app.query_one("#message").render())

    async def play():
        async with app.run_test() as pilot:
            await pilot.press("left", "up", "a", "question_mark")
            while app.is_thinking:
                await pilot.pause(0.01)
            assert app.session.state == DEAL
            assert "déplacez la pièce 5" in message()
            await pilot.press("down")
            lines = app.query_one(BoardView).render().plain.split("\n")
            place = next((line.index("1"), y) for y, line in enumerate(lines) if "1" in line)
            await pilot.click(BoardView, offset=place)
            await pilot.press("up")
            assert message() == "Gagné en 3 coups.\nBravo : on ne peut pas faire mieux (3 coups)."
            await pilot.press("n")
            assert (app.session.state, app.session.moves) == (NEXT_DEAL, 0)

    asyncio.run(play())
