"""The air battle on screen: alone, inside the war, and from the start screen."""

import pytest

from axisgame.rules.catalogue import Catalogue
from axisgame.session.show import Show
from axisgame.side_games.air import hexes
from tests.rules.test_intercept import raid
from tests.side_games.test_bomber_rules import FAR, Sky, bomber, fighter
from tests.support import game_from
from tests.tui.player import playing

SMALL = (80, 24)


def chase(stage="move", where='at = [6, 5], facing = "east"', more=""):
    planes = bomber(more="speed = 1"), fighter(where, "heavy-fighter", more)
    return Sky(False, *planes, stage=stage).game


@pytest.mark.parametrize("size", [SMALL, (120, 40), (200, 55)])
async def test_a_manoeuvre_shows_its_shot_and_its_danger_before_it_is_made(size):
    async with playing(chase(), size) as p:
        await p.press("home")
        assert p.sees("Straight B1 85% · guns d10")
        assert p.sees("h3 s5")
        await p.press("enter")
        assert p.sees("+4 firepower +1 from behind +2 big target")
        assert p.sees("fuselage □□□□□□□□")
        await p.press("enter")
        assert p.orders == ["steer F1: straight", "shoot B1"]
        assert p.sees("F1 fires at B1") or p.sees("B1 takes")


async def test_an_illegal_manoeuvre_says_why_and_a_legal_one_is_undone():
    async with playing(chase(where='at = [2, 5], facing = "east"'), SMALL) as p:
        start = p.state
        await p.press("end", "enter")
        assert (p.state, p.sees("not agile enough")) == (start, True)
        await p.order("steer F1: left")
        await p.press("u")
        assert p.state == start


async def test_a_hex_is_clicked_once_to_see_and_again_to_go():
    async with playing(chase()) as p:
        field = p.app.screen.field
        await p.press("home")
        for orders in ([], ["steer F1: left"]):
            await p.pilot.click(field, field.offset_of(hexes.at(7, 4)))
            await p.pilot.pause()
            assert p.orders == orders


async def test_a_formation_moves_as_one_or_singly():
    planes = bomber(), bomber(at="[9, 6]"), fighter(FAR, more="speed = 1")
    async with playing(Sky(False, *planes, stage="move").game) as p:
        await p.press("down", "enter", "a", "tab", "home", "enter")
        assert p.orders == ["steer all: left", "steer B2: straight"]


async def test_real_dice_are_typed():
    async with playing(Sky(False, bomber(), fighter()).game, SMALL) as p:
        await p.press("D", "home", "enter")
        assert p.sees("Roll 1d10 for F1's attack; 1d10 for B1's defence")
        await p.type("roll 1 10")
        assert p.sees("a miss")


async def test_the_start_screen_offers_the_set_fights_and_one_is_fought_out():
    async with playing(size=SMALL) as p:
        await p.press("a", "down", "down", "space", "space", "enter")
        assert p.sees("Jets over the Reich")
        await p.press("f", "y")
        assert p.sees("win ★")


async def test_in_the_war_one_key_resolves_it_and_the_result_returns_to_the_map():
    async with playing(raid(), SMALL) as p:
        await p.press("enter", "enter")
        assert p.on == "AirScreen"
        await p.press("enter", "escape")
        assert p.on == "GameScreen"
        await p.press("enter", "f")
        assert p.sees("Over the target with a load")
        await p.press("enter")
        assert p.on != "AirScreen"
        assert p.orders[-1] == "resolve"


async def test_what_is_out_of_sight_is_named_at_the_edge_and_help_tells_the_score():
    async with playing(chase(where='at = [1, 5], facing = "east"'), SMALL) as p:
        assert (p.sees("B1▸"), p.sees("target▸"), p.sees("F1▸")) == (True, True, False)
        await p.press(*["shift+right"] * 6)
        assert (p.sees("◂F1"), p.sees("B1▸")) == (True, False)
        await p.press("question_mark", "pagedown")
        assert p.sees("3 for each load")


async def test_both_sides_are_in_view_when_there_is_room():
    async with playing('game = "air-battle"\nside.air-battle.fight = "daylight-box"') as p:
        while not p.sees("F1 moves"):
            await p.order("next")
        assert (p.sees("B6 →"), p.sees("F4 ←")) == (True, True)


async def test_every_real_die_that_is_asked_for_is_named_on_a_small_screen():
    fighters = [fighter('at = [6, 5], facing = "east"')] * 7
    async with playing(
        Sky(False, bomber(more="speed = 1"), *fighters, stage="move").game, SMALL
    ) as p:
        await p.press("D")
        while not p.app.screen.is_typing:
            await p.order("steer all: straight")
        assert p.sees("gunnery at F7. Type the faces")


async def test_the_demo_returns_to_the_map_where_the_bomber_that_got_through_bombs():
    catalogue = Catalogue()
    async with playing(size=SMALL) as p:
        p.app.watch_demo(Show(["intercept.air-battle"], catalogue))
        await p.pilot.pause()
        await p.press(*["enter"] * 8)
        assert (p.sees("★ Germany"), p.sees("pgdn")) == (True, False)
        assert p.app.screen.show.sides[0].game.state.cash["Germany"] == 29


async def test_one_key_flies_to_contact_and_the_rules_are_the_fights_own():
    async with playing('game = "air-battle"\nseed = 1', SMALL) as p:
        assert p.sees("g flies to contact")
        await p.press("g")
        assert (p.orders, p.sees("To contact")) == (["contact"], False)
        await p.press("h")
        assert p.sees("win with 11 points")


async def test_flying_to_contact_goes_on_past_the_computers_own_choices():
    game = game_from('game = "air-battle"\nseed = 1')
    game.seat_level("Raiders", "strong")
    async with playing(game, SMALL) as p:
        await p.press("g")
        while game.computer_due or p.sees("To contact"):
            await p.pilot.pause(0.05)
        assert (p.orders.count("contact"), p.state.turn) == (3, 2)
