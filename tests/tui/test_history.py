"""The history screen and its charts, opened from the table."""

import subprocess
import sys
from contextlib import asynccontextmanager

from attrs import evolve

from axisgame.games.record import Seat
from axisgame.storage import saves
from axisgame.tui.history.progress_bar import Track
from tests.support import game_from, give, reloaded
from tests.tui.player import playing

OPENING = """
title = "[b]Friday[/]"
seed = 1
phase = "combat-move"
dice = { USSR = [1], Germany = [6] }
orders = "move 3 infantry: Karelia > Ukraine"
[units]
Karelia = "3 USSR infantry"
Ukraine = "2 Germany infantry"
"""


def war(turns=6):
    return reloaded(give(game_from(OPENING), *["end turn"] * turns))


@asynccontextmanager
async def looking_back(game, size=(120, 40)):
    async with playing(game, size) as player:
        if player.on != "GameScreen":
            await player.press("escape")
        await player.press("H")
        yield player


async def test_stepping_shows_moves_and_battles_and_changes_nothing():
    async with looking_back(war()) as player:
        before = player.game.fork()
        await player.press("home")
        screen = player.app.screen
        assert player.sees("Round 1 of 2 USSR") and player.sees("USSR takes Ukraine")
        assert screen.map._scene.attacks == (("Karelia", "Ukraine"),)
        assert screen.shown.owners["Ukraine"] == "Germany"
        await player.press("n")
        assert player.sees("USSR moves 3 infantry: Karelia > Ukraine")
        await player.press("n")
        assert player.sees("USSR wins the battle") and player.sees("3 infantry [1] [1] [1]")
        assert player.sees("USSR · 3 IPCs")
        await player.press("up")
        assert screen.map.cursor != "Ukraine" and player.sees(f"─ {screen.map.cursor} ─")
        await player.press("b")
        assert screen.shown.owners["Ukraine"] == "Germany"
        await player.click_row("Battle: Ukraine")
        assert screen.shown.owners["Ukraine"] == "USSR"
        await player.press("escape")
        assert player.on == "GameScreen" and player.game == before


async def test_jumping_by_keys_and_clicks_on_a_small_screen():
    async with looking_back(war(), size=(80, 24)) as player:
        for label, where in (
            ("Start", "1 of 2 USSR"),
            ("Turn ►", "1 of 2 Germany"),
            ("Round ►", "2 of 2 USSR"),
            ("◄ Turn", "1 of 2 USA"),
            ("◄ Round", "1 of 2 USSR"),
            ("Now", "2 of 2 Germany"),
        ):
            await player.click(label)
            assert player.sees(f"Round {where}")
        await player.press("{", "[", "[", "]")
        assert player.sees("Round 1 of 2 USA")
        await player.press("g")
        await player.type("9")
        assert player.sees("There is no such round. A round from 1 to 2.")
        await player.type("2")
        assert player.sees("Round 2 of 2 USSR")
        await player.pilot.click(Track, (51, 0))
        assert player.app.screen.index == 0


async def test_branching_opens_a_new_game_and_leaves_the_old(saves_folder):
    game = war()
    game.seats["UK"] = Seat("[red]Sam")
    async with looking_back(game) as player:
        player.game_screen.session.keep()
        old, before = player.game_screen.session.autosave.path, game.fork()
        written = old.read_bytes()
        await player.press("home", "]", "n", "t")
        assert player.sees("[b]Friday[/], from Germany 1")
        await player.type(game.name)
        assert player.sees("a name of its own")
        await player.type("What if")
        new = player.game
        assert (new.name, new.state.round, new.state.power) == ("What if", 1, "Germany")
        assert new.seats == game.seats and new.dice.seed != game.dice.seed
        assert saves.load(saves_folder / "what-if.autosave.json").name == "What if"
        assert game == before and old.read_bytes() == written


async def test_exporting_says_where_or_why_not(saves_folder, monkeypatch):
    async with looking_back(war(1)) as player:
        await player.press("x")
        (path,) = saves_folder.glob("*.txt")
        assert player.sees(f"The log is written as {path.name}")
        assert "USSR takes Ukraine" in path.read_text()
        monkeypatch.setenv("AXISGAME_SAVES", str(path))
        await player.press("x")
        assert player.sees("The log was not written.")


async def test_the_charts_name_their_lines_without_colour():
    async with looking_back(war(), size=(80, 24)) as player:
        await player.press("c")
        assert player.sees("▲ Allies 93 ■ Axis 54 ╌╌ 84 wins for the Axis") and player.sees("84┤")
        await player.click("Income")
        assert player.sees("R USSR 27 G Germany 29")
        assert all(sign in "".join(player.rows()[1:-4]) for sign in "RGBJA")
        await player.press("right")
        assert player.sees("Army value")
        await player.press("4")
        assert player.sees("R USSR 3 3 0.5 +2.5 very lucky: 1 game in 216")
        assert player.sees("B UK 0 0 0.0 +0.0 no dice yet")
        await player.press("escape")
        assert player.on == "HistoryScreen"


async def test_a_game_that_has_only_begun_and_one_with_no_past():
    bare = game_from("")
    bare.record[0] = evolve(bare.record[0], events=(), checkpoint=None)
    for game in (game_from(""), bare):
        async with looking_back(game, size=(80, 24)) as player:
            await player.press("n", "n", "b", "}", "c", "2", "4", "escape")
            assert player.on == "HistoryScreen"


def test_plotting_is_not_imported_until_the_charts_open():
    code = "import sys, axisgame.tui.history.screen; sys.exit('plotext' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
