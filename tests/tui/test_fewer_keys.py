"""Jumps, names, lists of what can come, landings, ships and the second thought on a purchase."""

import pytest
from textual import events

from axisgame.tui.game.jump import letters_for
from tests.support import force_in
from tests.tui.player import key_event, playing

ATTACKING, REGROUPING = 'phase = "combat-move"', 'phase = "noncombat-move"'


@pytest.mark.parametrize("count", [1, 26, 27, 51, 52, 130])
def test_no_label_of_a_jump_begins_another(count):
    letters = letters_for([f"Region {number}" for number in range(count)])
    assert len(set(letters)) == count
    assert not {each[0] for each in letters if each[1:]} & set(letters)


async def test_two_jumps_move_a_stack_and_a_capital_only_looks():
    async with playing(REGROUPING) as player:
        await player.press("j", "K")
        assert (player.game_screen.map.cursor, player.game_screen.mode.busy) == ("Karelia", False)
        await player.press("j")
        assert player.sees("Out of view")
        await player.press("f", "j", "y")
        assert player.orders == ["move 2 infantry, 1 armor: Soviet Far East > Yakut"]


async def test_a_jump_takes_only_those_who_can_get_there_and_waits_where_there_is_a_risk():
    async with playing(f'{ATTACKING}\npower = "Germany"') as player:
        await player.jump("Germany")
        await player.jump("Karelia")
        assert player.orders == []
        assert player.sees("AA fire over Karelia")
        await player.press("enter")
        assert player.orders[0].startswith("move 2 armor, 1 fighter, 1 bomber: Germany >")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Far East", "Soviet Far East"),
        ("indochina", "French Indochina-Burma"),
        ("E. Med.", "Eastern Mediterranean"),
        ("Fr. Eq. Africa", "French Equatorial Africa"),
        ("phil", "Philippines"),
        ("hawaii sz", "Hawaii Sea Zone"),
        ("ukriane", "Ukraine"),
    ],
)
async def test_go_to_takes_what_the_map_shows_and_its_own_guess(typed, meant):
    async with playing(ATTACKING) as player:
        await player.go(typed)
        assert player.game_screen.map.cursor == meant


async def test_a_name_means_land_for_troops_and_sea_for_ships():
    async with playing(f'{REGROUPING}\npower = "Japan"') as player:
        await player.move("Japan", "1", "phil")
        assert player.orders[-1].endswith("> Philippines")
        await player.move("Caroline Sea", "down down 1", "japan")
        assert player.orders[-1].endswith("> Japan Sea Zone")


async def test_a_jump_over_the_sea_takes_what_the_ships_hold():
    async with playing(f'{REGROUPING}\npower = "Germany"') as player:
        await player.jump("Southern Europe")
        await player.jump("Libya")
        assert player.orders == ["move 2 infantry: Southern Europe > Central Mediterranean > Libya"]


async def test_a_destination_once_chosen_stays_chosen():
    async with playing(REGROUPING) as player:
        await player.go("Evenki")
        await player.press("enter", "g", *"rus", "enter", "escape", "1", "enter", "enter")
        assert player.orders == ["move 1 infantry: Evenki > Russia"]


async def test_units_are_brought_to_any_region_in_non_combat():
    async with playing(REGROUPING) as player:
        await player.go("Karelia")
        await player.press("a", "enter", "enter")
        assert force_in(player.game, "Karelia").startswith("12 USSR infantry, 3 USSR armor")


async def test_a_landing_lists_its_escort_and_shows_both_battles():
    async with playing(f'{ATTACKING}\npower = "Germany"') as player:
        await player.jump("Anglo-Egyptian Sudan")
        await player.click_row("infantry S. Europe")
        await player.click_row("battleship")
        await player.odds()
        assert player.sees("Odds") and player.sees("Eastern Mediterranean")
        assert " ".join(player.rows()).count("%") >= 2
        await player.press("enter")
        assert "1 Germany battleship" in force_in(player.game, "Eastern Mediterranean")


async def test_the_list_of_landings_can_be_changed():
    orders = "".join(f"move 1 fighter: {field} > Ukraine\\n" for field in ("Russia", "Karelia"))
    orders += "advance noncombat-move"
    dice = "dice = { USSR = [1], Germany = [6] }"
    async with playing(f'{ATTACKING}\n{dice}\norders = "{orders}"') as player:
        await player.press("L")
        await player.go("Germany")
        assert player.sees("cannot land in Germany")
        await player.jump("Kazakh")
        await player.jump("Caucasus")
        await player.press("enter")
        assert {order.rpartition("> ")[2] for order in player.orders[-2:]} == {"Kazakh", "Caucasus"}


@pytest.mark.parametrize(
    ("ships", "asked"), [("1 UK transport, 1 USA transport", True), ("2 UK transport", False)]
)
async def test_it_asks_which_ship_only_when_it_matters(ships, asked):
    async with playing(f'{REGROUPING}\npower = "UK"\nunits = {{ "North Sea" = "{ships}" }}') as p:
        await p.move("United Kingdom", "2", "North Sea")
        assert (p.on == "Menu") == asked
        if asked:
            await p.click_row("USA transport")
        assert ("on USA transport" in p.orders[0]) == asked


async def test_the_purchase_is_changed_without_losing_the_moves():
    async with playing("seed = 1") as player:
        await player.press("8", "enter")
        await player.move("Caucasus", "5", "Ukraine")
        await player.press("b", "3", "down", "3", "enter")
        assert player.sees("The purchase is now 3 infantry and 3 armor")
        assert "buy 3 infantry, 3 armor" in player.orders
        assert player.orders[-1] == "move 5 infantry: Caucasus > Ukraine"


async def test_the_keypad_counts_and_a_paste_behind_a_key_arrives():
    async with playing('phase = "purchase"') as player:
        await player.press("add", "add", "subtract", "enter")
        assert player.orders[0] == "buy 1 infantry"
        player.app.post_message(key_event(":"))
        player.app.post_message(events.Paste("move 1 inf: Caucasus > Ukraine"))
        await player.press("enter")
        assert player.orders[-1] == "move 1 infantry: Caucasus > Ukraine"


async def test_plain_keys_stand_in_for_those_that_terminals_keep():
    async with playing(ATTACKING) as player:
        await player.press("h", "t")
        assert player.game_screen.session.trial
        await player.press("q", "escape", ";")
        assert not player.game_screen.session.trial
        assert player.on == "Palette"
        await player.press("escape")
        player.app.post_message(key_event("Q"))
        await player.pilot.pause()
        assert player.app.return_code == 0


async def test_all_leaves_aircraft_in_the_attacks_that_they_were_sent_to():
    async with playing(ATTACKING) as player:
        await player.order("move 1 fighter: Russia > Ukraine")
        await player.go("Eastern Europe")
        await player.press("a", "a", "enter")
        assert "1 USSR fighter" in force_in(player.game, "Ukraine")


async def test_a_raid_is_ordered_from_its_target():
    async with playing(f'{ATTACKING}\npower = "UK"') as player:
        await player.jump("Germany")
        await player.press("t", "enter")
        assert player.orders[0].startswith("raid 1 bomber: United Kingdom >")


async def test_going_back_to_the_purchase_reopens_research():
    async with playing("seed = 1") as player:
        await player.press("enter", "escape")
        assert (player.on, player.state.phase) == ("Shop", "research")
