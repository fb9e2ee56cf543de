"""The start screen."""

from axisgame.storage import saves, shelf
from tests.support import game_from
from tests.tui.player import playing


async def test_a_new_game_is_autosaved_and_continued_with_its_names():
    async with playing() as player:
        await player.press("n", *"War", "tab", *"[b]Zoë", "enter")
        assert player.sees("USSR ([b]Zoë) to play")
        await player.press("enter", "8", "enter")
        assert [path.name for path in shelf.listing()] == ["war.autosave.json"]
    async with playing() as player:
        assert player.sees("War · Round 1 · USSR · Combat move")
        await player.press("enter")
        assert player.state.cash["USSR"] == 0
        assert player.game.seats["USSR"].name == "[b]Zoë"


async def test_load_previews_a_save_and_explains_a_damaged_one():
    good = shelf.path_for("good")
    saves.save(game_from('title = "Good"\nround = 4\npower = "Japan"'), good)
    shelf.path_for("torn").write_text(good.read_text()[:500])
    async with playing() as player:
        await player.press("l")
        await player.click_row("torn")
        assert player.sees("damaged")
        await player.press("enter")
        assert player.on == "LoadGame"
        await player.click_row("good")
        assert player.sees("Round 4 · Japan · Research")
        await player.press("enter")
        assert player.sees("Japan to play")


async def test_a_game_starts_on_another_map():
    async with playing() as player:
        await player.press("n", "ctrl+o", "enter")
        assert player.state.board.name == "eastern-front"
