"""The odds of a battle on the board."""

import time
from collections.abc import Callable, Iterator
from functools import lru_cache
from operator import itemgetter

from attrs import Factory, define, evolve

from axisgame.engine.combat import flak
from axisgame.engine.terms import FLAK_SALVO
from axisgame.model.state import State
from axisgame.odds import influences, lineup, sampling
from axisgame.odds.battle_inputs import (
    MOST_UNITS,
    Abandoned,
    BattleInputs,
    Budget,
    TooIntricate,
    TooLarge,
    TooSlow,
    check_size,
    inputs_at,
)
from axisgame.odds.plan import TO_THE_END, Plan
from axisgame.odds.result import Odds, Outcomes, summed
from axisgame.odds.scoring import Scoring
from axisgame.odds.second_wave import SecondWave

__all__ = ["MOST_UNITS", "Abandoned", "Odds", "Plan", "TooLarge", "odds_at", "sharpening"]

SHARP = 0.01  # the margin at which sampling stops
# In rough milliseconds: the work allowed before a first figure, and for exact odds at all.
_AT_ONCE, _PATIENT = 150, 4000
_FIRST_UNIT_TRIALS, _UNIT_TRIALS = 240, 1000  # before the first figure, and between later ones


@define
class _Known:
    """What has been worked out for one battle. Threads replace its fields whole."""

    rules: tuple[str, ...]
    exact: Odds | None = None
    tried: float = 0  # the most work that has not been enough for exact odds
    sampled: Odds | None = None
    sample: tuple[int, Outcomes] = Factory(lambda: (0, Outcomes()))  # that is being sharpened


@lru_cache(maxsize=256)
def _known(inputs: BattleInputs) -> _Known:
    check_size(max(len(inputs.attackers()), len(inputs.defenders())))
    if inputs.plan.second_wave:
        SecondWave(inputs).check(Scoring(inputs).remains(inputs.state))
    return _Known(_titles(inputs))


def forget() -> None:
    """Empty the cache, to time a calculation."""
    _known.cache_clear()


def odds_at(
    state: State,
    region: str,
    *,
    keep_land: bool = False,
    plan: Plan = TO_THE_END,
    abandoned: Callable[[], bool] = lambda: False,
) -> Odds | None:
    """The odds of the battle that is planned, declared or under way here.

    A long calculation asks `abandoned` now and then, and raises Abandoned if it says so.
    """
    if not (inputs := inputs_at(state, region, keep_land, abandoned, plan)):
        return None
    known = _known(inputs)
    if not (_exact(inputs, known, _PATIENT) or known.sampled):
        known.sampled = evolve(sampling.sampled_odds(inputs), rules=known.rules)
    return known.exact or known.sampled


def sharpening(
    state: State,
    region: str,
    *,
    keep_land: bool = False,
    plan: Plan = TO_THE_END,
    abandoned: Callable[[], bool] = lambda: False,
) -> Iterator[Odds]:
    """The same odds at once, and then better ones until they are exact or within a point."""
    if not (inputs := inputs_at(state, region, keep_land, abandoned, plan)):
        return
    known = _known(inputs)
    if not _exact(inputs, known, _AT_ONCE):
        samples = _samples(inputs, known)
        yield next(samples)
        if not _exact(inputs, known, _PATIENT):
            yield from samples
    if known.exact:
        yield known.exact


def _exact(inputs: BattleInputs, known: _Known, work: float) -> Odds | None:
    # numpy takes a tenth of a second to import, which a game should not pay to open.
    from axisgame.odds import exact

    if not known.exact and work > known.tried:
        try:
            outcomes = exact.outcomes(inputs, Budget(work, inputs.abandoned))
            known.exact = evolve(summed(outcomes, sampling.sizes(inputs)), rules=known.rules)
        except TooSlow:
            known.tried = work
        except TooIntricate:
            known.tried = _PATIENT
    return known.exact


def _samples(inputs: BattleInputs, known: _Known) -> Iterator[Odds]:
    """It goes on from where an earlier sample of this battle was left."""
    sampler, size, sizes = sampling.Sampler(inputs), sampling.size(inputs), sampling.sizes(inputs)
    done, before = known.sample
    more = 0 if done else max(1, _FIRST_UNIT_TRIALS // size)
    while True:
        (outcomes := Outcomes()).add(before)
        for number in range(done, done + more):
            outcomes.add(sampler.trial(number))
            time.sleep(0)  # lets the screen's thread in
        # Another thread may have got further with the same battle.
        known.sample = done, before = max((done + more, outcomes), known.sample, key=itemgetter(0))
        yield (odds := evolve(summed(before, sizes, done), rules=known.rules))
        if odds.margin <= SHARP:
            return
        more = max(1, _UNIT_TRIALS // size)


def _titles(inputs: BattleInputs) -> tuple[str, ...]:
    """Of the house rules that sway it."""
    state, region = inputs.state, inputs.region
    if not state.rules.cards:
        return ()
    rules = influences.rules_at_work(lineup.all_ashore(state, region), region, not inputs.under_way)
    for each in inputs.barrages:
        rules += flak.rules_on_dice(state, each.over, len(each.flight))
        rules += [clause.rule for clause in state.rules.on(FLAK_SALVO)]
    return tuple(state.rules.cards[rule].title for rule in dict.fromkeys(rules))
