"""The screens under the later editions."""

from axisgame.tui.position import map_scene
from axisgame.tui.position.panels import _facts
from tests.support import game_from
from tests.tui.player import playing

ANNIVERSARY = 'map = "anniversary-1941"'


async def test_the_screen_beneath_a_turns_opening_card_is_drawn_when_a_key_changes_it():
    async with playing(ANNIVERSARY, greeted=False) as player:
        await player.press("w")
        await player.pilot.pause(0.1)
        assert player.on == "HandOver"
        assert player.sees("(2 of ")


async def test_a_new_game_asks_for_the_edition_and_offers_the_rules_that_fit():
    async with playing() as player:
        await player.press("n")
        assert player.sees("Adds Italy, China and cruisers")
        await player.press("down", "down", "enter", "ctrl+r", "slash")
        await player.type("special.cruiser")
        assert player.sees("Not for Anniversary, 1941. This game already has its own")
        await player.press("up", "enter", "escape", "enter")
        assert player.state.board.name == "anniversary-1941"
        chosen = player.state.rules.house_rules
        assert "special.marines" in chosen
        assert "special.cruiser" not in chosen


def test_the_map_and_the_panel_mark_cities_and_impassable_land():
    state = game_from(ANNIVERSARY).state
    looks = map_scene.scene(state).looks
    assert sum(look.city for look in looks.values()) == 18
    assert {name for name, look in looks.items() if look.impassable} == {*state.board.neutrals}
    assert "◆ Warsaw" in _facts(state, "Poland")[0].plain
    assert _facts(state, "Sahara")[0].plain == "Impassable"
    classic = map_scene.scene(game_from("").state).looks
    assert not any(look.city or look.impassable for look in classic.values())
