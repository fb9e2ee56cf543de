"""What the map holds at each size, and what it frames for each decision."""

import pytest

from axisgame.tui.map.labels import TOTALS
from tests.tui.player import playing

EUROPE = ("United Kingdom", "Russia", "Finland-Norway", "Anglo-Egyptian Sudan")
PACIFIC = ("India", "Hawaiian Islands", "Yakut", "Caroline Islands")


def stacks(player):
    """The regions in view whose units are given by kind; none may have just a total."""
    labels = player.game_screen.map.labels
    armed = [name for name in labels if name in player.state.units]
    assert [name for name in armed if labels[name].wording.loss >= TOTALS] == []
    return armed


def in_sight(player, region):
    """Whether its label is there, and no panel or dialog hides any of it."""
    view = player.game_screen.map
    hidden = [each.region for each in player.app.screen.query("#frame, SidePanel")]
    spots = [view.region.offset + spot for spot in view.labels[region].spots()]
    return not any(box.contains_point(spot) for box in hidden for spot in spots)


@pytest.mark.parametrize("rules", ["[]", '["special"]'])
@pytest.mark.parametrize(
    ("power", "corners"), [("USSR", EUROPE), ("Germany", EUROPE), ("Japan", PACIFIC)]
)
async def test_a_turn_opens_on_the_whole_front(power, corners, rules):
    async with playing(f'power = "{power}"\nphase = "combat-move"\nrules = {rules}') as player:
        shown = stacks(player)
        assert {name for name in corners if name in player.state.units} <= set(shown)
        assert len(shown) >= 20
        assert not any(map(player.sees, ("Afghan.", "Gib.", "Switz.", "Moz. ")))


@pytest.mark.parametrize("power", ["USSR", "Germany", "UK", "Japan", "USA"])
async def test_a_small_screen_holds_ten_stacks(power):
    async with playing(f'power = "{power}"\nphase = "combat-move"', size=(80, 24)) as player:
        labels = player.game_screen.map.labels
        assert sum(labels[n].wording.loss < TOTALS for n in labels if n in player.state.units) >= 10


async def test_the_world_on_a_large_screen_is_by_kind_and_stays_once_chosen():
    async with playing('phase = "combat-move"', size=(200, 55)) as player:
        await player.press("z")
        assert set(stacks(player)) == set(player.state.units)
        await player.press("n")
        assert player.state.phase == "noncombat-move"
        assert player.game_screen.map.camera.shows_the_world


async def test_one_key_goes_round_the_theatres_which_hold_every_stack():
    async with playing('phase = "combat-move"') as player:
        start, seen = player.game_screen.map.camera.window, set()
        for _ in range(6):
            await player.press("w")
            seen |= player.game_screen.map.labels.keys()
        assert seen >= player.state.units.keys()
        assert player.game_screen.map.camera.window == start


@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
async def test_a_target_is_shown_with_all_that_can_reach_it(size):
    async with playing('power = "Japan"\nphase = "combat-move"', size=size) as player:
        before = player.game_screen.map.camera.window.raster
        await player.go("Hawaii Sea Zone")
        await player.press("a")
        for region in "Hawaii Sea Zone", "Japan", "Caroline Islands Sea Zone":
            assert in_sight(player, region)
        await player.press("escape")
        assert player.game_screen.map.camera.window.raster is before


@pytest.mark.parametrize("size", [(80, 24), (120, 40), (200, 55)])
async def test_the_steps_of_a_turn_leave_the_place_in_question_visible(size):
    async with playing("seed = 1", size=size, greeted=False) as player:
        for dialog in "HandOver", "Shop":
            assert player.on == dialog
            assert in_sight(player, "Russia") and in_sight(player, "Ukraine")
            await player.press(*["8"] * (dialog == "Shop"), "enter")
        assert not player.game_screen.rows.display
        await player.jump("Ukraine")
        await player.press("a", "enter", "n", "enter")
        assert player.on == "BattleBoard"
        assert in_sight(player, "Ukraine")


async def test_a_hand_over_shows_the_front_though_a_question_is_waiting():
    start = 'rules = ["special.military-buildup"]\norders = "advance placement\\nend phase"'
    async with playing(start, greeted=False) as player:
        await player.press("enter")
        assert (player.on, player.game_screen.map.cursor) == ("HandOver", "Germany")
        assert all(in_sight(player, region) for region in EUROPE)


async def test_a_key_draws_the_map_and_lists_the_keys_once(monkeypatch):
    async with playing('phase = "combat-move"') as player:
        table, calls = player.game_screen, []
        for owner, name in (table, "keys"), (table.map, "show"):
            call = getattr(owner, name)
            monkeypatch.setattr(owner, name, lambda *a, c=call, n=name: calls.append(n) or c(*a))
        for key in "tab", "enter", "escape", "e":
            calls.clear()
            await player.press(key)
            assert calls == ["show", "keys"]
