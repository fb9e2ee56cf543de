"""Threats in small positions whose odds are known."""

import subprocess
import sys

import pytest

from axisgame.model import phrases
from axisgame.odds.forecast import odds_at
from axisgame.odds.threats import threat_to, threats
from tests.support import game_from, give

KARELIA, EAST, NORWAY, RUSSIA = "Karelia", "Eastern Europe", "Finland-Norway", "Russia"
WEST, SEA, HOME = "Western Europe", "North Sea", "United Kingdom"


def game(units, power="USSR", phase="noncombat-move", top=""):
    listed = "\n".join(f'"{region}" = "{force}"' for region, force in units.items())
    return game_from(
        f'board = "empty"\npower = "{power}"\nphase = "{phase}"\n{top}\n[units]\n{listed}'
    )


def threat(region, units, power="USSR", top=""):
    return threat_to(game(units, power, top=top).state, region)


def senders(found):
    return [(a.power, {t.kind: t.count for t in a.units}) for a in found.attacks] if found else []


def near(chance):
    return pytest.approx(chance, abs=2e-4)


@pytest.mark.parametrize(
    ("mover", "enemy", "region", "units", "orders"),
    [
        (
            "USSR",
            "Germany",
            KARELIA,
            {
                KARELIA: "11 infantry, 1 armor, 1 UK fighter, 1 aa-gun",
                EAST: "5 infantry, 3 armor, 4 fighter, 1 bomber",
            },
            [f"move 5 infantry, 3 armor, 4 fighter, 1 bomber: {EAST} > {KARELIA}"],
        ),
        (
            "Germany",
            "UK",
            WEST,
            {
                WEST: "3 infantry",
                HOME: "5 infantry, 1 fighter",
                SEA: "1 UK transport, 1 battleship",
            },
            [f"move 2 infantry: {HOME} > {SEA} > {WEST}", f"move 1 fighter: {HOME} > {WEST}"],
        ),
        (
            "UK",
            "Germany",
            SEA,
            {
                SEA: "2 UK transport, 1 submarine, 1 battleship",
                "Baltic Sea": "2 Germany submarine",
                WEST: "2 fighter",
            },
            [f"move 2 submarine: Baltic Sea > {SEA}", f"move 2 fighter: {WEST} > {SEA}"],
        ),
    ],
)
def test_one_attack_has_the_exact_odds(mover, enemy, region, units, orders):
    found = threat(region, units, mover)
    odds = odds_at(give(game(units, enemy, "combat-move"), *orders).state, region, keep_land=True)
    expected = odds.defender_survivors[0] if region == SEA else odds.captures
    assert 0.1 < expected < 0.9
    assert (found.chance, *found.alone, found.chance_unplaced) == near((expected,) * 3)
    assert found.exact


def test_the_second_enemy_meets_what_the_first_leaves():
    units = {KARELIA: "1 infantry", EAST: "1 infantry", NORWAY: "1 Japan infantry"}
    found = threat(KARELIA, units)
    assert [(a.power, a.origins) for a in found.attacks] == [
        ("Germany", (EAST,)),
        ("Japan", (NORWAY,)),
    ]
    # One infantry against another wins 1 in 4, loses 5 in 8, and leaves nobody 1 in 8.
    assert found.alone == near((1 / 4, 1 / 4))
    assert found.chance == near(1 / 4 + 5 / 8 * 1 / 4 + 1 / 8)


def test_aircraft_take_nothing_but_clear_the_way():
    units = {KARELIA: "1 infantry", EAST: "1 fighter", NORWAY: "1 Japan infantry"}
    found = threat(KARELIA, units)
    assert found.alone == near((0, 1 / 4))
    assert found.chance == near(3 / 4 + 1 / 4 * 1 / 4)


def test_a_second_fleet_meets_the_ships_that_are_left():
    units = {SEA: "2 UK transport", "Baltic Sea": "1 Germany submarine", WEST: "1 Japan fighter"}
    # Against one transport the submarine wins 3 in 4; against two it first sinks one 18 in 29.
    sub_sinks_one = (1 / 3) / (1 - 2 / 3 * 25 / 36)
    sub = sub_sinks_one * 5 / 6 * 3 / 4
    fighter_one, first_hit = 6 / 7, (1 / 2) / (1 - 1 / 2 * 25 / 36)
    fighter_two = first_hit * 25 / 36 * fighter_one
    found = threat(SEA, units, "UK")
    assert found.alone == near((fighter_two, sub))
    one_left = first_hit * (1 - 25 / 36 * fighter_one)
    assert found.chance == near(fighter_two + one_left * 3 / 4 + (1 - first_hit) * sub)


def test_armor_blitzes_through_empty_land_only():
    units = {EAST: "1 armor, 1 infantry"}
    assert senders(found := threat(RUSSIA, units)) == [("Germany", {"armor": 1})]
    assert found.chance == 1
    assert threat(RUSSIA, {**units, KARELIA: "1 infantry"}) is None


def test_a_fleet_in_the_way_must_be_sunk_first():
    units = {HOME: "2 infantry", SEA: "1 UK transport", "Baltic Sea": "1 Germany transport"}
    assert threat("Germany", units, "Germany") is None
    found = threat("Germany", {**units, SEA: "1 UK transport, 1 battleship"}, "Germany")
    assert senders(found) == [("UK", {"infantry": 2})]
    assert found.chance == near(12 / 13)
    assert not found.exact


def test_bought_units_count_where_they_could_be_placed():
    units = {KARELIA: "3 infantry, 1 complex", EAST: "6 infantry, 3 armor"}
    state = give(game(units, phase="purchase"), "buy 3 infantry").state
    found = {each.region: each for each in threats(state)}
    karelia, already = found[KARELIA], threat(KARELIA, {**units, KARELIA: "6 infantry"})
    assert phrases.spelled(state.rules, karelia.placed, "USSR") == "3 infantry"
    assert (karelia.defenders, karelia.chance) == (already.defenders, near(already.chance))
    assert karelia.chance < karelia.chance_unplaced == near(threat(KARELIA, units).chance)
    assert not found["Caucasus"].placed


def test_a_built_complex_takes_only_its_limit_and_the_best_defenders():
    units = {"Caucasus": "1 complex", "Ukraine": "3 armor"}
    played = give(game(units, phase="purchase"), "buy 4 infantry, 1 fighter")
    placed = threat_to(played.state, "Caucasus").placed
    assert {t.kind: t.count for t in placed} == {"infantry": 2, "fighter": 1}


def test_land_under_attack_is_taken_as_won_and_aircraft_leave_it():
    units = {KARELIA: "2 infantry, 1 fighter", EAST: "4 armor", "Germany": "1 infantry"}
    order = f"move 2 infantry, 1 fighter: {KARELIA} > {EAST}"
    state = give(game(units, phase="combat-move"), order).state
    before, found = state.copy(), threat_to(state, EAST)
    assert senders(found) == [("Germany", {"infantry": 1})]
    assert [(t.kind, t.count) for t in found.defenders] == [("infantry", 2)]
    assert found in threats(state)
    assert senders(threat_to(state, KARELIA)) == [("Germany", {"armor": 4})]
    assert state == before


def test_a_rule_that_adds_to_the_battle_makes_it_inexact():
    units = {EAST: "1 infantry", KARELIA: "2 infantry"}
    assert threat(EAST, units, "Germany", 'rules = ["classic.low-luck"]').exact
    fortified = units | {EAST: "1 infantry, 1 fortification"}
    assert not threat(EAST, fortified, "Germany", 'rules = ["experimental.fortification"]').exact
    assert threat(EAST, units, "Germany", 'rules = ["classic.total-victory"]').exact


def test_a_drop_can_take_empty_land():
    units, top = {"Germany": "1 bomber, 1 paratroop"}, 'rules = ["experimental.paratroops"]'
    assert senders(threat(KARELIA, units, top=top)) == [("Germany", {"paratroop": 1})]


def test_the_likeliest_come_first():
    chances = [round(each.chance, 2) for each in threats(game_from('power = "UK"').state)]
    assert chances == sorted(chances, reverse=True)
    assert chances[0] > chances[-1]


def test_numpy_waits_for_a_calculation():
    code = "import sys, axisgame.odds.threats; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
