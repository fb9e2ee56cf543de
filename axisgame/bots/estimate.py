"""Quick estimates of battles, from what units cost and can do.

A force's strength is the sum of each unit's chance to hit, times the hits that its side takes
before it falls: Lanchester's square law, with the cheapest lost first. The chance of winning is a
curve fitted to the exact odds.
"""

from bisect import bisect_left
from collections.abc import Callable
from math import exp, sqrt
from operator import attrgetter
from typing import NamedTuple

from attrs import frozen

from axisgame.engine.stats import list_price, stat_of
from axisgame.model.state import State
from axisgame.model.units import Domain, Stat, Trait, UnitKind

_STEEPNESS = 5.5
_SALVAGE = 0.75  # of a beaten attacker's force, the part that is lost before it retreats


@frozen(eq=False)
class UnitProfile:
    """One owner's kind of unit, with its numbers as they now are."""

    owner: str
    kind: UnitKind
    name: str
    cost: int
    attack: float  # hits in a round
    defence: float
    spare_lives: int
    move: int
    land: bool
    sea: bool
    air: bool
    fights: bool
    takes_land: bool
    ships_only: bool
    bulk: int  # in a transport; 0 if none takes it
    hold: int
    deck: int
    flak: int
    rank: int  # among casualties: the cheapest go first, unless taken last

    @classmethod
    def of(cls, state: State, owner: str, name: str) -> "UnitProfile":
        kind = state.rules.kinds[name]

        def number(stat: Stat) -> int:
            return stat_of(state, owner, name, stat)

        fights, afloat = Trait.INSTALLATION not in kind.traits, kind.domain is Domain.SEA
        armies = {hold for k in state.rules.kinds.values() if k.attack for hold in k.bulk}
        attack = min(6, number(Stat.ATTACK)) * number(Stat.ATTACK_DICE) + number(Stat.SUPPORT)
        cost = list_price(state, owner, name)
        return cls(
            owner,
            kind,
            name,
            cost,
            attack / 6 * (1.2 if Trait.STRIKES_FIRST in kind.traits else 1),
            min(6, number(Stat.DEFENCE)) / 6,
            number(Stat.HITS) - 1,
            number(Stat.MOVE),
            kind.domain is Domain.LAND,
            afloat,
            kind.domain is Domain.AIR,
            fights,
            fights and kind.domain is Domain.LAND and Trait.IRREGULAR not in kind.traits,
            Trait.HITS_SHIPS_ONLY in kind.traits,
            min((size for hold, size in kind.bulk.items() if hold in armies), default=0),
            max(
                (room for hold, room in kind.holds.items() if hold in armies and afloat), default=0
            ),
            number(Stat.DECK),
            number(Stat.FLAK),
            cost + Stat.COST.most * (Trait.TAKEN_LAST in kind.traits),
        )


Force = dict[UnitProfile, float]
_RANK = attrgetter("rank")


class Outcome(NamedTuple):
    wins: float  # the attacker's chance
    attacker_loss: float  # in IPCs
    defender_loss: float
    fallen: float  # how many units the attacker loses if it wins


def joined(force: Force, other: Force, share: float = 1.0) -> Force:
    both = dict(force)
    for profile, count in other.items():
        both[profile] = both.get(profile, 0) + count * share
    return both


def price(force: Force) -> float:
    return sum([profile.cost * count for profile, count in force.items()])


def survivors(force: Force, fallen: float) -> Force:
    left = {}
    for profile in sorted(force, key=_RANK):
        if (count := force[profile] - fallen) > 0:
            left[profile] = count
        fallen = max(0, -count)
    return left


class Line:
    """A force drawn up for battle, the cheapest in front."""

    __slots__ = ("cost", "fire", "ranks", "spare", "strength")

    def __init__(self, force: Force, attacking: bool, at_ships: bool = True, flak: int = 0) -> None:
        self.ranks: list[tuple[float, float, int]] = []
        fire = strength = cost = ahead = spare = 0.0
        for profile in sorted(force, key=_RANK):
            count = force[profile]
            cost += count * profile.cost
            if flak and profile.air:
                count *= 1 - flak / 6
            hits = profile.attack if attacking else profile.defence
            if profile.ships_only and not at_ships:
                hits = 0
            self.ranks.append((count, hits, profile.cost))
            strength += hits * count * (ahead + count / 2)
            fire += hits * count
            ahead += count
            spare += count * profile.spare_lives
        self.fire, self.cost, self.spare = fire, cost, spare
        self.strength = strength + spare * fire

    def toll(self, enemy: "Line") -> tuple[float, float]:
        """The units and the IPCs that it loses in wearing the enemy down."""
        owed, fire, fallen = enemy.strength - self.spare * self.fire, self.fire, 0.0
        for count, hits, _ in self.ranks if owed > 0 else ():
            whole = count * (fire - hits * count / 2)
            if whole >= owed:
                fallen += count * owed / whole
                break
            owed, fire, fallen = owed - whole, fire - hits * count, fallen + count
        # The dying fire too, so even a rout costs a round of their fire.
        lost = fallen = max(0, fallen + enemy.fire / 2, enemy.fire - self.spare)
        surviving = 0.0
        for count, _, cost in self.ranks:
            surviving += max(0, count - lost) * cost
            lost = max(0, lost - count)
        return fallen, self.cost - surviving


def chance(attack: Line, defence: Line) -> float:
    if not attack.strength:
        return 0.0
    if not defence.strength:
        return 1.0
    lead = sqrt(attack.strength) - sqrt(defence.strength)
    spread = sqrt(sqrt(attack.strength + defence.strength))
    return 1 / (1 + exp(max(-30, min(30, -_STEEPNESS * lead / spread))))


def clash(attack: Line, defence: Line) -> Outcome:
    wins = chance(attack, defence)
    fallen, ours = attack.toll(defence)
    theirs = defence.toll(attack)[1] if wins < 0.99 else defence.cost
    return Outcome(
        wins,
        wins * ours * (1 - (1 - wins) / 3) + (1 - wins) * attack.cost * _SALVAGE,
        wins * defence.cost + (1 - wins) * theirs * _SALVAGE,
        fallen,
    )


def battle(attackers: Force, defenders: Force, flak: int = 0) -> Outcome:
    ships = any([profile.sea for profile in attackers])
    return clash(Line(attackers, True, flak=flak), Line(defenders, False, ships))


def least(most: int, is_enough: Callable[[int], bool]) -> int:
    """The fewest, from 1, that are enough; `most` must be."""
    return 1 + bisect_left(range(1, most), True, key=is_enough)
