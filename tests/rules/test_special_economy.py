"""The Special Rules on money, research, placement and cards: what a case cannot say."""

import json
import re
from itertools import product

import pytest

from axisgame.core.events import EventKind
from axisgame.core.refusal import BadFile
from axisgame.engine import displays, placement, purchase, rule_orders, turn
from axisgame.engine.apply import decision
from axisgame.engine.stats import stat_of
from axisgame.model.units import Stat
from axisgame.notation import completion, position
from tests.support import force_in, game_from, give, refusal_of, reloaded

ADVANCES = [
    "jet-power",
    "rockets",
    "super-subs",
    "long-range",
    "advanced-tanks",
    "advanced-artillery",
    "radar",
    "super-carriers",
    "war-bonds",
    "shipyards",
    "industrial-technology",
    "heavy-bombers",
]
RESERVES = {"USSR": 24, "Germany": 60, "UK": 36, "Japan": 40, "USA": 40}
FOUR = ("enigma", "dambusters", "the-few", "willow-run")
ROUND = ["end turn"] * 5
CHAIN = """
power = "USA"
phase = "placement"
bought = "6 infantry"
[units]
"Eastern USA Sea Zone" = "1 USA transport"
"Eastern Canada Sea Zone" = "1 USA transport"
"North Sea" = "1 USA transport"
"""


def game_with(rules, scenario="", *script, board="empty"):
    ids = json.dumps([rule if "." in rule else f"special.{rule}" for rule in rules.split()])
    return give(game_from(f'rules = {ids}\nboard = "{board}"\nseed = 3\n{scenario}'), *script)


def holding(cards, scenario, rules=""):
    held = ", ".join(f'"held {card}" = {n}' for n, card in enumerate(cards, start=1))
    memory = f'memory."special.event-cards" = {{ {held} }}'
    return game_with(f"event-cards {rules}", f"{memory}\n{scenario}")


def asked(game):
    return decision(game.state)


def hand(game, side):
    return [card.action.name for card in displays.hand(game.state, side)]


def fund(game):
    """What the power has saved, and what is left in its reserve."""
    (line,) = purchase.ledger(game.state, ())
    return tuple(map(int, re.findall(r"\d+", line)[1:]))


@pytest.mark.parametrize(
    ("theirs", "ours"),
    [
        ("destroyer", "destroyer"),
        ("lend-lease", "lend-lease"),
        ("weapons-chart", "technology"),
        ("submerge", "submarine-warfare"),
        ("blitzkrieg", "second-attack"),
        ("aircraft-retreat", "defender-retreat"),
        ("air-cover", "fighter-escort"),
        ("bomber-escort", "fighter-escort"),
        ("home-guard", "capital-loss"),
    ],
)
def test_a_conflict_names_both_rules_and_how_to_drop_one(theirs, ours):
    with pytest.raises(BadFile, match=rf"experimental\.\S+ and special\.{ours} conflict") as caught:
        game_with(f"experimental.{theirs} {ours}")
    assert f"-special.{ours}" in str(caught.value)


def test_the_pack_goes_with_its_twins_and_the_nuclear_pack():
    rules = '["special", "nuclear", "classic.russia-restricted", "classic.naval-occupation"]'
    game = give(game_from(f"rules = {rules}"), *ROUND)
    assert game.state.round == 2
    assert reloaded(game).state == game.state


def test_each_capital_gains_one_artillery():
    state = game_with("map", board="setup").state
    guns = [r for r, units in state.units.items() for unit in units if unit.kind == "artillery"]
    assert sorted(guns) == sorted(state.board.capitals)


def test_the_borders_of_the_north():
    regions = game_with("map").state.board.regions
    shared = {"Sweden", "Karelia", "Baltic Sea"}
    assert set(regions["Finland"].adjacent) == shared | {"Norway"}
    assert set(regions["Norway"].adjacent) == shared | {"Finland", "North Sea"}


def test_the_board_cannot_be_redrawn_in_mid_game():
    assert "special.map" in refusal_of(game_from(""), "rules special.map")


def test_german_armor_comes_and_goes_with_its_rule():
    game = give(game_from(""), "rules special.german-armor")
    assert stat_of(game.state, "Germany", "armor", Stat.DEFENCE) == 3
    assert give(game, "rules -special.german-armor").state.tech["Germany"] == ()


def test_ss_panzers_leave_with_their_rule():
    game = game_with("ss-panzers", 'units = { Libya = "1 ss-panzer, 1 armor" }')
    assert force_in(give(game, "rules -special.ss-panzers"), "Libya") == "1 Germany armor"


def test_a_discount_outlasts_a_save_and_returns_with_undo():
    game = reloaded(game_with("soviet-armor", 'phase = "purchase"', "buy 2 armor"))
    assert give(game, "buy 1 armor").state.cash["USSR"] == 11
    assert give(game, "undo", "undo", "buy 1 armor").state.cash["USSR"] == 20


@pytest.mark.parametrize(
    ("rules", "order"), [("factory-sites", "buy 1 complex"), ("placement", "buy 23 armor")]
)
def test_a_limit_on_placing_warns_at_the_purchase(rules, order):
    game = game_with(rules, 'power = "USA"\nphase = "purchase"\ncash = { USA = 200 }')
    assert EventKind.WARNING in [event.kind for event in game.order(order)]


@pytest.mark.parametrize(("total", "advance"), list(enumerate(ADVANCES, start=1)))
def test_the_twelve_technologies(total, advance):
    faces = [total] if total <= 6 else [6, total - 6]
    game = game_with("technology", f"dice = {{ USSR = {[6, *faces]} }}", "research 1")
    assert give(game, f"add {len(faces)}").state.tech["USSR"] == (advance,)


def test_the_choice_of_dice_outlasts_a_save():
    game = reloaded(game_with("technology", 'power = "UK"\ndice = { UK = [6, 1] }', "research 1"))
    assert (asked(game).seat, [option.name for option in asked(game).options]) == ("UK", ["1", "2"])
    assert give(game, "add 2").state.tech["UK"] == ("rockets",)
    assert "never taken back" in refusal_of(game, "undo")


def test_with_the_first_six_owned_two_dice_are_rolled_unasked():
    scenario = f"tech = {{ USSR = {json.dumps(ADVANCES[:6])} }}\ndice = {{ USSR = [6] }}"
    assert "heavy-bombers" in game_with("technology", scenario, "research 1").state.tech["USSR"]


def test_only_the_new_advances_leave_with_the_chart():
    game = game_with("technology", 'tech = { UK = ["radar", "rockets"] }')
    assert give(game, "rules -special.technology").state.tech["UK"] == ("rockets",)


def test_a_loan_waits_for_real_dice_across_a_save():
    game = reloaded(game_with("lend-lease", 'power = "USA"', "dice real", "lend 10: USSR"))
    assert asked(game).seat == "USA"
    assert give(game, "roll 2 6").state.cash["USSR"] == 32
    assert "special.lend-lease" in refusal_of(game, "lend 1: USSR")


def test_embarking_is_offered_and_can_be_undone():
    units = 'units = { "North Sea" = "1 UK carrier", "United Kingdom" = "3 UK fighter" }'
    game = game_with("carrier-placement", f'power = "UK"\nphase = "placement"\n{units}')
    (offer,) = rule_orders.offers(game.state)
    assert len(offer.groups[0].units) == 2
    before = game.state
    give(game, "embark 2 fighter: United Kingdom > North Sea")
    assert rule_orders.offers(game.state) == []
    assert give(game, "undo").state == before


def test_a_guest_already_aboard_must_fly_off_on_its_turn():
    game = game_from('units = { "North Sea" = "1 UK carrier, 1 USA fighter" }')
    give(game, "rules special.carrier-placement", *ROUND[1:], "advance noncombat-move")
    assert "Not landed" in turn.PHASES["noncombat-move"].warnings(game.state)[0]
    give(game, "move 1 fighter: North Sea > United Kingdom", "end turn")
    assert "1 USA fighter" in force_in(game, "United Kingdom")


def test_convoys_light_their_shores():
    sites = placement.sites(game_with("convoys", CHAIN).state, "infantry")
    assert set(sites) == {
        *("Eastern USA", "Western USA", "Eastern Canada", "Western Canada", "United Kingdom")
    }


def test_a_convoy_s_load_outlasts_a_save_and_returns_with_undo():
    game = reloaded(game_with("convoys", CHAIN, "place 4 infantry: Eastern Canada"))
    assert "special.convoys" in refusal_of(game, "place 1 infantry: Western Canada")
    give(game, "undo", "place 6 infantry: United Kingdom")


@pytest.mark.parametrize(("power", "reserve"), RESERVES.items())
def test_the_reserves(power, reserve):
    game = game_with("military-buildup", f'power = "{power}"\ndice = {{ {power} = [4] }}')
    if power == "Germany":
        game.order("assign Japan")
    assert fund(game) == (4, reserve - 4)


def test_no_die_is_rolled_once_the_reserve_is_spent():
    game = game_with("military-buildup", "dice = { USSR = [6] }", *ROUND * 3)
    give(game, *ROUND[1:])
    assert fund(give(game, "dice real", "end turn")) == (24, 0)
    assert not game.state.agenda


def test_a_power_that_cannot_buy_does_not_roll():
    assert fund(game_with("military-buildup", 'owners = { Russia = "Germany" }')) == (0, 24)


def test_germany_gives_out_the_third_die_across_a_save():
    game = reloaded(game_with("military-buildup", "dice = { Japan = [2, 3, 1] }", "end turn"))
    assert asked(game).seat == "Germany"
    game = reloaded(give(game, "assign Japan"))
    assert fund(give(game, "end turn", "end turn")) == (5, 35)
    assert fund(give(game, *ROUND[:3], "assign Germany", *ROUND[:2])) == (6, 34)


def test_the_third_die_goes_unasked_to_the_only_reserve_left():
    memory = 'memory."special.military-buildup" = { "released Germany" = 60 }'
    game = game_with("military-buildup", f'power = "Germany"\ndice = {{ Japan = [2] }}\n{memory}')
    assert not game.state.agenda
    assert fund(give(game, "end turn", "end turn")) == (4, 36)


def test_the_fund_pays_a_discounted_price():
    top = 'power = "Germany"\nphase = "purchase"\n'
    top += 'memory."special.military-buildup" = { "released Germany" = 60, "saved Germany" = 20 }'
    game = game_with("military-buildup u-boats", top, "buy 1 submarine")
    assert fund(game) == (20 - 6, 0)
    assert fund(give(game, "buy 1 submarine, 1 infantry")) == (20 - 6 - 8, 0)
    assert game.state.cash["Germany"] == 32 - 3


def test_undo_refills_the_fund():
    game = game_with("military-buildup", 'phase = "purchase"\ndice = { USSR = [5] }', "buy 1 sub")
    assert fund(game) == (0, 19)
    assert fund(give(game, "undo")) == (5, 19)


# By card: who plays it, and all that it does. A number is a change of cash, or of a unit's figure.
CARDS = {
    "siberian-divisions": ("USSR", {"infantry": 2}),
    "general-winter": ("USSR", {"Germany armor attack": -1}),
    "tankograd": ("USSR", {"armor": 1}),
    "operation-uranus": ("USSR", {"USSR armor attack": 1}),
    "arctic-convoys": ("USSR", {"USSR": 5}),
    "enigma": ("USA", {"USA": 3, "Germany submarine attack": -1}),
    "the-few": ("UK", {"UK": 2, "UK fighter defence": 1}),
    "dambusters": ("UK", {"Germany": -5}),
    "commonwealth": ("UK", {"infantry": 2}),
    "tizard-mission": ("USA", {"dice": 1}),
    "doolittle-raid": ("USA", {"Japan": -3, "USA bomber move": 2}),
    "station-hypo": ("USA", {"USA fighter attack": 1}),
    "kaiser-shipyards": ("USA", {"transport": 1}),
    "willow-run": ("USA", {"USA bomber cost": -6}),
    "case-blue": ("Germany", {"Germany armor attack": 1}),
    "operation-drumbeat": ("Germany", {"USA": -5}),
    "wolf-packs": ("Germany", {"submarine": 1}),
    "ploesti": ("Germany", {"Germany": 5}),
    "afrika-korps": ("Germany", {"armor": 1}),
    "peenemunde": ("Germany", {"dice": 1}),
    "convoy-pq-17": ("Germany", {"USSR": -3, "UK": -2}),
    "kammhuber-line": ("Germany", {"Germany": 2, "Germany aa-gun flak": 1}),
    "kido-butai": ("Japan", {"Japan fighter attack": 1}),
    "tokyo-express": ("Japan", {"Japan transport move": 1}),
    "southern-oil": ("Japan", {"Japan": 5}),
    "kwantung-army": ("Japan", {"infantry": 2}),
    "long-lance": (
        "Japan",
        {"Japan": 2} | {f"Japan {s} attack": 1 for s in ("submarine", "destroyer", "cruiser")},
    ),
    "indian-ocean-raid": ("Japan", {"UK": -5}),
}


def figures(game):
    state = game.state
    every = product(state.cash, state.rules.kinds, Stat)
    return {" ".join(each): stat_of(state, *each) for each in every}


def numbers(game):
    state = game.state
    return figures(game) | state.cash | placement.waiting(state) | {"dice": game.dice.rolled}


def test_every_card_of_the_deck_is_tested():
    deck = game_with("event-cards").state.rules.events
    assert deck.keys() == CARDS.keys()
    assert len({card.title for card in deck.values() if card.side == "Axis"}) == 14


@pytest.mark.parametrize("card", CARDS)
def test_a_card_does_what_it_says_and_no_more(card):
    power, wanted = CARDS[card]
    game = holding([card], f'power = "{power}"\ndice = {{ {power} = [1] }}', "destroyer cruiser")
    before = numbers(game)
    after = numbers(give(game, f"play: {card}"))
    assert {k: n - before.get(k, 0) for k, n in after.items() if n != before.get(k, 0)} == wanted


def test_an_effect_outlasts_a_save_and_ends_as_its_player_s_turn_comes():
    game = holding(["enigma"], 'power = "USA"')
    usual = figures(game)
    game = reloaded(give(game, "play: enigma", *ROUND[1:]))
    assert figures(game) != usual
    assert figures(give(game, "end turn")) == usual


def test_each_side_draws_one_a_round_and_keeps_three():
    game, sizes = game_with("event-cards"), []
    for _ in range(5):
        give(game, *ROUND[:2])
        sizes.append((len(hand(game, "Allies")), len(hand(game, "Axis"))))
        give(game, *ROUND[2:])
    assert sizes == [(1, 1), (2, 2), (3, 3), (3, 3), (3, 3)]


def test_the_deck_is_gone_through_before_it_is_shuffled():
    game, drawn = game_with("event-cards", board="bare"), []
    for _ in range(15):
        drawn.append(hand(game, "Allies")[-1])
        give(game, *ROUND)
    assert len(set(drawn[:14])) == 14
    assert drawn[14] in drawn[:11]


def test_a_card_played_can_be_undone_but_not_one_drawn():
    game = give(holding(["dambusters"], 'power = "UK"'), "play: dambusters", "undo")
    assert (hand(game, "Allies"), game.state.cash["Germany"]) == (["dambusters"], 32)
    assert "never taken back" in refusal_of(give(game, *ROUND[2:]), "undo")


def test_cards_and_their_effects_leave_with_the_rule():
    game = give(holding(FOUR[:2], 'power = "UK"'), "play: enigma", "end turn")
    give(game, "rules -special.event-cards")
    assert stat_of(game.state, "Germany", "submarine", Stat.ATTACK) == 2
    assert hand(give(game, "rules special.event-cards"), "Allies") == []


def discarding():
    return give(holding(FOUR, 'phase = "placement"'), "end phase")


@pytest.mark.parametrize("name", ["enigma", "Enigma Broken"])
def test_the_discard_is_a_secret_question_that_outlasts_a_save(name):
    game = reloaded(discarding())
    assert (asked(game).seat, asked(game).secret) == ("USSR", True)
    assert hand(give(game, f"discard {name}"), "Allies") == list(FOUR[1:])


def gives_away(game, text):
    deck, held = game.state.rules.events, hand(game, "Allies") + hand(game, "Axis")
    return [name for name in held if name in text or deck[name].title in text]


def test_no_log_or_position_shows_a_hand():
    for game in (game_with("event-cards", "", *ROUND * 2), discarding()):
        shown = [f"{entry.order} {entry.events}" for entry in game.record]
        shown += [json.dumps(position.as_data(game.state)), position.as_text(game.state)]
        assert not gives_away(game, " ".join([*shown, repr(rule_orders.offers(game.state))]))


@pytest.mark.parametrize(
    "order", ["discard", "discard zzz", "discard tankograd", "discard ploesti"]
)
def test_a_bad_discard_does_not_show_the_hand(order):
    game = discarding()
    reason = refusal_of(game, order)
    assert "special.event-cards" in reason
    assert not gives_away(game, reason)


@pytest.mark.parametrize(
    "scenario",
    ['power = "Japan"', 'power = "USA"', 'power = "UK"\nowners = { "United Kingdom" = "Japan" }'],
)
def test_a_card_that_cannot_be_played_is_refused_alike_whether_held_or_not(scenario):
    games = holding(["the-few"], scenario), holding(["enigma"], scenario)
    assert len({refusal_of(game, "play: the-few") for game in games}) == 1


@pytest.mark.parametrize("text", ["play ", "play: d", "play en", "discard d", "discard w"])
def test_completion_does_not_depend_on_the_hand(text):
    games = holding(FOUR, 'power = "UK"'), holding(["tankograd"], 'power = "UK"')
    assert len({completion.complete(game.state, text) for game in games}) == 1


@pytest.mark.parametrize(
    ("cards", "stops"), [([], False), (["the-few"], True), (["tankograd"], True)]
)
def test_the_screen_stops_for_a_penniless_power_with_any_card_in_hand(cards, stops):
    game = holding(cards, 'power = "UK"\nphase = "purchase"\ncash = { UK = 0 }')
    assert turn.has_work(game.state) == stops


MULBERRY = """
needs = ["special.event-cards"]
[events.mulberry]
title = "Mulberry"
text = "A harbour is towed across."
side = "Allies"
cash = 1
enemy_cash = { Axis = 2 }
units = "1 transport"
"""


def test_a_table_s_own_card_is_drawn_saved_and_played(own):
    path = own(MULBERRY)
    shipped = ", ".join(f'"spent {name}" = 1' for name in CARDS)
    game = game_with("house.mine", f'memory."special.event-cards" = {{ {shipped} }}')
    path.unlink()
    game = give(reloaded(game), "play Mulberry", "advance placement", "place 1 transport: Barents")
    assert game.state.cash == {"USSR": 25, "Germany": 30, "UK": 30, "Japan": 23, "USA": 36}


def test_a_card_that_nobody_could_play_is_a_mistake_in_its_file(own):
    own(f'{MULBERRY}powers = ["Japan"]')
    with pytest.raises(BadFile, match=r"events\.mulberry\.powers"):
        game_with("house.mine")
