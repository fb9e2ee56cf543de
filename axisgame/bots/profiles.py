"""Units as counts: a kind's numbers, and a whole force packed into one integer.

Each different set of numbers has a field of the integer. So forces are joined by adding them, and
a battle can be looked up by its two sides.
"""

from typing import NamedTuple

from attrs import frozen

from axisgame.bots.levels import Weights
from axisgame.engine.stats import list_price, stat_of
from axisgame.model.state import State
from axisgame.model.units import Domain, Stat, Trait, UnitKind

_WIDTH = 16  # bits for a count, which is more than a game has units
_MASK = (1 << _WIDTH) - 1
_MOST_KEPT = 50_000  # forces whose parts are remembered
TROOP = 3.6  # IPCs, of a land unit on average
FIRST_STRIKE = 1.2  # what striking first multiplies a unit's fire by


class Numbers(NamedTuple):
    """All that the estimate of a battle knows of a unit."""

    rank: int  # among casualties: the cheapest go first, unless taken last
    cost: float  # what its loss counts for
    attack: float = 0  # hits in a round
    defence: float = 0
    spare_lives: int = 0
    domain: Domain = Domain.LAND
    takes_land: bool = False
    ships_only: bool = False
    deck: int = 0
    stays: bool = True  # where it has attacked
    cargo: bool = False


@frozen(eq=False)
class UnitProfile:
    """One owner's kind of unit, with its numbers as they now are."""

    owner: str
    kind: UnitKind
    name: str
    cost: int
    attack: float
    defence: float
    move: int
    land: bool
    sea: bool
    air: bool
    fights: bool
    takes_land: bool
    bulk: int  # in a transport; 0 if none takes it
    hold: int
    deck: int
    flak: int
    weight: float  # as a soldier, beside one that attacks at 1 and defends at 2
    one: int  # a packed force of one
    as_cargo: int


Force = dict[UnitProfile, float]
Hits = tuple[tuple[int, float], ...]  # in a round, by a kind's packed force of one


class Profiles:
    """The profiles so far, and the fields of a packed force."""

    def __init__(self, weights: Weights) -> None:
        self._weights = weights
        self._known: dict[tuple[str, str], UnitProfile] = {}
        self._parts: dict[int, list[tuple[Numbers, int, int]]] = {}
        self._fields: dict[Numbers, int] = {}
        self._in_order: list[tuple[Numbers, int]] = []
        # It takes empty land and goes on.
        self.blitz = self._one(Numbers(0, 0, takes_land=True, stays=False))

    def forget(self) -> None:
        """The rules or advances have changed. Packed forces keep their meaning."""
        self._known = {}

    def _one(self, numbers: Numbers) -> int:
        if numbers not in self._fields:
            self._fields[numbers] = _WIDTH * len(self._fields)
            self._in_order = sorted(self._fields.items())
        return 1 << self._fields[numbers]

    def unpacked(self, force: int) -> list[tuple[Numbers, int, int]]:
        """Each part of a force, in the order of loss, with its count and a force of one."""
        if (found := self._parts.get(force)) is None:
            if len(self._parts) > _MOST_KEPT:
                self._parts = {}
            parts = ((each, force >> at & _MASK, at) for each, at in self._in_order)
            found = self._parts[force] = [(each, n, 1 << at) for each, n, at in parts if n]
        return found

    def like(self, one: int, owners: list[str]) -> list[UnitProfile]:
        """The profiles of these owners that are packed so, in the order of the owners."""
        found = [p for p in self._known.values() if p.one == one and p.owner in owners]
        return sorted(found, key=lambda profile: owners.index(profile.owner))

    def changed(self, hits: Hits, attacking: bool) -> Hits:
        """Those that differ from the kinds' own numbers."""
        own = {1 << at: each.attack if attacking else each.defence for each, at in self._in_order}
        return tuple([(one, each) for one, each in hits if abs(each - own[one]) > 0.03])

    def of(self, state: State, owner: str, name: str) -> UnitProfile:
        if (found := self._known.get((owner, name))) is None:
            found = self._known[owner, name] = self._read(state, owner, name)
        return found

    def _read(self, state: State, owner: str, name: str) -> UnitProfile:
        kind = state.rules.kinds[name]

        def number(stat: Stat) -> int:
            return stat_of(state, owner, name, stat)

        land, sea, air = (kind.domain is domain for domain in (Domain.LAND, Domain.SEA, Domain.AIR))
        fights, cost = Trait.INSTALLATION not in kind.traits, list_price(state, owner, name)
        armies = {hold for k in state.rules.kinds.values() if k.attack for hold in k.bulk}
        pips = min(6, number(Stat.ATTACK)) * number(Stat.ATTACK_DICE) + number(Stat.SUPPORT)
        hold = sum(room for name, room in kind.holds.items() if name in armies and sea)
        weights = self._weights
        afloat = weights.transport_worth if hold else weights.warship_worth
        numbers = Numbers(
            cost + Stat.COST.most * (Trait.TAKEN_LAST in kind.traits),
            cost * (afloat if sea else weights.aircraft_worth if air else 1),
            pips / 6 * (FIRST_STRIKE if Trait.STRIKES_FIRST in kind.traits else 1),
            min(6, number(Stat.DEFENCE)) / 6,
            number(Stat.HITS) - 1,
            kind.domain,
            fights and land and Trait.IRREGULAR not in kind.traits,
            Trait.HITS_SHIPS_ONLY in kind.traits,
            number(Stat.DECK),
            not air,
        )
        return UnitProfile(
            owner,
            kind,
            name,
            cost,
            numbers.attack,
            numbers.defence,
            number(Stat.MOVE),
            land,
            sea,
            air,
            fights,
            numbers.takes_land,
            min((size for hold, size in kind.bulk.items() if hold in armies), default=0),
            hold if len(kind.holds) == 1 else min(hold, len(kind.holds)),
            numbers.deck,
            number(Stat.FLAK),
            numbers.takes_land * (2 * (numbers.attack + numbers.defence)) ** 0.5,
            self._one(numbers) * (fights or name not in state.rules.never_defend),
            self._one(Numbers(cost, cost, cargo=True)) if kind.bulk else 0,
        )


def packed(force: Force) -> int:
    return sum([profile.one * round(count) for profile, count in force.items()])


def joined(force: Force, other: Force) -> Force:
    both = dict(force)
    for profile, count in other.items():
        both[profile] = both.get(profile, 0) + count
    return both


def price(force: Force) -> float:
    return sum([profile.cost * count for profile, count in force.items()])
