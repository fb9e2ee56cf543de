"""What each unit rolls in a round, and what its hits can fall on."""

from collections import Counter
from collections.abc import Callable, Iterable
from enum import IntEnum
from typing import NamedTuple

from attrs import evolve, field, frozen

from axisgame.core.dice import ANY_TARGET, Targets, Throw
from axisgame.core.terms import Reads, Term, Touches
from axisgame.engine import control
from axisgame.engine.combat import forces
from axisgame.engine.stats import stat
from axisgame.model.state import State
from axisgame.model.units import Domain, Stat, Trait, Unit

AIRCRAFT, SHIPS = Targets((Domain.AIR.value,)), Targets((Domain.SEA.value,))


class Varies(IntEnum):
    """What a rule has read for a shot, beside the round and who is left."""

    NEVER = 0
    WITH_THE_PAST = 1  # who began the battle, or what is left in another region
    WITH_DAMAGE = 2


class Watch(NamedTuple):
    """A shot depends on whether any unit of these kinds is left on one side, or on how many."""

    kinds: frozenset[str]
    enemy: bool
    counted: bool = False


@frozen
class Shot:
    unit: Unit
    need: int
    dice: int = 1
    only: Targets = ANY_TARGET
    first: bool = False  # it is part of the first strike
    wide: int = 0  # a higher face, up to this, hits too, but only `wide_only`
    wide_only: Targets = ANY_TARGET
    answered: bool = False  # what it hits in the first strike still fires
    causes: tuple[str, ...] = ()  # the rules that have changed it
    varies: Varies = field(default=Varies.NEVER, eq=False)
    watches: frozenset[Watch] = field(default=frozenset(), eq=False)


# It changes the shots of the attackers, if the flag is set, or of the defenders.
AIM = Term[Callable[[State, bool, list[Shot]], list[Shot]]]("shots", Touches.BATTLE, Reads.REGION)


def can_hit(state: State, targets: Targets, unit: Unit) -> bool:
    if not (targets.only or targets.never):
        return True
    names = {unit.kind, state.kind(unit).domain}
    return names.issuperset(targets.only) and names.isdisjoint(targets.never)


def spelled(targets: Targets) -> str:
    """
    >>> spelled(SHIPS), spelled(SHIPS.without("submarine"))
    ('sea units', 'sea units other than submarines')
    """
    wanted = " ".join(targets.only)
    barred = "".join(f" other than {name}s" for name in targets.never)
    if not set(targets.only) <= set(Domain):
        return f"{wanted}s"
    return f"{wanted} units{barred}".strip()


def plain_shots(state: State, units: Iterable[Unit], attacking: bool) -> list[Shot]:
    """By the units' own numbers."""
    found, known = [], dict[tuple[str, str], tuple[int, int, Targets, bool]]()
    for unit in units:
        if (numbers := known.get((unit.owner, unit.kind))) is None:
            traits = state.kind(unit).traits
            numbers = known[unit.owner, unit.kind] = (
                forces.value(state, unit, attacking),
                stat(state, unit, Stat.ATTACK_DICE) if attacking else 1,
                SHIPS if Trait.HITS_SHIPS_ONLY in traits else ANY_TARGET,
                attacking and Trait.STRIKES_FIRST in traits,
            )
        found.append(Shot(unit, *numbers))
    return found


def side_shots(state: State, attacking: bool, units: Iterable[Unit] | None = None) -> list[Shot]:
    """A side's shots in this round of the battle under way, a shot for each unit."""
    if units is None:
        units = forces.side(state, forces.current(state).region, attacking)
    shots = plain_shots(state, units, attacking)
    for clause in state.rules.on(AIM):
        if (aimed := clause.call(state, attacking, shots)) is not shots:
            shots = [
                new
                if new is old or new == old
                else evolve(new, causes=_with(new.causes, clause.rule))
                for old, new in zip(shots, aimed, strict=True)
            ]
    return shots


def _with(causes: tuple[str, ...], rule: str) -> tuple[str, ...]:
    return causes if rule in causes else (*causes, rule)


def confining_rules(state: State, attacking: bool) -> list[str]:
    """The rules that have changed what a side's hits can fall on."""
    units = forces.side(state, forces.current(state).region, attacking)
    shots, found = plain_shots(state, units, attacking), []
    for clause in state.rules.on(AIM):
        before, shots = shots, clause.call(state, attacking, shots)
        if [(s.only, s.wide_only) for s in before] != [(s.only, s.wide_only) for s in shots]:
            found.append(clause.rule)
    return list(dict.fromkeys(found))


def as_throws(state: State, region: str, shots: Iterable[Shot]) -> list[Throw]:
    """Like dice together, the lowest value first."""
    dice: Counter[tuple[int, str, str, Targets, int, Targets]] = Counter()
    for shot in shots:
        wide = (shot.wide, shot.wide_only) if shot.wide > shot.need else (0, ANY_TARGET)
        dice[shot.need, shot.unit.owner, shot.unit.kind, shot.only, *wide] += shot.dice
    return [
        Throw(
            control.commander(state, owner, region),
            count,
            kind,
            need,
            only=only,
            wide=wide,
            wide_only=wide_only,
            kind=kind,
        )
        for (need, owner, kind, only, wide, wide_only), count in sorted(dice.items())
        if need and count
    ]


def aimed_at(state: State, throws: Iterable[Throw], targets: list[Unit]) -> list[Throw]:
    """The dice that have something to hit, each at the values that can matter."""

    def reaches(only: Targets) -> bool:
        return any(can_hit(state, only, target) for target in targets)

    found = []
    for throw in throws:
        if throw.wide and not reaches(throw.wide_only):
            throw = evolve(throw, wide=0, wide_only=ANY_TARGET)
        elif throw.wide and all(can_hit(state, throw.wide_only, target) for target in targets):
            throw = evolve(
                throw, need=throw.wide, only=throw.wide_only, wide=0, wide_only=ANY_TARGET
            )
        if throw.wide or reaches(throw.only):
            found.append(throw)
    return found


def without_first_strike(shots: list[Shot], kind: str, count: int) -> list[Shot]:
    """The shots, with so many units of a kind firing only when the rest of their side does."""
    foiled = [shot.unit.id for shot in shots if shot.first and shot.unit.kind == kind][:count]
    return [evolve(shot, first=False) if shot.unit.id in foiled else shot for shot in shots]
