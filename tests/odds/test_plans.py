"""Retreats and second waves, worked on paper and held against the engine."""

import json

import pytest

from axisgame.odds.forecast import odds_at
from axisgame.odds.plan import Plan
from tests.odds.agreement import agreed, force, supposed
from tests.odds.test_forecast import SEA, WEST, planned
from tests.support import game_from


def staged(attackers, defenders, top="", **more):
    return supposed(game_from(top).state, attackers, defenders, way_back=True, **more)


@pytest.mark.parametrize("rounds", [1, 2, 5])
def test_a_duel_that_is_broken_off(rounds):
    # Of 36 throws, 4 win and 20 settle nothing.
    odds = agreed(*staged("1 infantry", "1 infantry"), work=500, plan=Plan(rounds))
    assert odds.retreats == pytest.approx((20 / 36) ** rounds)
    assert odds.attacker_wins == pytest.approx(4 / 16 * (1 - odds.retreats))


def test_aircraft_leave_once_they_are_alone_but_not_before_a_round():
    plan = Plan(retreat_aircraft=True)
    alone = odds_at(*staged("1 fighter", "1 infantry"), plan=plan)
    assert alone.retreats == pytest.approx(3 / 6 * 4 / 6)
    battle = staged("2 infantry, 2 fighter", "3 infantry, 1 aa-gun")
    odds = agreed(*battle, trials=40, work=2000, plan=plan)
    assert odds.attacker_losses < odds_at(*battle).attacker_losses
    assert odds.captures == pytest.approx(odds_at(*battle).captures)


def test_a_landing_cannot_retreat():
    battle = staged("2 infantry, 1 fighter", "2 infantry", landing=True)
    odds = odds_at(*battle, plan=Plan(1))
    assert odds.retreats == 0 and odds.captures == pytest.approx(odds_at(*battle).captures)


def test_those_who_cannot_leave_fight_on_alone():
    battle = staged("2 infantry, 1 fighter", "2 infantry", 'map = "revised"', landing=True)
    odds = agreed(*battle, trials=40, work=2000, plan=Plan(1))
    assert odds.retreats > 0.5 and 0 < odds.captures < odds_at(*battle).captures


def test_nobody_retreats_from_what_cannot_hit_back():
    assert odds_at(*staged("1 fighter", "2 submarine"), plan=Plan(1)).retreats == 0
    assert odds_at(*staged("1 submarine", "2 submarine"), plan=Plan(1)).retreats > 0


def test_a_second_wave_meets_what_is_left():
    state, region = staged("1 infantry", "1 infantry")
    odds = odds_at(state, region, plan=Plan(second_wave=force(state, "1 armor", "UK")))
    # The infantry wins 4 duels in 16, and in 2 leaves the land empty. The armor wins half of its.
    assert odds.captures == pytest.approx(4 / 16 + 2 / 16 + 10 / 16 / 2)
    assert odds.attacker_survivors[2] == pytest.approx(4 / 16)
    assert odds.attacker_losses == pytest.approx(12 / 16 + 10 / 16 / 2)


@pytest.mark.parametrize(
    ("first", "defenders", "second"),
    [
        ("3 infantry, 1 fighter", "3 infantry, 1 armor, 1 aa-gun", "1 armor, 2 fighter"),
        ("2 submarine, 1 bomber", "1 carrier, 2 fighter, 1 transport, 1 armor", "1 battleship"),
    ],
)
def test_both_waves_agree_with_the_engine(first, defenders, second):
    state, region = staged(first, defenders)
    plan = Plan(2, second_wave=force(state, second, "UK"))
    assert agreed(state, region, trials=80, plan=plan).exact


def test_a_second_wave_after_a_landing_on_the_board():
    units = {SEA: "1 UK transport, 1 armor, 1 battleship, 1 Germany submarine", WEST: "1 infantry"}
    state = planned(units, f"move 1 armor: {SEA} > {WEST}").state
    odds = agreed(state, WEST, trials=60, plan=Plan(second_wave=force(state, "1 armor", "USA")))
    assert odds.exact and odds.captures > odds_at(state, WEST).captures


def test_the_command(axisgame):
    plan = "--retreat-after", "2", "--retreat-aircraft", "--second-wave", "2 USA armor"
    status, out, _ = axisgame("odds", "2 infantry, 1 fighter", "3 infantry", *plan, "--json")
    found = json.loads(out)
    assert status == 0 and found["exact"] and 0 < found["retreats"] < 1
    assert found["plan"] == {
        "retreat_after": 2,
        "retreat_aircraft": True,
        "second_wave": "2 USA armor",
    }
    _, out, _ = axisgame("odds", "2 infantry, 1 fighter", "3 infantry", *plan)
    assert "retreats after 2 rounds or when only aircraft are left" in out
    assert "Second wave: 2 USA armor" in out and "Attacker retreats" in out


@pytest.mark.parametrize(
    ("option", "value", "message"),
    [
        ("--retreat-after", "0", "--retreat-after: give a number of rounds from 1 to 99."),
        ("--second-wave", "", "--second-wave: Name some units"),
        ("--second-wave", "2 armr", "--second-wave: There is no unit called"),
        ("--second-wave", "1 Japan armor", "must be on the side of UK, unlike Japan"),
        ("--second-wave", "1 aa-gun", "In the second wave: The aa-gun never attacks."),
        ("--second-wave", "501 armor", "up to 500 units a side"),
    ],
)
def test_a_plan_that_makes_no_sense(axisgame, option, value, message):
    status, _, err = axisgame("odds", "2 UK armor", "1 infantry", option, value)
    assert status == 2 and message in err
