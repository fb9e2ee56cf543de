"""Bringing units to a region from the region's end."""

from collections import Counter

import pytest

from axisgame.engine.movement import combat_moves, gather, reach
from tests.engine.first_round import movement
from tests.support import force_in, game_from, give

EGYPT, EAST_MED = "Anglo-Egyptian Sudan", "Eastern Mediterranean"
GERMANY = 'power = "Germany"\nphase = "combat-move"\n'


def rows(game, target):
    return {(p.origin, p.group.kind, p.to): p.rash for p in gather.able(game.state, target)}


def bring(game, target, count=lambda part: len(part.group.units) * (not part.rash)):
    wanted = [(part, count(part)) for part in gather.able(game.state, target)]
    orders, after, sent = gather.send(game.state, target, wanted)
    for order in orders:
        game.play(order)
    assert game.state == after
    return sent


def places(state):
    return Counter((region, unit.kind) for region, unit in state.acting_units())


@pytest.mark.parametrize("power", ["USSR", "Germany", "UK", "Japan"])
def test_every_attack_of_a_first_round_can_be_mustered(power):
    state, moves = movement("combat-move")[power]
    expected, left = state, Counter()
    for move in moves:
        expected = reach.after(expected, move)
        left[move.route[0], move.picks[0].kind, move.route[-1]] += move.picks[0].count
    # Land first, so that a landing's escorts go with it.
    for target in sorted(dict.fromkeys(m.route[-1] for m in moves), key=state.board.is_sea):
        keyed = {(p.origin, p.group.kind, p.to): p for p in gather.able(state, target)}
        _, state, sent = gather.send(state, target, [(p, left[key]) for key, p in keyed.items()])
        left -= Counter(dict(zip(keyed, sent, strict=True)))
    assert not left and places(state) == places(expected) and not combat_moves.idle_fault(state)


def test_a_landing_is_listed_with_what_can_clear_its_zone():
    game = game_from(GERMANY)
    listed = rows(game, EGYPT)
    assert listed["Central Mediterranean", "battleship", EAST_MED] is False
    assert listed["Southern Europe", "infantry", EGYPT] is False
    assert ("Germany", "bomber", EAST_MED) in listed and ("Germany", "bomber", EGYPT) in listed
    bring(game, EGYPT, lambda part: len(part.group.units))
    assert "battleship" in force_in(game, EAST_MED)
    assert "bomber" in force_in(game, EGYPT) and "bomber" not in force_in(game, EAST_MED)
    game.order("end phase")


def test_an_unescorted_landing_and_a_bare_transport_are_rash():
    game = game_from(GERMANY + 'units = { "Central Mediterranean" = "1 Germany transport" }')
    assert rows(game, "North Sea")["Baltic Sea", "transport", "North Sea"]
    assert rows(game, EGYPT)["Southern Europe", "infantry", EGYPT]


INVASION = """
board = "empty"
power = "UK"
phase = "combat-move"
[units]
"United Kingdom" = "2 UK infantry"
"North Sea" = "1 UK transport"
"Central Mediterranean" = "1 UK battleship"
"Western Europe" = "1 Germany infantry"
"""


def test_troops_land_from_the_zone_that_the_battleship_is_sent_to():
    game = game_from(INVASION)
    zone = next(to for _, kind, to in rows(game, "Western Europe") if kind == "battleship")
    bring(game, "Western Europe", lambda p: 2 * (p.to in (zone, "Western Europe")))
    assert zone != "North Sea" and force_in(game, zone) == "1 UK transport, 1 UK battleship"
    game.order("end phase")


def test_no_ship_is_sent_to_support_a_landing_that_is_not_made():
    game = game_from(INVASION)
    assert not any(bring(game, "Western Europe", lambda p: p.group.kind == "battleship"))


def test_troops_fill_a_part_loaded_ship_and_all_land():
    game = game_from(
        'board = "empty"\npower = "UK"\nphase = "noncombat-move"\n[units]\n'
        '"United Kingdom" = "3 UK infantry"\n"North Sea" = "1 UK transport, 1 UK infantry"'
    )
    bring(game, "Eastern Canada")
    assert force_in(game, "Eastern Canada") == "2 UK infantry"


def test_in_non_combat_everything_comes_but_the_guns():
    game = game_from('phase = "noncombat-move"')
    assert rows(game, "Caucasus")["Russia", "aa-gun", "Caucasus"]
    bring(game, "Caucasus")
    assert force_in(game, "Caucasus") == "12 USSR infantry, 3 USSR armor, 2 USSR fighters"
    assert rows(game, "Ukraine") == {}


def test_ships_come_to_a_zone_with_the_aircraft_that_they_have_room_for():
    game = game_from('power = "Japan"\nphase = "noncombat-move"')
    listed = rows(game, zone := "Japan Sea Zone")
    assert listed["Japan", "infantry", zone] and ("Japan", "bomber", zone) not in listed
    bring(game, zone)
    here = Counter(unit.kind for unit in game.state.at(zone))
    assert (here["carrier"], here["fighter"], here["infantry"]) == (1, 2, 0)


def test_others_join_a_second_attack():
    game = game_from(
        f'{GERMANY}rules = ["experimental.blitzkrieg"]\nboard = "empty"\n[units]\n'
        'Ukraine = "1 Germany armor"\nGermany = "1 Germany bomber"\nRussia = "1 USSR infantry"'
    )
    give(game, "move 1 armor: Ukraine > Caucasus", "advance noncombat-move")
    game.order("move 1 armor: Caucasus > Russia")
    assert bring(game, "Russia") == [1] and "bomber" in force_in(game, "Russia")


def test_nothing_attacks_an_empty_zone_or_its_own_land():
    game = game_from(GERMANY + 'rules = ["experimental.paratroops"]')
    assert rows(game, "Black Sea") == rows(game, "Ukraine") == {}
