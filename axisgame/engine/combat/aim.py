"""What each unit rolls in a round, and what its hits can fall on.

Hits are confined by terms with " and " between: a domain, a kind, or "not" and either. Hits that
are "air first" fall on aircraft while there are any.
"""

from collections import Counter
from collections.abc import Callable, Iterable

from attrs import evolve, frozen

from axisgame.core.dice import Throw
from axisgame.core.terms import Reads, Term, Touches
from axisgame.engine import control
from axisgame.engine.combat import forces
from axisgame.engine.stats import stat
from axisgame.model.state import State
from axisgame.model.units import Domain, Stat, Trait, Unit

AIR_FIRST = "air first"


@frozen
class Shot:
    unit: Unit
    need: int
    dice: int = 1
    only: str = ""
    first: bool = False  # it is part of the first strike
    wide: int = 0  # a higher face, up to this, hits too, but only `wide_only`
    wide_only: str = ""
    causes: tuple[str, ...] = ()  # the rules that have changed it


# It changes the shots of the attackers, if the flag is set, or of the defenders.
AIM = Term[Callable[[State, bool, list[Shot]], list[Shot]]]("shots", Touches.BATTLE, Reads.REGION)


def can_hit(state: State, only: str, unit: Unit) -> bool:
    if not only:
        return True
    names = (unit.kind, state.kind(unit).domain)
    return all(
        (term.removeprefix("not ") in names) != term.startswith("not ")
        for term in only.split(" and ")
        if term != AIR_FIRST
    )


def narrowed(only: str, term: str) -> str:
    return " and ".join(filter(None, (only, term)))


def spelled(only: str) -> str:
    """
    >>> spelled("sea"), spelled("sea and not submarine")
    ('sea units', 'sea units other than submarines')
    """
    terms = only.split(" and ")
    wanted = " ".join(term for term in terms if not term.startswith(("not ", AIR_FIRST)))
    barred = "".join(f" other than {term[4:]}s" for term in terms if term.startswith("not "))
    if wanted and wanted not in tuple(Domain):
        return f"{wanted}s"
    return f"{wanted} units{barred}".strip()


def plain_shots(state: State, units: Iterable[Unit], attacking: bool) -> list[Shot]:
    """By the units' own numbers."""
    found, known = [], dict[tuple[str, str], tuple[int, int, str, bool]]()
    for unit in units:
        if (numbers := known.get((unit.owner, unit.kind))) is None:
            traits = state.kind(unit).traits
            numbers = known[unit.owner, unit.kind] = (
                forces.value(state, unit, attacking),
                stat(state, unit, Stat.ATTACK_DICE) if attacking else 1,
                Domain.SEA.value if Trait.HITS_SHIPS_ONLY in traits else "",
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
                new if new == old else evolve(new, causes=(*new.causes, clause.rule))
                for old, new in zip(shots, aimed, strict=True)
            ]
    return shots


def confining_rules(state: State, attacking: bool) -> list[str]:
    """The rules that have changed what a side's hits can fall on."""
    units = forces.side(state, forces.current(state).region, attacking)
    shots, found = plain_shots(state, units, attacking), []
    for clause in state.rules.on(AIM):
        before, shots = shots, clause.call(state, attacking, shots)
        if [(s.only, s.wide_only) for s in before] != [(s.only, s.wide_only) for s in shots]:
            found.append(clause.rule)
    return found


def as_throws(state: State, region: str, shots: Iterable[Shot]) -> list[Throw]:
    """Like dice together, the lowest value first."""
    dice: Counter[tuple[int, str, str, str, int, str]] = Counter()
    for shot in shots:
        wide = (shot.wide, shot.wide_only) if shot.wide > shot.need else (0, "")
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
        )
        for (need, owner, kind, only, wide, wide_only), count in sorted(dice.items())
        if need and count
    ]


def aimed_at(state: State, throws: Iterable[Throw], targets: list[Unit]) -> list[Throw]:
    """The dice that have something to hit, each at the values that can matter."""

    def reaches(only: str) -> bool:
        return any(can_hit(state, only, target) for target in targets)

    found = []
    for throw in throws:
        if throw.wide and not reaches(throw.wide_only):
            throw = evolve(throw, wide=0, wide_only="")
        elif throw.wide and all(can_hit(state, throw.wide_only, target) for target in targets):
            throw = evolve(throw, need=throw.wide, only=throw.wide_only, wide=0, wide_only="")
        if throw.wide or reaches(throw.only):
            found.append(throw)
    return found


def without_first_strike(shots: list[Shot], kind: str, count: int) -> list[Shot]:
    """The shots, with so many units of a kind firing only when the rest of their side does."""
    foiled = [shot.unit.id for shot in shots if shot.first and shot.unit.kind == kind][:count]
    return [evolve(shot, first=False) if shot.unit.id in foiled else shot for shot in shots]
