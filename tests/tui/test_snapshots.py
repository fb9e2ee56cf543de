"""Pictures of the main screens. After a change, look at the report, then run `make snapshots`."""

from pathlib import Path

import pytest

from axisgame.rules.catalogue import Catalogue
from axisgame.session.show import Show
from axisgame.tui.app import AxisApp
from tests.support import game_from
from tests.tui.player import Player

ATTACK = "enter 8 enter j u a"
SCREENS = {
    "hand-over": "",
    "purchase": "enter 8",
    "jump": "enter 8 enter j",
    "attack": ATTACK,
    "battle": f"{ATTACK} enter n enter",
    "threats": "enter 8 enter e",
    "world": "enter 8 enter z",
    "demo": "enter enter",
    "demo-outcome": "o",
}
# The pictures have a rule of their own, so that a better demo of one of the game's leaves them be.
RULE = Path(__file__).with_name("dug-in.toml")


@pytest.mark.parametrize("size", [(80, 24), (120, 40), (200, 55)], ids="{0[0]}x{0[1]}".format)
@pytest.mark.parametrize("screen", SCREENS)
def test_screen(snap_compare, monkeypatch, screen, size):
    monkeypatch.setenv("COLORTERM", "truecolor")
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.delenv("AXISGAME_THEME", raising=False)

    async def play(pilot):
        player = Player(pilot.app, pilot)
        await player.settle()
        await player.press(*SCREENS[screen].split())
        while any(worker.group == "odds" for worker in pilot.app.workers):
            await pilot.pause()
        await pilot.pause()

    catalogue, demo = Catalogue(), screen.startswith("demo")
    first = Show([catalogue.find(str(RULE)).id], catalogue) if demo else game_from("seed = 1")
    assert snap_compare(AxisApp(first), terminal_size=size, run_before=play)
