"""The screens under the later editions."""

import pytest

from axisgame.tui.position import map_scene
from axisgame.tui.position.panels import _facts
from tests.support import game_from, give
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


@pytest.mark.parametrize("board", ["1942-second", "anniversary-1941", "revised"])
async def test_research_is_named_only_where_it_is_played(board):
    async with playing(f'map = "{board}"', (160, 40), greeted=False) as player:
        await player.press("escape")
        assert player.sees("Research") == player.sees("Research and buy") == (board == "revised")


def test_an_editions_new_units_are_listed_with_their_arms():
    shown = list(game_from(ANNIVERSARY).state.rules.kinds_to_show)
    assert shown[:3] == ["infantry", "artillery", "armor"]
    assert shown[-4:] == ["carrier", "battleship", "aa-gun", "complex"]


async def test_the_battle_that_must_come_first_is_listed_first():
    scenario = """
        map = "1942-second"
        power = "Germany"
        phase = "combat-move"
        orders = '''
        move 2 submarine: Sea Zone 9 > Sea Zone 7
        move 1 fighter: Norway > Sea Zone 7
        move 1 infantry: Germany > Karelia
        end phase
        '''
    """
    async with playing(scenario) as player:
        assert player.sees("1T 1B later")
        await player.press("enter")
        assert player.orders[-1] == "fight Karelia S.S.R."
        await player.fight_all()
        # There is no submarine for the fighter to miss.
        assert not any("firing only" in event.text for event in player.game.latest_events())


def test_only_damaged_ships_are_told_of_as_repaired_and_a_name_keeps_one_stop():
    scenario = """
        map = "1942-second"
        board = "empty"
        phase = "combat-move"
        power = "Germany"
        dice = { Germany = [1], UK = [1] }
        [units]
        "Sea Zone 6" = "1 Germany battleship"
        "Sea Zone 7" = "1 UK cruiser"
        "Sea Zone 56" = "1 USA battleship"
        Finland = "1 infantry"
    """
    moves = "move 1 battleship: Sea Zone 6 > Sea Zone 7", "move 1 infantry: Finland > Karelia"
    game = give(game_from(scenario), *moves, "advance noncombat-move")
    told = " ".join(event.text for event in game.latest_events())
    assert told.count("repaired") == 1
    assert "S.S.R." in told and ".." not in told


async def test_a_narrow_bar_keeps_the_cities_and_the_powers_say_what_an_objective_takes():
    scenario = f"""
        {ANNIVERSARY}
        rules = ["anniversary.objectives"]
        power = "USA"
        phase = "noncombat-move"
    """
    async with playing(scenario, (80, 24)) as player:
        assert "Non-combat move" in player.rows()[0] and "12/15" in player.rows()[0]
        await player.press("p")
        assert player.sees("It gains 5 IPCs if its side holds Germany, France")
