"""The odds of a battle on the board."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import product

from attrs import evolve

from axisgame.core.refusal import Refusal
from axisgame.core.terms import Touches
from axisgame.engine import control, stats
from axisgame.engine.combat import aim, assault, flak, retreat, rounds
from axisgame.engine.combat.missions import Raid
from axisgame.engine.operations import Step
from axisgame.engine.terms import At, Forbid, Occasion
from axisgame.model.state import Battle, State
from axisgame.model.units import Stat
from axisgame.odds import lineup, plug_ins, sampling
from axisgame.odds.battle_inputs import Abandoned, BattleInputs, TooIntricate, inputs_at
from axisgame.odds.result import Odds

__all__ = ["MOST_UNITS", "Abandoned", "Odds", "TooLarge", "odds_at"]

MOST_UNITS = 500  # on a side

_BETWEEN_ROUNDS = (assault.OfferBombardment, retreat.OfferWithdrawal, rounds.OfferRetreat)


class TooLarge(Refusal):
    """A battle past the calculator's limit."""


def odds_at(
    state: State,
    region: str,
    *,
    keep_land: bool = False,
    abandoned: Callable[[], bool] = lambda: False,
) -> Odds | None:
    """The odds of the battle that is planned, declared or under way here, fought to its end.

    A long calculation asks `abandoned` now and then, and raises Abandoned if it says so.
    """
    inputs = inputs_at(state, region, keep_land, abandoned)
    return _odds(inputs) if inputs else None


def check_size(count: int) -> None:
    if count > MOST_UNITS:
        raise TooLarge(f"Odds are given for up to {MOST_UNITS} units a side, and this has {count}.")


def forget() -> None:
    """Empty the cache, to time a calculation."""
    _odds.cache_clear()


@lru_cache(maxsize=256)
def _odds(inputs: BattleInputs) -> Odds:
    check_size(max(len(inputs.attackers()), len(inputs.defenders())))
    state, region = inputs.state, inputs.region
    if not state.rules.cards:
        return _calculated(inputs)
    rules = rules_at_work(lineup.all_ashore(state, region), region, not inputs.under_way)
    for each in inputs.barrages:
        rules += flak.rules_on_dice(state, each.over, len(each.flight))
    titles = tuple(state.rules.cards[rule].title for rule in dict.fromkeys(rules))
    return evolve(_calculated(inputs), rules=titles)


def rules_at_work(state: State, region: str, opening: bool = True) -> list[str]:
    """The rules that change a unit's numbers in this battle, or add steps that sway it."""
    staged = evolve(state, battle=Battle(region, round=1 if opening else 2))
    found = [rule for rule, step in _added_steps(staged, region, opening) if step.sways_odds]
    for attacking in (True, False):
        shots = aim.side_shots(staged, attacking)
        found += [rule for shot in shots for rule in shot.causes]
        numbers = (Stat.ATTACK, Stat.ATTACK_DICE) if attacking else (Stat.DEFENCE,)
        for owner, kind in dict.fromkeys((shot.unit.owner, shot.unit.kind) for shot in shots):
            for number in (*numbers, Stat.HITS):
                found += [change.rule for change in stats.changes(staged, owner, kind, number)]
    return [rule for rule in dict.fromkeys(found) if rule in state.rules.cards]


def _calculated(inputs: BattleInputs) -> Odds:
    if _is_modelled(inputs):
        # numpy takes a tenth of a second to import, which a game should not pay to open.
        from axisgame.odds import exact

        with suppress(TooIntricate):
            return exact.exact_odds(inputs)
    return sampling.sampled_odds(inputs)


def knows_rules(state: State, region: str) -> bool:
    """Whether a calculation can tell what every rule in force does to the battle there."""
    return not (state.rules.touching(Touches.DICE) or plug_ins.may_sway(state, region))


def adds_steps(staged: State, region: str, opening: bool = True) -> bool:
    """Whether rules add anything to this battle but offers to leave, which are declined."""
    steps = _added_steps(staged, region, opening)
    return any(step.sways_odds for _, step in steps) or bool(staged.rules.on(Forbid.PRESS))


def _added_steps(staged: State, region: str, opening: bool) -> Iterator[tuple[str, Step]]:
    first = (At.LINE_UP, At.BEFORE_BATTLE, At.BOMBARDMENT) if opening else ()
    moments = [(at, True) for at in (*first, At.AFTER_ROUND, At.CASUALTIES, At.BEFORE_FIRE)]
    for moment, attacking in (*moments, (At.BEFORE_FIRE, False)):
        for clause in staged.rules.on(moment):
            for step in clause.call(staged, Occasion(region, attacking=attacking)):
                yield clause.rule, step


def _is_modelled(inputs: BattleInputs) -> bool:
    state = inputs.state
    if not all(knows_rules(state, region) for region in inputs.regions):
        return False
    # A rule's mission may strike the defenders first.
    if any(battle.mission not in ("", Raid.name) for battle in inputs.battles):
        return False
    if _is_in_mid_step(inputs) or _has_extra_steps(inputs):
        return False
    sides = product(inputs.regions, (True, False))
    if not all(lineup.has_one_order(state, *side) for side in sides):
        return False
    return not (state.reactions() and sampling.reactions_matter(inputs))


def _has_extra_steps(inputs: BattleInputs) -> bool:
    state = inputs.state
    if not state.rules.cards:
        return False
    if inputs.approach() or any(control.is_irregular(state, u) for u in inputs.attackers()):
        return True
    for region in inputs.regions:
        staged = evolve(lineup.all_ashore(state, region), battle=Battle(region, round=1))
        if adds_steps(staged, region, opening=not inputs.under_way):
            return True
    flights = (battle for battle in inputs.battles if battle.mission)
    return any(At.INTERCEPTION.steps(state, b.region, b.mission) for b in flights)


def _is_in_mid_step(inputs: BattleInputs) -> bool:
    """Whether dice or casualties are pending, from which only the engine can go on."""
    agenda = inputs.state.agenda
    if inputs.under_way:
        return not isinstance(agenda[0], _BETWEEN_ROUNDS)
    return any(
        getattr(step, "region", "") in inputs.regions
        and not isinstance(step, flak.Barrage | rounds.BeginBattle)
        for step in agenda
    )
