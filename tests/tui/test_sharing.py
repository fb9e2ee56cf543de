"""Sheets and shared files on screen."""

from pathlib import Path

from axisgame.engine.stats import list_price
from axisgame.rules import selection_file
from tests.tui.player import playing

SAMPLE = Path(__file__).parents[1] / "storage/format-1/friday.table.toml"


async def open_sample(player):
    await player.press("o")
    player.app.screen.query_one("Input").value = str(SAMPLE)
    await player.press("enter")


async def test_a_shared_file_brings_its_map_to_a_new_game_and_is_shared_again(saves_folder):
    async with playing() as player:
        await player.press("n", "enter", "ctrl+r")
        await open_sample(player)
        await player.press("s")
        await player.type("Ours")
        assert player.sees("Wrote")
        await player.press("escape")
        assert player.sees("Rich Front")
        await player.press("enter")
        assert player.state.cash["Germany"] == 33
        assert list_price(player.state, "USSR", "armor") == 3
    again, sample = (
        selection_file.in_file(p).choice for p in (saves_folder / "ours.table.toml", SAMPLE)
    )
    assert (again.own_map, again.own_rules) == (sample.own_map, sample.own_rules)


async def test_a_game_under_way_takes_its_rules_and_writes_a_sheet(saves_folder):
    async with playing('rules = ["no-research"]') as player:
        await player.press("h")
        await open_sample(player)
        await player.press("escape")
        assert list(player.state.rules.in_force) == ["classic.low-luck", "house.cheap-armor"]
        assert list_price(player.state, "USSR", "armor") == 3
        await player.press("escape", "O")
        assert player.sees("Open this in a browser")
    (sheet,) = saves_folder.glob("*-sheet.html")
    assert "Cheap armor" in sheet.read_text("utf-8")
