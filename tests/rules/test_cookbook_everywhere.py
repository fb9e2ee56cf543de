"""A rule written as data is saved, undone, switched, shown and counted, with no code of its own."""

from contextlib import suppress
from functools import cache

import pytest
from attrs import evolve

from axisgame.balance.rule_parts import parts_by_rule
from axisgame.balance.usage import Stride, Usage
from axisgame.bots import match
from axisgame.bots.computer import Computer
from axisgame.bots.levels import QUICK
from axisgame.core.events import EventKind
from axisgame.core.refusal import Refusal
from axisgame.engine import displays, placement, victory
from axisgame.model.actions import Pick, Place
from axisgame.notation import position, script
from axisgame.notation.completion import complete
from axisgame.notation.orders import read_order, write_order
from axisgame.odds import sampling
from axisgame.odds.battle_inputs import inputs_at
from axisgame.odds.forecast import odds_at
from axisgame.odds.threats import threat_to
from axisgame.rules.catalogue import Catalogue, built_in_ids
from axisgame.storage.demos import Demo
from tests.support import game_from, give, reloaded

RULES = [rule.partition(".")[2] for rule in built_in_ids() if rule.startswith("cookbook.")]


@cache
def demo(rule):
    catalogue = Catalogue()
    return Demo.of(catalogue[f"cookbook.{rule}"], catalogue)


def under(rule, scenario=""):
    return game_from(f'rules = ["cookbook.{rule}"]\nseed = 1\n{scenario}')


def log(game):
    return " ".join(event.text for entry in game.record for event in entry.events)


@pytest.mark.parametrize("rule", RULES)
def test_it_is_saved_undone_and_switched(rule):
    showing = demo(rule).with_rule()
    game = showing.game
    while not showing.over:
        before, rolled = game.state, game.dice.rolled
        showing.step()
        assert reloaded(game).state == game.state
        if game.dice.rolled == rolled and not showing.played[-1].refusal:
            after = game.state
            assert give(game, "undo").state == before
            assert give(game, "redo").state == after

    game = give(game_from("seed = 1"), "end turn")
    plain = game.state
    on = give(game, f"rules cookbook.{rule}").state
    assert on.board == under(rule).state.board
    assert (
        position.as_data(on)["scores"]
        == position.as_data(give(under(rule), "end turn").state)["scores"]
    )
    assert reloaded(game).state == on
    assert give(game, f"rules -cookbook.{rule}").state == plain
    assert give(game, "undo").state == on
    assert give(game, "undo").state == plain


def use(rule, game, orders):
    state, dice = game.state, game.dice.copy()
    usage = Usage(state.rules, parts_by_rule(state.board, state.rules, [f"cookbook.{rule}"]))
    reached = [(evolve(state, rules=usage.rules), dice.copy())]

    def see(action, after, events):
        usage.see(Stride(*reached[-1], action, after, events, dice.copy()))
        reached.append((after, dice.copy()))

    for text in orders:
        with suppress(Refusal):
            script.carry_out(reached[-1][0], read_order(reached[-1][0], text), dice, see)
    return "used" if usage.used else "indirect" if usage.indirect else "never"


@pytest.mark.parametrize("rule", RULES)
def test_the_balance_report_sees_its_demo_and_not_a_quiet_turn(rule):
    showing = demo(rule).with_rule()
    only_forbids = rule in ("non-aggression", "straits", "production-limits")
    assert use(rule, showing.game, showing.orders) == ("indirect" if only_forbids else "used")
    quiet = ["advance noncombat-move", "move 1 infantry: Russia > Karelia", "end turn"]
    assert (use(rule, under(rule), quiet) == "used") == (rule == "redrawn-borders")


LANDING = '"United Kingdom" = "2 UK infantry"\n"North Sea" = "1 UK transport, 1 UK battleship"\n'
ASHORE = "2 infantry: United Kingdom > North Sea > Western Europe"
HELD = '"Western Europe" = "1 Germany infantry'
WEST, SEA, OKINAWA = "Western Europe", "North Sea", "Okinawa Sea Zone"
BATTLES = [
    ("atlantic-wall", "UK", LANDING + HELD + '"', ASHORE),
    ("heavy-shelling", "UK", LANDING + HELD + '"', ASHORE),
    ("coastal-forts", "UK", LANDING + HELD + ', 1 Germany coastal-fort"', ASHORE),
    (
        "banzai",
        "Japan",
        'Manchuria = "2 infantry"\nChina = "1 infantry"',
        "2 infantry: Manchuria > China",
    ),
    (
        "broken-pact",
        "Japan",
        'Manchuria = "3 armor"\nYakut = "1 infantry"',
        "3 armor: Manchuria > Yakut",
    ),
    (
        "home-defence",
        "Germany",
        f'"{WEST}" = "2 infantry"\n"{SEA}" = "1 Germany transport"\n'
        '"United Kingdom" = "1 infantry"',
        f"2 infantry: {WEST} > {SEA} > United Kingdom",
    ),
    (
        "wolf-packs",
        "Germany",
        f'"Baltic Sea" = "2 Germany submarine"\n"{SEA}" = "2 UK battleship"',
        f"2 submarine: Baltic Sea > {SEA}",
    ),
    (
        "damaged-battleships",
        "Germany",
        f'"Baltic Sea" = "2 Germany submarine"\n"{SEA}" = "1 UK battleship"',
        f"2 submarine: Baltic Sea > {SEA}",
    ),
    (
        "flak-limit",
        "Germany",
        'Ukraine = "1 armor, 4 fighter"\nCaucasus = "4 infantry, 1 aa-gun"',
        "1 armor, 4 fighter: Ukraine > Caucasus",
    ),
]


@pytest.mark.parametrize(("rule", "power", "units", "move"), BATTLES, ids=[b[0] for b in BATTLES])
def test_odds_and_threats_agree_with_the_engine(rule, power, units, move, monkeypatch):
    monkeypatch.setattr(sampling, "MOST_TRIALS", 150)
    board, region = f'board = "empty"\n[units]\n{units}', move.rpartition("> ")[2]
    state = give(
        under(rule, f'power = "{power}"\nphase = "combat-move"\n{board}'), f"move {move}"
    ).state
    odds = odds_at(state, region, keep_land=True)
    assert odds.rules == (state.rules.cards[f"cookbook.{rule}"].title,)
    fought = sampling.sampled_odds(inputs_at(state, region, True, lambda: False), 150)
    assert odds.attacker_wins == pytest.approx(fought.attacker_wins, abs=1.3 * fought.margin)

    holder = next(u.owner for u in state.at(region) if not state.allied(power, u.owner))
    threat = threat_to(under(rule, f'power = "{holder}"\n{board}').state, region)
    falls = odds.captures + odds.both_destroyed * state.board.is_sea(region)
    assert threat.rules or rule == "flak-limit"
    assert threat.chance == pytest.approx(falls, abs=2e-4 if threat.exact else 0.2)


def test_odds_follow_a_lasting_name():
    board = 'board = "empty"\n[units]\nUkraine = "1 armor"\nCaucasus = "1 infantry"'
    found = []
    for orders in ([], ["winter"]):
        game = give(under("russian-winter", f'phase = "placement"\n{board}'), *orders)
        threat = threat_to(game.state, "Caucasus").chance
        give(game, "end turn", "advance combat-move", "move 1 armor: Ukraine > Caucasus")
        found += [threat, odds_at(game.state, "Caucasus").attacker_wins]
    assert found == pytest.approx([1 / 2, 1 / 2, 1 / 3, 1 / 3], abs=2e-4)


def test_scores_are_printed_and_replace_the_income_race():
    state = under("victory-cities").state
    axis = position.as_data(state)["scores"][0]
    assert (axis["holder"], axis["value"], axis["needed"], axis["wins"]) == ("Axis", 6, 10, True)
    assert "Cities: Axis 6 of 10, Allies 9 of 11." in position.as_text(state)
    assert victory.race(state, "Axis").title == "Cities"
    assert victory.income_to_win(state, "Axis") == victory.capitals_to_win(state, "Axis") == 0


@pytest.mark.parametrize(
    ("rule", "told"),
    [
        ("objectives", "Germany collects 5 IPCs: Swedish ore (German objectives)."),
        ("convoy-raids", "UK collects 27 of 30 IPCs (Convoy raids)"),
        ("half-treasury", "seizes 12 IPCs in Russia (Half the treasury)."),
        ("flak-limit", "5 UK bombers (Flak limit)."),
    ],
)
def test_the_log_names_the_rule_behind_a_number(rule, told):
    assert told in log(demo(rule).with_rule().finish().game)


def test_a_region_says_what_it_pays():
    state = demo("convoy-raids").opening_with.state
    assert displays.changes_in(state, "United Kingdom") == {"pays 5 by Convoy raids": -3}


@pytest.mark.parametrize(
    ("rule", "typed", "whole"),
    [
        ("chinese-divisions", "mus", "muster"),
        ("chinese-divisions", "muster: S", "muster: Sinkiang"),
        ("shared-technology", "adopt l", "adopt long-range"),
        ("kamikaze", "kamikaze 2: batt", "kamikaze 2: battleship"),
        ("handover", "convert 1 UK ar", "convert 1 UK armor"),
        ("handover", "convert 1 UK armor: K", "convert 1 UK armor: Karelia"),
    ],
)
def test_orders_are_completed(rule, typed, whole):
    assert complete(demo(rule).opening_with.state, typed) == whole


def test_recruits_need_no_complex_and_have_their_own_room():
    owners = 'owners = { Karelia = "Germany" }\ncash = { USSR = 99 }\nphase = "purchase"'
    state = under("recruiting", f'{owners}\n[units]\nKarelia = ""').state.copy()
    state.lift("Russia", [unit for unit in state.at("Russia") if unit.kind == "complex"])
    room = sum(state.board.regions[r].value for r, power in state.owners.items() if power == "USSR")
    assert placement.overflow_warning(state, [Pick(room, "infantry")]) is None
    assert "place 1 infantry;" in placement.overflow_warning(state, [Pick(room + 1, "infantry")])
    game = give(under("recruiting"), "advance purchase", "buy 3 infantry", "advance placement")
    one = Place((Pick(1, "infantry"),), "Yakut")
    assert placement.terms(give(game, write_order(one)).state, one) == ["Room left: 1 infantry."]


def computers_turn(game):
    state = game.state
    for action, after, events in match.play(
        state, game.dice, dict.fromkeys(state.cash, Computer(QUICK, 1))
    ):
        yield write_order(action), events
        if after.power != state.power:
            return


def test_the_computer_buys_no_more_than_it_can_place():
    game = under("production-limits", 'power = "UK"\ncash = { UK = 80 }')
    kinds = [event.kind for _, events in computers_turn(game) for event in events]
    assert EventKind.PLACED in kinds
    assert EventKind.WARNING not in kinds


@pytest.mark.parametrize(
    ("rule", "verb", "given"), [("chinese-divisions", "muster", 1), ("scorched-earth", "scorch", 0)]
)
def test_the_computer_takes_a_gain_and_not_a_loss(rule, verb, given):
    orders = [order for order, _ in computers_turn(under(rule, 'power = "USA"'))]
    assert sum(order.startswith(verb) for order in orders) == given
