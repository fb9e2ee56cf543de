"""Seeded runs of keys, clicks and resizes, none of which may break the screen or the game."""

import random
import string

import pytest
from textual import events

from axisgame.engine import validation
from tests.support import SOAK
from tests.tui.player import playing

KEYS = [
    *["enter"] * 14,
    *["escape", "tab", "j", "a", "n", "y", "down"] * 4,
    *("up", "left", "right", "space", "home", "end", "pageup", "pagedown", "backspace"),
    *("ctrl+p", "ctrl+s", "shift+tab", "f1"),
    *set(string.ascii_letters) - {"Q", "q"},
    *"0123:;?+-[]{}.",
]
STARTS = [
    'phase = "combat-move"',
    'rules = ["special"]\npower = "Germany"',
    'rules = ["experimental"]\npower = "UK"\nphase = "combat-move"',
    'rules = ["nuclear", "classic.bid"]',
    'rules = ["manhattan", "intercept"]\npower = "Japan"',
    'map = "eastern-front"',
]
SIZES = [(80, 24), (120, 40), (200, 55), (40, 12), (3, 2)]


@pytest.mark.parametrize("seed", range(60 if SOAK else 3))
async def test_no_run_of_keys_clicks_and_resizes_breaks_the_screen(seed):
    chance = random.Random(seed)
    async with playing(f"seed = {seed}\n{STARTS[seed % len(STARTS)]}") as player:
        app, game = player.app, player.game
        for _ in range(400 if SOAK else 60):
            player.keys, luck = 0, chance.random()
            x, y = (chance.randrange(length) for length in app.size)
            if player.on in ("StartScreen", "BalanceQuestion"):
                break
            if luck < 0.02:
                await player.pilot.resize_terminal(*chance.choice(SIZES))
            elif luck < 0.05:
                wheel = chance.choice([events.MouseScrollUp, events.MouseScrollDown])
                app.post_message(wheel(None, x, y, 0, 0, 0, False, False, False))
            elif luck < 0.25 and player.on not in ("Menu", "Palette"):
                await player.click_at(app.screen, (x, y))
            elif player.on in ("Menu", "Palette"):  # either could quit
                await player.press(chance.choice(string.ascii_lowercase), "pagedown", "escape")
            else:
                await player.press(chance.choice(sorted(KEYS)))
            assert app.return_code is None
        assert validation.first_fault(game.state) is None


async def test_a_page_key_right_behind_a_search_finds_its_list():
    async with playing('phase = "combat-move"') as player:
        await player.press("ctrl+p", "T", "pagedown", "pageup", *"heme", "enter")
        assert player.app.theme == "axisgame-light"
