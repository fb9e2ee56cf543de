"""A side's fire in one step of a round, and fire outside the rounds."""

from collections import Counter
from collections.abc import Iterable, Sequence
from enum import StrEnum, auto

from attrs import evolve, frozen

from axisgame.core.dice import Targets, Throw
from axisgame.engine.combat import aim, forces
from axisgame.engine.combat.aim import Shot
from axisgame.engine.combat.casualties import Hits, TakeHits
from axisgame.engine.operations import Play, RollStep, Step, destroy
from axisgame.engine.stats import stat
from axisgame.engine.terms import SALVOS, At
from axisgame.model.state import State
from axisgame.model.units import Domain, Stat, Trait, Unit


class Volley(StrEnum):
    FIRST_STRIKE = auto()
    FIRST_DEFENCE = auto()  # at the same time, where a rule lets defenders strike first
    ATTACK = auto()
    DEFENCE = auto()


_FIRST = (Volley.FIRST_STRIKE, Volley.FIRST_DEFENCE)
_DEFENDING = (Volley.FIRST_DEFENCE, Volley.DEFENCE)


def _targets(state: State, volley: Volley) -> list[Unit]:
    battle = forces.current(state)
    if volley in _DEFENDING:
        units = forces.attackers(state, battle.region) + forces.passengers(state, battle.region)
    else:
        units = forces.defenders(state, battle.region)
    return [unit for unit in units if unit.id not in battle.marked]


def _shots(state: State, volley: Volley) -> list[Shot]:
    battle, attacking = forces.current(state), volley not in _DEFENDING
    if volley in _FIRST:
        strikers = state.rules.with_trait[Trait.STRIKES_FIRST] if attacking else frozenset()
        if strikers.isdisjoint(t.kind for t in battle.force) and not state.rules.on(aim.AIM):
            found = []
        else:
            found = [shot for shot in aim.side_shots(state, attacking) if shot.first]
    else:
        found = [s for s in aim.side_shots(state, attacking) if s.unit.id not in battle.fired]
    for ship in battle.bombarding if attacking and battle.round == 1 else ():
        if (Trait.BOMBARDS_FIRST in state.kind(ship).traits) == (volley in _FIRST):
            found.append(Shot(ship, stat(state, ship, Stat.BOMBARD)))
    return found


def _throws(state: State, volley: Volley, found: list[Shot]) -> list[Throw]:
    if not found:
        return []
    throws = aim.as_throws(state, forces.current(state).region, found)
    return aim.aimed_at(state, throws, _targets(state, volley))


def shots(state: State, volley: Volley) -> list[Throw]:
    """The dice of a volley, lowest value first. Units with nothing to aim at throw none."""
    return _throws(state, volley, _shots(state, volley))


def as_salvos(state: State, throws: list[Throw]) -> list[list[Throw]]:
    """The dice that are really rolled, in the groups after which casualties are picked."""
    return next((clause.call(state, throws) for clause in state.rules.on(SALVOS)), [throws])


def _score(
    play: Play,
    region: str,
    throws: Iterable[Throw],
    targets: Sequence[Unit],
    at_once: bool,
    outright: bool = False,
) -> None:
    state, scored = play.state, Counter[Targets]()
    for throw in throws:
        scored[throw.only] += throw.hits - throw.wide_hits
        scored[throw.wide_only] += throw.wide_hits
    for only in [only for only in scored if only.air_first]:
        first, rest = scored.pop(only), only._replace(air_first=False)
        aircraft = (unit for unit in targets if state.kind(unit).domain is Domain.AIR)
        aloft = min(first, sum(forces.lives(state, region, u) - u.damage for u in aircraft))
        scored.update({aim.AIRCRAFT: aloft, rest: first - aloft})
    if hits := tuple(Hits(count, only) for only, count in scored.items() if count):
        ids = tuple(unit.id for unit in targets)
        play.next(TakeHits(region, ids, hits, at_once, outright=outright))


@frozen
class Fire(Step):
    tag = "fire"
    volley: Volley

    def run(self, play: Play) -> None:
        state = play.state
        volleys = _FIRST if self.volley in _FIRST else (self.volley,)
        salvos, fired = list[Salvo](), list[int]()
        for volley in volleys:
            found = _shots(state, volley)
            for answered in sorted({shot.answered for shot in found}):
                such = [shot for shot in found if shot.answered == answered]
                if throws := _throws(state, volley, such):
                    salvos += [Salvo(volley, tuple(s), answered) for s in as_salvos(state, throws)]
                    fired += [shot.unit.id for shot in such]
        play.next(*salvos)
        if fired and self.volley in _FIRST:
            # Their hits may change who could have struck first.
            state.battle = evolve(forces.current(state), fired=tuple(fired))


@frozen
class Salvo(RollStep):
    tag = "salvo"
    volley: Volley
    dice: tuple[Throw, ...]
    answered: bool = False

    def throws(self, state: State) -> tuple[Throw, ...]:
        return tuple(aim.aimed_at(state, self.dice, _targets(state, self.volley)))

    def landed(self, play: Play, throws: tuple[Throw, ...]) -> None:
        state, at_once = play.state, self.volley in _FIRST and not self.answered
        _score(play, forces.current(state).region, throws, _targets(state, self.volley), at_once)


def free_fire(
    state: State,
    region: str,
    shots: Iterable[Shot],
    targets: Iterable[Unit],
    pooled: bool = False,
    outright: bool = False,
) -> list[Step]:
    """Steps for shots outside the rounds of a battle, whose victims leave at once.

    The dice are fixed here, so two such fires in a row are simultaneous. `pooled` dice are rolled
    as they are, like AA fire, whatever a rule does to a side's fire. `outright` dice destroy
    units rather than hit them.
    """
    aimed = list(targets)
    throws = aim.aimed_at(state, aim.as_throws(state, region, shots), aimed)
    ids = tuple(unit.id for unit in aimed)
    parts = [throws] if pooled else as_salvos(state, throws)
    return [FreeSalvo(region, ids, tuple(part), outright) for part in parts if throws]


@frozen
class FreeSalvo(RollStep):
    tag = "free-salvo"
    region: str
    targets: tuple[int, ...]
    dice: tuple[Throw, ...]
    outright: bool = False

    def _alive(self, state: State) -> list[Unit]:
        return [unit for unit in state.at(self.region) if unit.id in self.targets]

    def throws(self, state: State) -> tuple[Throw, ...]:
        return tuple(aim.aimed_at(state, self.dice, self._alive(state)))

    def landed(self, play: Play, throws: tuple[Throw, ...]) -> None:
        targets = self._alive(play.state)
        _score(play, self.region, throws, targets, at_once=True, outright=self.outright)


@frozen
class SinkDefenceless(Step):
    """Dice are spared when they could end only one way."""

    tag = "sink-defenceless"

    def run(self, play: Play) -> None:
        state, region = play.state, forces.current(play.state).region
        units = forces.defenders(state, region)
        if not any(forces.is_defenceless(state, u) for u in units) or shots(state, Volley.DEFENCE):
            return
        aims = {throw.only for throw in shots(state, Volley.ATTACK)}
        exposed = [unit for unit in units if any(aim.can_hit(state, only, unit) for only in aims)]
        if all(forces.is_defenceless(state, unit) for unit in exposed):
            destroy(play, region, exposed, ", with nothing to defend them")


@frozen
class ClearCasualties(Step):
    tag = "clear-casualties"

    def run(self, play: Play) -> None:
        state = play.state
        battle = forces.current(state)
        play.next(*At.CASUALTIES.steps(state, battle.region))
        destroy(play, battle.region, [u for u in state.at(battle.region) if u.id in battle.marked])
        state.battle = evolve(battle, marked=(), fired=())
