"""What can reach a target, what the enemy can bring, and where aircraft should land."""

import pytest

from axisgame.engine.combat import battles
from axisgame.engine.movement import airfields, homing, muster
from axisgame.model import words
from axisgame.model.state import Battle
from axisgame.notation.completion import complete
from tests.support import game_from, give


def sent(state, region):
    return words.force(state.rules, battles.attacking_force(state, Battle(region)), state.power)


def test_everything_that_can_reach_a_target_is_sent_as_far_as_ships_allow():
    state = game_from('power = "UK"\nphase = "combat-move"').state
    able = muster.able(state, "Western Europe")
    assert {part.origin for part in able} == {"United Kingdom", "Eastern Canada", "Western Canada"}
    _, after, _ = muster.send(state, "Western Europe", [(p, len(p.group.units)) for p in able])
    assert sent(after, "Western Europe") == "2 infantry, 1 armor, 2 fighters, 1 bomber"


def test_each_enemy_is_reckoned_alone_with_its_units_rested():
    game = game_from('phase = "noncombat-move"')
    (german,) = muster.threats(game.state, "Karelia")
    assert german.power == "Germany"
    assert sent(german, "Karelia") == "11 infantry, 7 armor, 5 fighters, 1 bomber"
    assert muster.threats(game.state, "Brazil") == []


def test_aircraft_land_where_the_enemy_is_weakest():
    game = game_from(
        'board = "empty"\nphase = "noncombat-move"\n[units]\nUkraine = "2 USSR fighter"\n'
        '"Eastern Europe" = "5 Germany armor"'
    )
    for order in homing.landings(game.state):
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
    (order,) = homing.landings(game.state)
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


def test_an_unescorted_landing_and_a_bare_transport_are_marked_rash():
    game = game_from('power = "Germany"\nphase = "combat-move"')

    def rash(target):
        return {(p.origin, p.group.kind) for p in muster.able(game.state, target) if p.rash}

    assert rash("North Sea") == {("Baltic Sea", "transport")}
    assert ("Southern Europe", "infantry") in rash("Anglo-Egyptian Sudan")
    game.order("move 1 battleship: Central Mediterranean > Eastern Mediterranean")
    assert rash("Anglo-Egyptian Sudan") == set()


def test_aircraft_count_as_a_threat_to_an_empty_territory():
    state = game_from('phase = "noncombat-move"\nunits = { Caucasus = "" }').state
    assert "fighter" in sent(muster.threats(state, "Caucasus")[0], "Caucasus")


def test_aircraft_over_a_battlefield_are_no_part_of_its_garrison():
    game = game_from('phase = "combat-move"')
    give(game, "move 1 armor, 1 fighter: Karelia > Ukraine")
    assert [unit.kind for unit in muster.garrison(game.state, "Ukraine")] == ["armor"]
