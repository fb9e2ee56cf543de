"""What can reach a target, where aircraft should land, and finishing an order."""

import pytest

from axisgame.engine.combat import battles
from axisgame.engine.movement import airfields, gather, landing_plan
from axisgame.model import phrases
from axisgame.model.state import Battle
from axisgame.notation.completion import complete
from tests.support import game_from, give


def sent(state, region):
    return phrases.force(state.rules, battles.attacking_force(state, Battle(region)), state.power)


def test_everything_that_can_reach_a_target_is_sent_as_far_as_ships_allow():
    state = game_from('power = "UK"\nphase = "combat-move"').state
    able = [part for part in gather.able(state, "Western Europe") if part.to == "Western Europe"]
    assert {part.origin for part in able} == {"United Kingdom", "Eastern Canada", "Western Canada"}
    _, after, _ = gather.send(state, "Western Europe", [(p, len(p.group.units)) for p in able])
    assert sent(after, "Western Europe") == "2 infantry, 1 armor, 2 fighters, 1 bomber"


def test_aircraft_land_where_the_enemy_is_weakest():
    game = game_from(
        'board = "empty"\nphase = "noncombat-move"\n[units]\nUkraine = "2 USSR fighter"\n'
        '"Eastern Europe" = "5 Germany armor"'
    )
    for order in landing_plan.landings(game.state):
        assert order.route[-1] not in ("Karelia", "Caucasus", "Russia")
        game.play(order)
    assert airfields.stranded(game.state) == {}


def test_a_carrier_that_was_counted_on_sails_to_its_fighter():
    game = game_from(
        'board = "empty"\npower = "Japan"\nphase = "combat-move"\n'
        "dice = { Japan = [1], USA = [6] }\n[units]\n"
        'Japan = "1 Japan fighter"\n"Wake Island Sea Zone" = "1 Japan carrier"\n'
        '"Mexico Sea Zone" = "1 USA transport"'
    )
    give(game, "move 1 fighter: Japan > Mexico Sea Zone", "advance noncombat-move")
    (order,) = landing_plan.landings(game.state)
    assert (order.picks[0].kind, order.route[-1]) == ("carrier", "Mexico Sea Zone")


@pytest.mark.parametrize(
    ("typed", "finished"),
    [
        ("mo", "move"),
        ("move 2 inf", "move 2 infantry"),
        ("move 2 armor: ka", "move 2 armor: karelia"),
        ("move 2 armor: Russia > uk", "move 2 armor: Russia > ukraine"),
        ("advance non", "advance noncombat-move"),
        ("end t", "end turn"),
        ("move 2 xyz", None),
    ],
)
def test_completion(typed, finished):
    assert complete(game_from("").state, typed) == finished
