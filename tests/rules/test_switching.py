import pytest

from axisgame.notation import position
from tests.support import force_in, game_from, give, refusal_of, reloaded

BOMBED = """
rules = ["nuclear"]
power = "Germany"
phase = "combat"
dice = { Germany = [3] }
tech = { Germany = ["rockets", "nuclear-labs"] }
units = { Libya = "1 infantry, 1 lab" }
orders = "rocket Germany > Karelia\\nend turn"
"""


def told(game, order):
    return [event.text for event in game.order(order)]


def damage(game):
    return position.as_data(game.state)["regions"]["Karelia"]["damage"]


def test_switching_is_logged_and_takes_effect():
    game = game_from("")
    assert told(game, "rules no-research") == ["Switched on: No research (classic.no-research)."]
    assert "classic.no-research" in refusal_of(reloaded(game), "research 1")
    assert told(game, "rules -no-research") == ["Switched off: No research (classic.no-research)."]
    assert give(game, "research 1").state.cash["USSR"] == 19


def test_a_parameter_can_be_changed():
    game = game_from(BOMBED)
    (line,) = told(game, "rules atomic-rockets.uses-bomb=on")
    assert line == "Changed: Atomic rockets (nuclear.atomic-rockets), uses-bomb = true."
    kept = reloaded(give(game, "rules low-luck")).state.rules.in_force
    assert kept["nuclear.atomic-rockets"].settings == {"uses-bomb": True}


@pytest.mark.parametrize("before", ["research 1", "advance purchase", "advance combat-move"])
def test_rules_do_not_change_within_a_turn(before):
    assert "only between turns" in refusal_of(give(game_from(""), before), "rules nuclear")


@pytest.mark.parametrize(
    ("order", "reason"),
    [("rules -nuclear", "already in force"), ("rules nucular", "Did you mean nuclear?")],
)
def test_a_pointless_switch_is_refused(order, reason):
    assert reason in refusal_of(game_from(""), order)


@pytest.mark.parametrize("order", ["buy 1 infantry", "repair 1: United Kingdom"])
def test_with_no_research_to_be_had_rules_change_until_something_is_paid_for(order):
    game = game_from(BOMBED.replace("Karelia", "United Kingdom"))
    give(game, "rules no-research", "advance purchase", "rules low-luck", order)
    assert "only between turns" in refusal_of(game, "rules -low-luck")


def test_a_rule_takes_its_pieces_with_it_and_undo_brings_them_back_across_a_save():
    game = game_from(BOMBED)
    before = game.state
    game = reloaded(give(game, "rules -nuclear"))
    assert force_in(game, "Libya") == "1 Germany infantry"
    assert (game.state.tech["Germany"], damage(game)) == (("rockets",), 0)
    assert give(game, "undo").state == before
    assert damage(game) == 3
    assert not give(reloaded(game), "redo").state.rules.in_force


def test_a_bid_switched_on_at_the_opening_is_made_and_can_be_switched_off():
    game = give(game_from(""), "rules bid", "bid 4 infantry: Libya", "done", "rules -bid")
    assert force_in(game, "Libya") == "5 Germany infantry, 1 Germany armor"
    assert reloaded(game).state.memory == {}


def test_in_mid_game_a_setup_only_adds(own):
    own("""[setup]
        cash = { UK = 1 }
        add_cash = { UK = 5 }
        owners = { Spain = "UK" }
        tech = { UK = ["rockets"] }
        add_units = { Persia = "1 UK armor", Libya = "1 UK armor" }""")
    game = give(game_from("round = 3"), "rules mine")
    state = game.state
    assert (state.cash["UK"], state.tech["UK"]) == (35, ("rockets",))
    assert "Spain" not in state.owners
    assert ("UK" in force_in(game, "Persia"), "UK" in force_in(game, "Libya")) == (True, False)


def test_a_switch_that_would_leave_an_impossible_position_is_refused(own):
    own('[[refits]]\nunits = ["fighter"]\ndrop_traits = ["lands-on-carriers"]')
    assert "cannot be carried by a carrier" in refusal_of(game_from(""), "rules mine")
