"""Exact odds against the engine, under every built-in rule that touches battles."""

import random

import pytest

from axisgame.core.refusal import Refusal
from axisgame.core.terms import Touches
from axisgame.engine.combat import battles
from axisgame.model.state import COMBAT, COMBAT_MOVE
from axisgame.model.units import Domain, Trait
from axisgame.notation.scenario import Scenario
from axisgame.odds import sampling
from axisgame.odds.forecast import odds_at
from axisgame.odds.plan import Plan
from axisgame.rules.catalogue import Catalogue, built_in_ids
from axisgame.storage import opening
from axisgame.storage.demos import Demo
from tests.odds.agreement import agreed, supposed
from tests.support import SOAK

CATALOGUE = Catalogue()
EDITIONS = ("classic", "revised", "anniversary-1942", "1942-second")
PACKS = ("experimental", "special", "nuclear", "intercept", "manhattan")
DICE = ("low-luck", "column-rolling", "average-dice", "low-luck-flak")


def touches_battles(rule):
    file = rule.file
    tables = file.units, file.changes, file.dice, file.triggers, file.reinforcements
    others = file.interceptions, file.retreats, file.missions, file.advances, file.permit
    return any((*tables, *others)) or any(Touches.BATTLE in t.touches for t, _ in rule.clauses)


RULES = [rule for rule in sorted(built_in_ids()) if touches_battles(CATALOGUE[rule])]


def battles_of_the_demo(rule):
    """Each as it is last planned, or else as it is first seen."""
    showing = Demo.of(CATALOGUE[rule], CATALOGUE).with_rule().finish()
    found = {}
    for state in (game.state for game in (*showing.earlier, showing.game)):
        planning = state.phase == COMBAT_MOVE
        due = battles.planned(state) if planning else state.battles * (state.phase == COMBAT)
        for battle in (*due, *[state.battle] * bool(state.battle)):
            key = state.round, state.power, battle.region, SOAK and state.battle
            if not battle.mission and (planning or key not in found):
                found[key] = state, battle.region
    return list(found.values())


def test_the_battles_of_each_rules_demo(monkeypatch):
    monkeypatch.setattr(sampling, "MOST_TRIALS", sampling.FEWEST_TRIALS)
    checked = set()
    for rule in RULES:
        for state, region in battles_of_the_demo(rule)[: None if SOAK else 1]:
            try:
                odds = agreed(state, region, trials=400 if SOAK else 12, work=3000 if SOAK else 200)
            except AssertionError as error:
                raise AssertionError(f"{rule}, in {region}") from error
            assert odds.exact, rule
            checked.add(rule)
    assert len(checked) > 30


def drawn_force(rng, state, at_sea, attacking, size):
    def fights(kind):
        if Trait.INSTALLATION in kind.traits:
            return not (attacking or at_sea)
        return kind.domain is not (Domain.LAND if at_sea else Domain.SEA)

    kinds = [name for name, kind in state.rules.kinds.items() if fights(kind)]
    return ", ".join(f"1 {kind}" for kind in rng.choices(kinds, k=rng.randint(2, size)))


def drawn_battles(state, count, size, seed):
    rng = random.Random(seed)
    while count:
        at_sea, attacker = count % 2, rng.choice(list(state.board.turns))
        defender = rng.choice([p for p in state.board.turns if not state.allied(attacker, p)])
        sides = [drawn_force(rng, state, at_sea, side, size) for side in (True, False)]
        plan = rng.choice([Plan(), Plan(), Plan(rng.randint(1, 3)), Plan(retreat_aircraft=True)])
        known = [name for name in state.rules.advances if rng.random() < 0.2]
        more = {"advances": dict.fromkeys((attacker, defender), tuple(known)), "way_back": True}
        try:
            more["landing"] = not at_sea and rng.random() < 0.3
            position = supposed(state, *sides, (attacker, defender), **more)
        except Refusal:
            continue
        if odds_at(*position, plan=plan):
            count -= 1
            yield position, plan, rng.random() < 0.3, f"{sides}, {attacker}, {more}, {plan}"


GAMES = [
    *(("classic", (rule,)) for rule in (*PACKS[:2], *DICE)),
    *((edition, ()) for edition in EDITIONS[1:]),
]
if SOAK:
    GAMES += [(edition, (rule,)) for edition in EDITIONS[1:] for rule in DICE]
    GAMES += [("classic", (pack, rule)) for pack in PACKS[:2] for rule in DICE]
    GAMES += [("classic", (r,)) for r in RULES if not CATALOGUE[r].file.editions and r not in DICE]


@pytest.mark.parametrize(("board", "rules"), GAMES, ids=str)
def test_battles_drawn_by_lot(board, rules):
    state = opening.start(Scenario(map=board, rules=rules, seed=1)).state
    for position, plan, keep, what in drawn_battles(state, 8 if SOAK else 2, 4 if SOAK else 3, 1):
        odds = agreed(*position, trials=60 if SOAK else 5, work=3000, keep_land=keep, plan=plan)
        assert odds.exact, what


@pytest.mark.skipif(not SOAK, reason="it takes minutes")
@pytest.mark.parametrize(("board", "rules"), GAMES[:29], ids=str)
def test_large_battles_drawn_by_lot(board, rules):
    state = opening.start(Scenario(map=board, rules=rules, seed=1)).state
    for position, plan, keep, what in drawn_battles(state, 4, 20, 2):
        odds = agreed(*position, trials=400, keep_land=keep, plan=plan)
        assert odds.exact or position[0].board.is_sea(position[1]), what
