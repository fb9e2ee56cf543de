"""Traits in a player's own file with no pack on, and the terms that they are written in."""

from axisgame.core.events import EventKind
from tests.support import force_in, game_from, give, refusal_of, reloaded


def refit(kind, trait):
    return f'[[refits]]\nunits = ["{kind}"]\nadd_traits = ["{trait}"]\n'


def start(power, phase, units, rules='"house.mine"'):
    return game_from(
        f'rules = [{rules}]\nboard = "empty"\nseed = 1\npower = "{power}"\nphase = "{phase}"\n'
        f"units = {{ {units} }}"
    )


GUERRILLA = '[units.guerrilla]\ndomain = "land"\ncost = 3\nattack = 1\ntraits = ["irregular"]\n'


def test_an_irregular_is_placed_in_enemy_land_before_any_move_and_may_fight(own):
    own(GUERRILLA)
    game = start("USSR", "purchase", 'Ukraine = "1 Germany infantry"')
    game = reloaded(give(game, "buy 1 guerrilla", "end phase"))
    assert [offer for offer in game.decision().offers if offer.route == ("Ukraine",)]
    give(game, "place 1 guerrilla: Ukraine", "advance combat")
    assert game.state.battles == ()
    assert "no battle" in refusal_of(game, "fight Caucasus")
    assert "Ukraine" in give(game, "fight Ukraine").state.embattled


def test_an_irregular_may_stay_out_of_an_attack(own):
    own(GUERRILLA)
    units = 'Ukraine = "1 Germany infantry, 1 USSR guerrilla", Caucasus = "3 infantry"'
    game = start("USSR", "combat-move", units)
    give(game, "move 3 infantry: Caucasus > Ukraine", "advance combat", "fight Ukraine")
    assert [option.verb for option in reloaded(game).decision().options] == ["join", "hold"]


def test_troops_with_parachutes_jump_and_cannot_retreat(own):
    own(refit("infantry", "parachutes") + '[[changes]]\nunits = ["bomber"]\nset = { lift = 1 }')
    game = start("USSR", "combat-move", 'Caucasus = "1 infantry, 1 bomber"')
    give(game, "move 1 bomber, 1 infantry: Caucasus > Ukraine", "advance combat")
    assert game.state.owners["Ukraine"] == "USSR"
    assert "(house.mine): The infantry was dropped" in refusal_of(game, "retreat")


def flak_dice(rules):
    units = 'Karelia = "5 bomber", Germany = "1 aa-gun, 1 infantry"'
    game = start("USSR", "combat-move", units, rules)
    give(game, "move 5 bomber: Karelia > Eastern Europe > Germany", "advance combat")
    rolls = (e for entry in game.record for e in entry.events if e.kind is EventKind.ROLLED)
    return [throw.count for throw in next(rolls).throws]


def test_a_gun_that_fires_once_rolls_one_die(own):
    own(refit("aa-gun", "fires-once"))
    assert (flak_dice(""), flak_dice('"house.mine"')) == ([5], [1])


def test_a_closed_deck_refuses_an_ally_in_the_name_of_the_rule_that_closed_it(own):
    own(refit("carrier", "own-aircraft-only"))
    ship = 'domain = "sea"\ncost = 9\ndeck = 1\ntraits = ["own-aircraft-only"]'
    own(f"[units.tender]\n{ship}", "other")
    for kind, rule in (("carrier", "house.mine"), ("tender", "house.other")):
        units = f'"United Kingdom" = "1 UK fighter", "North Sea" = "1 USA {kind}"'
        game = start("UK", "noncombat-move", units, '"house.mine", "house.other"')
        reason = refusal_of(game, "move 1 fighter: United Kingdom > North Sea")
        assert f"({rule}): No aircraft lands on an ally's {kind}." in reason


def test_a_new_aircraft_is_placed_only_on_a_ship_that_takes_it(own):
    own(refit("carrier", "takes-new-aircraft"))
    game = start("UK", "purchase", '"North Sea" = "1 UK carrier"')
    give(game, "buy 2 fighter", "advance placement", "place 1 fighter: North Sea")
    assert "1 UK fighter" in force_in(game, "North Sea")
    game = give(start("UK", "purchase", ""), "buy 1 fighter", "advance placement")
    assert "UK has no carrier in North Sea" in refusal_of(game, "place 1 fighter: North Sea")


PLUG_IN = """
from axisgame.engine.terms import Adjust, Forbid
from axisgame.plugin import Rule

rule = Rule.from_toml('id = "club.limits"\\ntitle = "Limits"\\ntext = "A test."')
rule.on(Adjust.FLAK_DICE)(lambda state, dice: min(0, 3 - dice.so_far))
rule.on(Forbid.BOARD)(lambda state, attempt: "Too heavy." if attempt.how_many("armor") else None)
"""


def test_other_rules_can_limit_flak_and_keep_troops_off_ships(install):
    install("limits", PLUG_IN)
    assert flak_dice('"club.limits"') == [3]
    units = '"United Kingdom" = "1 armor, 1 infantry", "North Sea" = "1 UK transport"'
    game = start("UK", "noncombat-move", units, '"club.limits"')
    assert "Too heavy." in refusal_of(game, "move 1 armor: United Kingdom > North Sea")
    give(game, "move 1 infantry: United Kingdom > North Sea")
    assert "1 UK infantry" in force_in(game, "North Sea")
