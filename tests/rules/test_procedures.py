"""The tables for dice, retreats, missions, interception and reinforcements, in a player's file."""

import json

import pytest

from axisgame.core.events import EventKind
from axisgame.core.refusal import BadFile
from axisgame.engine import rule_orders
from tests.support import force_in, game_from, give, refusal_of, reloaded, saves


def under(tables, units, power="Germany", phase="combat-move", more=""):
    rule = json.dumps(f'title = "X"\ntext = "X"\n{tables}')
    return game_from(
        f'rules = ["house.x"]\nboard = "empty"\npower = "{power}"\nphase = "{phase}"\n'
        f'own_rules."house.x" = {rule}\nunits = {{ {units} }}\n{more}'
    )


def throws(game):
    events = (event for entry in game.record for event in entry.events)
    return [throw for e in events if e.kind is EventKind.ROLLED for throw in e.throws]


def test_low_luck_for_aa_fire_downs_one_in_six_and_rolls_for_the_rest():
    units = 'Ukraine = "8 Germany bomber", Caucasus = "1 USSR aa-gun, 1 USSR infantry"'
    game = under('dice.flak = "low luck"', units, more="dice = { USSR = [3] }")
    give(game, "move 8 bomber: Ukraine > Caucasus", "advance combat")
    assert [(t.sure, t.count, t.need) for t in throws(game)] == [(1, 1, 2)]
    assert "7 Germany bomber" in force_in(game, "Caucasus")


@pytest.mark.parametrize(
    ("attackers", "defenders", "left"),
    [
        ("3 armor", "2 USSR infantry", "2 Germany armor"),
        ("2 infantry", "1 USSR infantry", "1 Germany infantry"),
    ],
)
def test_average_results_take_no_dice_and_even_weak_forces_finish(attackers, defenders, left):
    game = under('dice.battle = "average"', f'Ukraine = "{attackers}", Caucasus = "{defenders}"')
    give(game, f"move {attackers}: Ukraine > Caucasus", "advance noncombat-move")
    assert (force_in(game, "Caucasus"), game.dice.rolled) == (left, 0)


def test_two_rules_cannot_both_decide_how_a_side_fires():
    game = under('dice.battle = "average"', "", phase="research")
    assert "how a side fires" in refusal_of(game, "rules +classic.low-luck")


def test_defending_ships_can_be_let_leave_with_what_they_carry():
    units = '"Baltic Sea" = "1 Germany battleship", "North Sea" = "1 UK carrier, 1 UK fighter"'
    game = under('retreats.slip.units = "ships"', units, more="dice = { Germany = [6], UK = [6] }")
    give(game, "move 1 battleship: Baltic Sea > North Sea", "advance combat", "fight North Sea")
    game = give(reloaded(game), "slip Barents Sea")
    assert force_in(game, "Barents Sea") == "1 UK fighter, 1 UK carrier"


def test_a_mission_runs_its_effects_over_enemy_land_only():
    mission = '[missions.leaflets]\nunits = "fighter"\nthen = { pay = "number", power = "holder" }'
    game = under(mission, 'Ukraine = "2 fighter, 1 bomber"')
    assert "only for fighter" in refusal_of(game, "leaflets 1 bomber: Ukraine > Caucasus")
    assert "nothing in" in refusal_of(game, "leaflets 1 fighter: Ukraine > Eastern Europe")
    give(game, "leaflets 2 fighter: Ukraine > Caucasus", "advance noncombat-move")
    assert game.state.cash["USSR"] == 22


def test_troops_can_reinforce_only_where_the_table_says():
    table = '[reinforcements]\nunits = "armor"\nwhere = "Caucasus"'
    held = 'Caucasus = "1 USSR infantry", Karelia = "1 USSR infantry"'
    game = under(table, f'Ukraine = "2 armor", Russia = "1 USSR armor", {held}')
    give(game, "move 1 armor: Ukraine > Karelia", "move 1 armor: Ukraine > Caucasus")
    assert give(game, "advance combat").decision().places == ("Caucasus", "Russia")
    assert "1 USSR armor" in force_in(give(game, "join"), "Caucasus")


def test_an_order_offers_only_as_many_units_as_it_could_take():
    game = game_from(
        'rules = ["special.carrier-placement"]\npower = "UK"\nphase = "placement"\n'
        'board = "empty"\n'
        'units = { "United Kingdom" = "3 UK fighter", "North Sea" = "1 UK carrier" }'
    )
    assert [len(offer.groups[0].units) for offer in rule_orders.offers(game.state)] == [2]


def test_a_gift_is_priced_for_the_purchase_table_and_names_the_ally():
    game = game_from('rules = ["special.lend-lease"]\npower = "USA"\nphase = "purchase"')
    offers = rule_orders.offers(game.state)
    assert [(offer.most, offer.price, offer.benefits) for offer in offers] == [(12, 1, "USSR")]


@pytest.mark.parametrize(
    ("tables", "cause"),
    [
        ('retreats."run away".units = "armor"', "one word"),
        ('missions.move.units = "bomber"', "game's own orders"),
        ('missions.dive = { units = "bomber", divided_by = 0 }', "divided_by is 1 or more"),
        ('interceptions = [{ units = "fighter", hits_on.bomer = 1 }]', "hits_on.bomer"),
        ('orders.x = { phase = "combat", attack = true, then.gain = 1 }', "takes units"),
    ],
)
def test_a_faulty_table_is_refused_with_its_cause(tables, cause):
    with pytest.raises(BadFile, match=cause):
        under(tables, "")


def as_first_saved(game, **changes):
    data = json.loads(saves.Writer().text(game))
    data["position"] |= changes
    return saves.from_text(json.dumps(data))


@pytest.mark.parametrize("rule", ["special.battleships", "special.technology"])
@pytest.mark.parametrize(("rolled", "cost"), [({}, 2), ({"so_far": 6}, 8)])
def test_an_old_save_goes_on_with_its_repair(rule, rolled, cost):
    kind = "battleship" if "battleships" in rule else "carrier"
    tech = ["super-carriers"] * (kind == "carrier")
    game = game_from(
        f'rules = ["{rule}"]\npower = "Germany"\nphase = "combat-move"\ntech.UK = {tech}\n'
        f'dice = {{ Germany = [1], UK = [1] }}\nunits = {{ "North Sea" = "1 UK {kind}" }}'
    )
    give(game, "move 1 submarine: Baltic Sea > North Sea", "end turn", "dice real")
    (ship,) = game.state.at("North Sea")
    tried = as_first_saved(game, used=[f"repair of {ship.id}"])
    assert rule_orders.offers(game.state)
    assert not rule_orders.offers(tried.state)
    step = {"step": "special.repair", "zone": "North Sea", "ship": ship.id} | rolled
    old = give(as_first_saved(game, agenda=[step]), "roll 2")
    assert old.state.cash["UK"] == game.state.cash["UK"] - cost
    assert (ship.damage, old.state.at("North Sea")[0].damage) == (1, 0)


def test_an_old_save_remembers_the_turns_loan():
    game = game_from('rules = ["special.lend-lease"]\npower = "USA"')
    assert "once in a turn" in refusal_of(as_first_saved(game, used=["lend"]), "lend 1: USSR")
