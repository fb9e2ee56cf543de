"""The start screen."""

import pytest

from axisgame.storage import save_folder, saves
from tests.support import game_from
from tests.tui.player import playing


async def test_a_new_game_is_autosaved_and_continued_with_its_names():
    async with playing() as player:
        await player.press("n", "enter", *"War", "tab", *"[b]Zoë", "enter")
        assert player.sees("USSR ([b]Zoë) to play")
        await player.press("enter", "8", "enter")
        assert [path.name for path in save_folder.listing()] == ["war.autosave.json"]
    async with playing() as player:
        assert player.sees("War · Round 1 · USSR · Combat move")
        await player.press("enter")
        assert player.state.cash["USSR"] == 0
        assert player.game.seats["USSR"].name == "[b]Zoë"


async def test_load_previews_a_save_and_explains_a_damaged_one():
    good = save_folder.path_for("good")
    saves.save(game_from('title = "Good"\nround = 4\npower = "Japan"'), good)
    save_folder.path_for("torn").write_text(good.read_text()[:500])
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
        await player.press("n", "enter", "ctrl+o", "up", "up", "enter", "enter")
        assert player.state.board.name == "eastern-front"


async def test_a_save_is_renamed_but_not_to_another_games_name():
    for seed, name in enumerate(["Old", "Other"]):
        saves.save(game_from(f'title = "{name}"\nseed = {seed}'), save_folder.path_for(name))
    async with playing() as player:
        await player.press("l")
        await player.click_row("old")
        await player.press("r")
        await player.type("other")
        assert player.sees("Another game has that name")
        await player.type("New")
        assert sorted(path.name for path in save_folder.listing()) == ["new.json", "other.json"]
        await player.press("enter")
        assert player.game.name == "New"


async def test_a_damaged_save_is_deleted_after_asking(saves_folder):
    saves_folder.mkdir()
    save_folder.path_for("torn").write_text("{ half")
    async with playing() as player:
        await player.press("l", "r", "d", "escape")
        assert player.on == "LoadGame" and save_folder.listing()
        await player.press("d", "y")
        assert player.sees("There are no saves") and not save_folder.listing()
        await player.press("d", "r", "enter", "escape")
        assert not player.sees("Continue")


@pytest.mark.parametrize("keys", ["n enter enter", "n enter W enter", "b enter", "a enter", "t"])
async def test_a_new_game_never_has_the_name_of_a_saved_one(keys):
    names = []
    for _ in range(2):
        async with playing() as player:
            await player.press(*keys.split())
            game = player.app._kept[-1].game
            names.append(game.name)
            saves.save(game, save_folder.path_for("kept"))
    assert names[1] == f"{names[0]} 2"
