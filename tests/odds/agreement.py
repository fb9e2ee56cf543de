"""Holding exact odds against the engine: against its every roll, and against its own battles."""

from contextlib import suppress
from math import sqrt

import pytest

from axisgame.core.events import Tally
from axisgame.model.picks import read_force
from axisgame.odds import exact, sampling
from axisgame.odds.battle_inputs import Budget, TooIntricate, TooSlow, inputs_at
from axisgame.odds.forecast import odds_at
from axisgame.odds.matchup import Matchup, is_naval, staged
from axisgame.odds.plan import TO_THE_END
from axisgame.odds.result import summed


def force(state, text, power) -> tuple[Tally, ...]:
    return tuple(read_force(state.board, state.rules, text, power))


def supposed(state, attackers, defenders, powers=("USSR", "Germany"), near="", **more):
    ours, theirs = force(state, attackers, powers[0]), force(state, defenders, powers[1])
    return staged(state, Matchup(ours, theirs, is_naval(state, ours, theirs), **more), near)


def shares(odds, size):
    outcomes = odds.attacker_wins, odds.defender_wins, odds.both_destroyed
    sides = odds.attacker_survivors, odds.defender_survivors
    survivors = (chance for side in sides for chance in (*side, *[0] * size)[:size])
    return (*outcomes, odds.captures, odds.retreats, *survivors)


def assert_alike(found, sampled):
    """Within four standard errors, of a share or else of the widest likely spread."""
    error, size = 4 / sqrt(sampled.trials), len(found.attacker_survivors + found.defender_survivors)
    for p, seen in zip(shares(found, size), shares(sampled, size), strict=True):
        slack = 2 / sampled.trials if 1e-9 < p < 1 - 1e-9 else 1e-6
        assert seen == pytest.approx(p, abs=error * sqrt(abs(p * (1 - p))) + slack)
    spread = max(1.5, size / 8)
    assert sampled.attacker_losses == pytest.approx(found.attacker_losses, abs=error * spread)
    assert sampled.defender_losses == pytest.approx(found.defender_losses, abs=error * spread)
    assert sampled.swing == pytest.approx(found.swing, abs=error * spread * 14)


def assert_equal(found, other):
    size = len(found.attacker_survivors + found.defender_survivors)
    assert shares(found, size) == pytest.approx(shares(other, size), abs=1e-9)
    for figure in ("attacker_losses", "defender_losses", "swing"):
        assert getattr(found, figure) == pytest.approx(getattr(other, figure), abs=1e-8), (
            found,
            other,
        )


def agreed(state, region, *, trials=0, work=0, keep_land=False, plan=TO_THE_END):
    """The odds. If exact, they match so many battles, and every roll if that takes only `work`."""
    found = odds_at(state, region, keep_land=keep_land, plan=plan)
    inputs = inputs_at(state, region, keep_land, lambda: False, plan)
    if found.exact and trials:
        assert_alike(found, sampling.sampled_odds(inputs, trials))
    if found.exact and work:
        with suppress(*(TooSlow, TooIntricate) * bool(trials)):
            followed = exact.by_every_roll(inputs, Budget(work))
            assert_equal(found, summed(followed, sampling.sizes(inputs)))
    return found
