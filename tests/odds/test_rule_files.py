"""Odds under players' rule files, and under the options that change the dice."""

import pytest

from axisgame.notation.scenario import Scenario
from axisgame.odds import forecast
from axisgame.odds.forecast import odds_at, sharpening
from axisgame.storage import opening
from tests.odds.agreement import agreed, supposed
from tests.odds.test_every_rule import EDITIONS
from tests.odds.test_forecast import SEA, WEST, planned

MORE = "add = { attack = 2, defence = 1 }"
CHANGES = {
    "in round 3": f"if = {{ battle_round = 3 }}\n{MORE}",
    "from round 3": f"if = {{ battle_round = {{ at_least = 3 }} }}\n{MORE}",
    "silent at first": "if = { battle_round = 1 }\nset = { attack = 0, defence = 0 }",
    "by the round": 'least = { attack = "battle_round", defence = "battle_round" }',
    "by the enemy's number": 'units = "infantry"\nadd = { attack = { against = "any" } }',
    "while outnumbered": f'if = {{ against = "any", at_least = {{ beside = "any" }} }}\n{MORE}',
    "beside armor": f'if = {{ has = {{ units = "armor", owner = "self" }} }}\n{MORE}',
    "by who began": 'add = { attack = { attacked_with = "fighter" } }',
    "a first strike": 'units = "armor"\nstrikes_first = true',
    "one strikes first": 'units = "infantry"\nhow_many = 1\nstrikes_first = true',
    "choosing targets": 'units = "armor"\nhits_only = "armor"',
    "better against armor": 'units = "infantry"\nversus = "armor"\nset = { attack = 4 }',
    "tougher beside armor": 'units = "infantry"\nif = { has = "armor" }\nadd = { hits = 1 }',
}


def under(*rules, board="classic"):
    return opening.start(Scenario(map=board, rules=rules, seed=1)).state


def written(tmp_path, table):
    path = tmp_path / "own.toml"
    path.write_text(f'title = "Own"\ntext = "A test."\n[[changes]]\n{table}\n')
    return str(path)


@pytest.mark.parametrize("name", CHANGES)
def test_a_change_to_the_numbers_is_exact(tmp_path, name):
    state = under(written(tmp_path, CHANGES[name]), *["low-luck"] * (name == "by the round"))
    small = supposed(state, "1 infantry, 1 armor, 1 fighter", "1 infantry, 1 armor, 1 aa-gun")
    assert agreed(*small, trials=10, work=1500).exact
    if "tougher" not in name:
        large = "10 infantry, 6 armor, 4 fighter", "16 infantry, 4 armor, 1 aa-gun"
        assert odds_at(*supposed(state, *large)).exact


def test_a_change_that_looks_at_what_a_sea_battle_has_left(tmp_path):
    offshore = 'where = { beside = { has = { units = "battleship", owner = "self" } } }'
    rule = written(tmp_path, f"{offshore}\n{MORE}")
    units = {SEA: "1 UK transport, 1 armor, 1 battleship, 1 Germany submarine", WEST: "1 infantry"}
    orders = "losses UK: battleship", f"move 1 armor: {SEA} > {WEST}"
    state = planned(units, *orders, top=f"rules = ['{rule}']").state
    assert agreed(state, WEST, work=2000).exact


@pytest.mark.parametrize("board", EDITIONS)
def test_the_options_that_spare_dice(board):
    flight = supposed(under("low-luck-flak", board=board), "7 fighter", "1 aa-gun, 1 bomber")
    odds = odds_at(*flight)
    # Where a gun has three shots they are half a hit; elsewhere seven are one, and a die at 1.
    spared = 0.5 if board == "1942-second" else 0
    assert odds.exact and "Low luck for AA fire" in odds.rules
    assert odds.attacker_survivors[7] <= spared and sum(odds.attacker_survivors[:4]) < 1e-3

    # Nine points make two hits and four make one; then six make one, and two make none.
    odds = odds_at(*supposed(under("average-dice", board=board), "3 armor", "3 infantry"))
    assert odds.exact and odds.attacker_survivors == pytest.approx((0, 1, 0, 0))


def test_sampled_odds_come_at_once_and_sharpen(monkeypatch):
    monkeypatch.setattr(forecast, "SHARP", 0.1)
    hunt = supposed(under("special.submarine-warfare"), "8 destroyer", "7 submarine")
    figures = sharpening(*hunt)
    first = next(figures)
    assert not first.exact and first.trials < 20
    later = [*figures]
    assert first.margin > 0.1 >= later[-1].margin
    assert [*sharpening(*hunt)] == later[-1:]


def test_slow_exact_odds_follow_a_first_sample(monkeypatch):
    monkeypatch.setattr(forecast, "_AT_ONCE", 5)
    monkeypatch.setattr(forecast, "_FIRST_UNIT_TRIALS", 10)
    hunt = supposed(under("special.submarine-warfare"), "1 destroyer", "2 submarine")
    assert [odds.exact for odds in sharpening(*hunt)] == [False, True]
