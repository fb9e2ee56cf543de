"""A side's fire in one step of a round."""

from collections import Counter
from enum import StrEnum, auto

from attrs import evolve, frozen

from axisgame.core.dice import Throw
from axisgame.engine import hooks
from axisgame.engine.combat import forces
from axisgame.engine.combat.casualties import Hits, TakeHits, can_hit
from axisgame.engine.play import Play, RollStep, Step, destroy
from axisgame.engine.stats import stat
from axisgame.model.state import State
from axisgame.model.units import Domain, Stat, Trait, Unit


class Volley(StrEnum):
    FIRST_STRIKE = auto()
    ATTACK = auto()
    DEFENCE = auto()


def _targets(state: State, volley: Volley) -> list[Unit]:
    battle = forces.current(state)
    if volley is Volley.DEFENCE:
        units = forces.attackers(state, battle.region) + forces.passengers(state, battle.region)
    else:
        units = forces.defenders(state, battle.region)
    return [unit for unit in units if unit.id not in battle.marked]


def shots(state: State, volley: Volley) -> list[Throw]:
    """The dice of a volley, lowest value first. Units with nothing to aim at throw none."""
    battle, attacking = forces.current(state), volley is not Volley.DEFENCE
    dice: Counter[tuple[int, str, str, str]] = Counter()
    for unit in forces.side(state, battle.region, attacking):
        traits = state.kind(unit).traits
        first = attacking and Trait.STRIKES_FIRST in traits
        if first == (volley is Volley.FIRST_STRIKE):
            only = Domain.SEA.value if Trait.HITS_SHIPS_ONLY in traits else ""
            key = forces.value(state, unit, attacking), unit.owner, unit.kind, only
            dice[key] += stat(state, unit, Stat.ATTACK_DICE) if attacking else 1
    if volley is Volley.ATTACK and battle.round == 1:
        for ship in battle.bombarding:
            dice[stat(state, ship, Stat.BOMBARD), ship.owner, ship.kind, ""] += 1
    targets = _targets(state, volley)
    return [
        Throw(owner, count, kind, need, only=only)
        for (need, owner, kind, only), count in sorted(dice.items())
        if need and count and any(can_hit(state, only, target) for target in targets)
    ]


def _pooled(state: State, throws: list[Throw]) -> list[list[Throw]]:
    return [throws]


@frozen
class Fire(Step):
    tag = "fire"
    volley: Volley

    def run(self, play: Play) -> None:
        if throws := shots(play.state, self.volley):
            divide = hooks.slot(play.state, hooks.SALVOS, _pooled)
            play.next(*(Salvo(self.volley, tuple(part)) for part in divide(play.state, throws)))


@frozen
class Salvo(RollStep):
    tag = "salvo"
    volley: Volley
    dice: tuple[Throw, ...]

    def throws(self, state: State) -> tuple[Throw, ...]:
        targets = _targets(state, self.volley)
        return tuple(t for t in self.dice if any(can_hit(state, t.only, u) for u in targets))

    def landed(self, play: Play, throws: tuple[Throw, ...]) -> None:
        state = play.state
        scored: Counter[str] = Counter()
        for throw in throws:
            scored[throw.only] += throw.hits
        if hits := tuple(Hits(count, only) for only, count in scored.items() if count):
            targets = tuple(unit.id for unit in _targets(state, self.volley))
            at_once = self.volley is Volley.FIRST_STRIKE
            play.next(TakeHits(forces.current(state).region, targets, hits, at_once))


@frozen
class ClearCasualties(Step):
    tag = "clear-casualties"

    def run(self, play: Play) -> None:
        state = play.state
        battle = forces.current(state)
        destroy(play, battle.region, [u for u in state.at(battle.region) if u.id in battle.marked])
        state.battle = evolve(battle, marked=())
