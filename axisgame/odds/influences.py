"""What the rules in force do to one battle, from what their terms say."""

from collections.abc import Iterator, Sequence

from attrs import evolve

from axisgame.core.terms import Touches
from axisgame.engine import stats
from axisgame.engine.combat import aim
from axisgame.engine.terms import FLAK_SALVO, SALVOS, At, Forbid, Occasion
from axisgame.model.state import Battle, State
from axisgame.model.units import Stat
from axisgame.odds import plug_ins

_OPENING = (At.LINE_UP, At.BEFORE_BATTLE, At.BOMBARDMENT)
_EACH_ROUND = (At.AFTER_ROUND, At.CASUALTIES, At.BEFORE_FIRE)


def are_known(state: State, region: str) -> bool:
    """Whether a calculation can tell what every rule in force does to the battle there."""
    other_dice = set(state.rules.touching(Touches.DICE)) - {SALVOS, FLAK_SALVO}
    return not (other_dice or plug_ins.may_sway(state, region))


def in_rounds(staged: State, region: str) -> bool:
    """Whether rules add anything to its rounds but offers to leave, which are declined."""
    return bool(staged.rules.on(Forbid.PRESS)) or any(_adding(staged, region, _EACH_ROUND))


def adds_steps(staged: State, region: str) -> bool:
    return in_rounds(staged, region) or any(_adding(staged, region, _OPENING))


def _adding(staged: State, region: str, moments: Sequence[At]) -> Iterator[str]:
    """The rules with a step that sways the battle."""
    for moment in moments:
        for clause in staged.rules.on(moment):
            for attacking in (True, False) if moment is At.BEFORE_FIRE else (True,):
                steps = clause.call(staged, Occasion(region, attacking=attacking))
                if any(step.sways_odds for step in steps):
                    yield clause.rule or moment.name


def rules_at_work(state: State, region: str, opening: bool = True) -> list[str]:
    """The rules that change a unit's numbers or a side's dice here, or add steps that sway it."""
    staged = evolve(state, battle=Battle(region, round=1 if opening else 2))
    found = list(_adding(staged, region, _OPENING * opening + _EACH_ROUND))
    found += [clause.rule for clause in state.rules.on(SALVOS)]
    for attacking in (True, False):
        shots = aim.side_shots(staged, attacking)
        found += [rule for shot in shots for rule in shot.causes]
        numbers = (Stat.ATTACK, Stat.ATTACK_DICE) if attacking else (Stat.DEFENCE,)
        for owner, kind in dict.fromkeys((shot.unit.owner, shot.unit.kind) for shot in shots):
            for number in (*numbers, Stat.HITS):
                found += [change.rule for change in stats.changes(staged, owner, kind, number)]
    return [rule for rule in dict.fromkeys(found) if rule in state.rules.cards]
