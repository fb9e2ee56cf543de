"""What can do nothing is not offered, though it may still be ordered."""

import pytest

from axisgame.engine import rule_orders
from axisgame.engine.combat import rockets
from tests.support import game_from, give


def combat(rules, tech, more=""):
    return game_from(f'rules = {rules}\nphase = "combat"\npower = "UK"\ntech.UK = {tech}\n{more}')


def targets(game, verb):
    return {o.route[-1] for o in rule_orders.offers(game.state) if o.action.verb == verb}


def test_sabotage_is_offered_only_where_value_would_be_lost():
    more = 'owners = { Eire = "Germany" }'
    game = combat(["experimental.fifth-column"], ["fifth-column"], more)
    assert "Western Europe" in targets(game, "sabotage")
    assert "Eire" not in targets(game, "sabotage")
    assert "sabotage" in give(game, "sabotage: Eire").state.used
    more = 'memory."experimental.fifth-column" = { "9:Germany:Western Europe" = 6 }'
    game = combat(["experimental.fifth-column"], ["fifth-column"], more)
    assert "Western Europe" in targets(game, "sabotage")  # it overflows into Germany


def test_an_a_bomb_is_not_aimed_at_the_production_of_a_worthless_island():
    more = 'owners = { Eire = "Germany" }\nunits."United Kingdom" = "1 UK a-bomb, 1 UK launcher"'
    game = combat(["experimental.atomic-power", "experimental.rockets"], ["rockets"], more)
    assert "Western Europe" in targets(game, "nuke rocket production")
    assert "Eire" not in targets(game, "nuke rocket production")


@pytest.mark.parametrize("cash", [0, 1])
def test_a_rocket_is_listed_only_if_there_is_cash_to_lose(cash):
    game = combat([], ["rockets"], f"cash.Germany = {cash}")
    assert rockets.possible_rockets(game.state)
    assert bool(rockets.useful_rockets(game.state)) == bool(cash)
    assert game.view().phase_is_empty == (not cash)


@pytest.mark.parametrize(("damage", "permanent"), [(19, 5), (20, 4), (20, 5)])
def test_no_rocket_is_listed_at_a_complex_that_can_take_no_more(damage, permanent):
    more = f'"damage Germany" = {damage}, "permanent_damage Germany" = {permanent}'
    more = f'memory."nuclear.factory-damage" = {{ {more} }}\n'
    more += 'units."United Kingdom" = "1 UK aa-gun, 1 UK atomic-bomb"'
    game = combat(["nuclear"], ["rockets", "atomic-rockets"], more)
    assert ("Germany" in targets(game, "nuke rocket")) == (damage + permanent < 25)
    assert ("Germany" in {r.target for r in rockets.useful_rockets(game.state)}) == (damage < 20)
