"""Odds under code that may read anything, and begin at any time."""

import pytest
from attrs import evolve

from axisgame.core.events import EventKind
from axisgame.engine.combat.aim import AIM
from axisgame.engine.terms import REACT, Adjust
from axisgame.odds import sampling
from axisgame.odds.forecast import odds_at
from axisgame.odds.threats import threat_to
from tests.odds.test_forecast import WEST, battle, overland, with_clause
from tests.support import game_from


@pytest.fixture(autouse=True)
def few_trials(monkeypatch):
    monkeypatch.setattr(sampling, "MOST_TRIALS", 30)


def with_rule(state, term, call):
    state = with_clause(state, term, call)
    card = game_from('rules = ["low-luck"]').state.rules.cards["classic.low-luck"]
    return evolve(state, rules=evolve(state.rules, cards={"test": card}))


def sure_hits(when):
    def aim(state, attacking, shots):
        return [evolve(shot, need=6) for shot in shots] if attacking and when(state) else shots

    return aim


@pytest.mark.parametrize(
    "when",
    [
        lambda state: state.battle.round >= 3,
        lambda state: state.battle.round == 40,
        lambda state: len(state.at(state.battle.region)) < 3,
    ],
)
def test_a_bonus_that_begins_late_is_not_called_exact(when):
    assert not odds_at(with_rule(overland(), AIM, sure_hits(when)), WEST).exact
    opening = game_from("").state
    assert threat_to(opening, "Soviet Far East").exact
    assert not threat_to(with_rule(opening, AIM, sure_hits(when)), "Soviet Far East").exact


@pytest.mark.parametrize("change", ["cash", "far units"])
def test_the_cache_follows_whatever_a_rule_reads(change):
    aim = sure_hits(lambda state: state.cash["UK"] > 99 or state.at("Brazil"))
    state = with_rule(battle(WEST, "3 UK infantry", "3 Germany infantry"), AIM, aim)
    assert odds_at(state, WEST).attacker_wins < 0.5
    if change == "cash":
        state.cash["UK"] = 100
    else:
        state.put("Brazil", [state.new_unit("infantry", "USA")])
    assert odds_at(state, WEST).attacker_wins > 0.8


def test_a_reaction_is_exact_only_if_it_cannot_hear_the_battle():
    def rare(play, event):
        if event.kind is EventKind.ROUND and event.amount == 30:
            play.state.lift(WEST, play.state.at(WEST))

    def plunder(play, event):
        state = play.state
        if event.kind is EventKind.CAPTURED:
            state.cash[event.power] += 2

    assert not odds_at(with_clause(overland(), REACT, rare), WEST).exact
    assert odds_at(with_clause(overland(), REACT, plunder), WEST).exact
    assert odds_at(with_clause(overland(), Adjust.BONUS, lambda state, amount: 1), WEST).exact
