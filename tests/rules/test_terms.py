"""The vocabulary of rules: the plug-ins' shorthands, counters, and what the odds make of a term."""

import pytest
from attrs import evolve, frozen

from axisgame.core.dice import Dice
from axisgame.core.terms import Clause
from axisgame.engine import control, counters, placement, production, purchase
from axisgame.engine.apply import apply
from axisgame.engine.operations import Step
from axisgame.engine.terms import Adjust, Amount, At
from axisgame.model.actions import Pick, Place
from axisgame.model.state import PLACEMENT, Purchase
from axisgame.odds import influences
from axisgame.rules.rule import Rule
from tests.support import game_from, give, refusal_of

CARD = 'id = "club.echo"\ntitle = "Echo"\ntext = "It repeats what it is told."'
ECHO = f"""
from axisgame.plugin import BONUS, VETO_ENTRY, VETO_MOVE, VETO_SALE, Rule

rule = Rule.from_toml({CARD!r})
rule.on(BONUS)(lambda state, power: len(power))
rule.on(VETO_SALE)(lambda state, power, kind: kind == "armor" and f"{{power}} {{kind}}")
rule.on(VETO_ENTRY)(lambda state, unit, region: region == "Spain" and f"{{unit.kind}} {{region}}")
rule.on(VETO_MOVE)(lambda state, unit, route, mission: mission and f"{{route}} {{mission}}")
"""


def test_the_shorthands_of_a_plug_in_get_plain_arguments(install):
    install("echo", ECHO)
    game = game_from('rules = ["club"]\npower = "Germany"\nphase = "purchase"')
    assert control.bonuses(game.state, "Germany") == {"club.echo": 7}
    assert refusal_of(game, "buy 1 armor") == "Echo (club.echo): Germany armor"
    give(game, "buy 1 infantry", "advance combat-move")
    assert refusal_of(game, "move 1 armor: Western Europe > Spain").endswith(": armor Spain")
    raid = refusal_of(game, "raid 1 bomber: Germany > Eastern Europe > Karelia")
    assert raid.endswith(": ('Germany', 'Eastern Europe', 'Karelia') raid")


def test_a_rule_has_the_methods_and_argument_names_of_the_first_release():
    rule, state = Rule.from_toml(text=CARD, origin="echo", default_id=""), game_from("").state
    assert rule.on(hook=At.TURN_ENDS)(print) is print
    assert Rule(rule.card, rule.file, "echo", "", rule.hooks).clauses == [(At.TURN_ENDS, print)]
    assert rule.hooks == [(At.TURN_ENDS, print)]
    rule.remember(state=state, key="loot:UK", value=3)
    rule.remember(state=state, key="raids", value=1)
    assert rule.recall(state=state, key="raids") == 1
    assert rule.memories(state=state, prefix="loot:") == {"UK": 3}
    assert not rule.is_on(state=state)


def under(*clauses):
    """The opening position, with these clauses in force."""
    state, listed = game_from("").state, {}
    for term, call in clauses:
        listed.setdefault(term, []).append(Clause("club.echo", call))
    return evolve(state, rules=evolve(state.rules, clauses=listed))


def test_each_adjustment_sees_the_last_and_a_number_stops_at_none():
    state = under((Adjust.WORTH, lambda _, worth: 2), (Adjust.WORTH, lambda _, w: w.so_far))
    assert control.value_of(state, "Germany") == 24
    assert Adjust.WORTH.by_rule(state, Amount(10)) == {"club.echo": 14}
    assert control.income(under((Adjust.INCOME, lambda _, income: -99)), "UK") == 0


def test_a_bill_is_changed_for_the_whole_basket_and_stops_at_none():
    state = under((Adjust.BILL, lambda _, bill: -4 * len(bill.basket)))
    assert purchase.price(state, (Pick(2, "infantry"), Pick(1, "armor"))) == 3
    assert purchase.price(state, (Pick(1, "infantry"),)) == 0


def test_a_delivery_with_no_route_takes_no_room_in_a_complex():
    def to_persia(state, kind, territory):
        return [placement.Delivery()] * ((kind, territory) == ("infantry", "Persia"))

    state = under((placement.DELIVERY, to_persia), (production.LINES, lambda state, name: {"": 1}))
    state = evolve(state, phase=PLACEMENT, purchases=(Purchase("infantry"),) * 3)
    assert "Persia" in placement.sites(state, "infantry")
    state, _ = apply(state, Place((Pick(2, "infantry"),), "Persia"), Dice(0))
    assert sum(unit.owner == "USSR" for unit in state.at("Persia")) == 2
    assert production.Output(state).room(["Russia"]) == {"": 1}


def test_a_counter_is_shown_by_its_badge_and_leaves_nothing_at_none():
    rule = Rule.from_toml(CARD)
    mines = rule.counter("mines", "mines {}")
    state = under(*rule.clauses)
    mines.add(state, 2, "North Sea")
    assert rule.recall(state, "mines North Sea") == 2
    assert [figure.badge for figure in control.figures(state)["North Sea"]] == ["mines 2"]
    mines.add(state, -2, "North Sea")
    assert state.memory == {}


def test_a_secret_counter_is_known_only_to_its_side():
    rule = Rule.from_toml(CARD)
    spies = rule.counter("spies", known_to=lambda state, power: state.side(power))
    state = under(*rule.clauses)
    spies.set(state, 1, "UK")
    spies.set(state, 3, "Japan")
    assert counters.known_to(state, "Axis") == {"club.echo": {"spies Japan": 3}}
    assert spies.by_key(state) == {"UK": 1, "Japan": 3}


@frozen
class Volley(Step):
    pass


@frozen
class OfferToLeave(Step):
    sways_odds = False


@pytest.mark.parametrize("moment", [At.BEFORE_BATTLE, At.BEFORE_FIRE, At.AFTER_ROUND])
@pytest.mark.parametrize("step", [Volley(), OfferToLeave()])
def test_the_odds_ask_a_step_of_a_battle_whether_it_matters(moment, step):
    state = under((moment, lambda state, at: [step]))
    assert influences.adds_steps(state, "Ukraine") == isinstance(step, Volley)
