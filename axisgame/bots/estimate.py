"""Quick estimates of battles between packed forces.

A force's strength is the sum of each unit's chance to hit, times the hits that its side takes
before it falls: Lanchester's square law, with the cheapest lost first. The chance of winning and
the losses are curves fitted to the exact odds.
"""

from math import exp, log1p, sqrt
from typing import NamedTuple

from axisgame.bots.profiles import Hits, Profiles
from axisgame.model.units import Domain

_STEEPNESS = 5.2
_TIE = 0.05  # how far battles that destroy both sides count against the attacker
_DYING = 0.36  # of a round of the loser's fire, what the square law leaves out
_SALVAGE = 0.8  # of the losses in a battle that goes badly, those that come before the retreat
_SURE = 12.0  # a lead, on the curve, beyond which the loser has no chance
_AIR, _SEA = Domain.AIR, Domain.SEA


class Conditions(NamedTuple):
    """What sets one place's battles apart."""

    flak: int = 0
    edge: float = 1.0  # multiplies the attacker's strength
    attack: Hits = ()  # where rules change them
    defence: Hits = ()


class Outcome(NamedTuple):
    wins: float  # the attacker's chance
    captures: float  # with a land unit left
    attacker_loss: float  # in IPCs
    defender_loss: float
    fallen: float  # how many units the attacker loses if it wins


class Line:
    """A force drawn up for battle, the cheapest in front."""

    __slots__ = ("afloat", "cargo", "cost", "fire", "ranks", "size", "spare", "strength", "troops")

    def __init__(
        self, profiles: Profiles, force: int, terms: Conditions, attacking: bool, at_ships: bool
    ) -> None:
        self.ranks: list[tuple[float, float, float]] = []
        fire = strength = cost = size = spare = cargo = troops = 0.0
        changed, self.afloat = dict(terms.attack if attacking else terms.defence), False
        for unit, whole, one in profiles.unpacked(force):
            if unit.cargo:
                cargo += whole * unit.cost
                continue
            count = whole * (1 - terms.flak / 6) if attacking and unit.domain is _AIR else whole
            hits = changed.get(one, unit.attack if attacking else unit.defence)
            if unit.ships_only and not at_ships:
                hits = 0
            self.ranks.append((count, hits, unit.cost))
            strength += hits * count * (size + count / 2 + 0.5)
            fire += hits * count
            size += count
            cost += whole * unit.cost
            spare += count * unit.spare_lives
            troops += count * unit.takes_land
            self.afloat |= unit.domain is _SEA
        self.fire, self.cost, self.spare, self.size = fire, cost + cargo, spare, size
        self.strength, self.cargo, self.troops = strength + spare * fire, cargo, troops

    def toll(self, spent: float, under_fire: float) -> tuple[float, float]:
        """The units and the IPCs that it loses in winning, having spent so much strength."""
        owed, fire, fallen = spent - self.spare * self.fire, self.fire, 0.0
        for count, hits, _ in self.ranks if owed > 0 else ():
            whole = count * (fire - hits * (count - 1) / 2)
            if whole >= owed:
                fallen += count * owed / whole
                break
            owed, fire, fallen = owed - whole, fire - hits * count, fallen + count
        # The dying fire too, so even a rout costs a round of their fire.
        fallen = max(0, fallen + under_fire * _DYING, under_fire - self.spare)
        lost = fallen = min(fallen, max(0, self.size - 1))
        surviving = self.cargo
        for count, _, cost in self.ranks:
            if count > lost:
                surviving += (count - lost) * cost
                lost = 0
            else:
                lost -= count
        return fallen, self.cost - surviving


class Battles:
    """The estimates under one set of conditions, each worked out once."""

    def __init__(self, profiles: Profiles, terms: Conditions) -> None:
        self._profiles, self.terms = profiles, terms
        self._lines: dict[tuple[int, bool, bool], Line] = {}
        self.known: dict[tuple[int, int], Outcome] = {}

    def line(self, force: int, attacking: bool = True, at_ships: bool = True) -> Line:
        if (found := self._lines.get(key := (force, attacking, at_ships))) is None:
            found = self._lines[key] = Line(self._profiles, force, self.terms, attacking, at_ships)
        return found

    def outcome(self, attackers: int, defenders: int) -> Outcome:
        if (found := self.known.get((attackers, defenders))) is None:
            attack = self.line(attackers)
            found = _clash(attack, self.line(defenders, False, attack.afloat), self.terms.edge)
            self.known[attackers, defenders] = found
        return found

    def survivors(self, attackers: int, fallen: float) -> int:
        """Those who stay where they have won."""
        left, lost = 0, round(fallen)
        for unit, count, one in self._profiles.unpacked(attackers):
            gone = 0 if unit.cargo else min(count, lost)
            left, lost = left + one * (count - gone) * unit.stays, lost - gone
        return left

    def stranded(self, fleet: int) -> float:
        """The price of the aircraft for which a fleet has no deck."""
        room, dearest = 0, 0.0
        for unit, count, _ in self._profiles.unpacked(fleet):
            room += count * (unit.deck - (unit.domain is _AIR))
            dearest = unit.cost if unit.domain is _AIR else dearest
        return max(0, -room) * dearest


def _clash(attack: Line, defence: Line, edge: float) -> Outcome:
    if not defence.size:
        return Outcome(1, float(attack.troops > 0), 0, defence.cost, 0)
    if not (ours := attack.strength * edge):
        return Outcome(0, 0, attack.cost * bool(defence.fire), 0, 0)
    if not (theirs := defence.strength):
        return Outcome(1, float(attack.troops > 0), attack.toll(0, 0)[1], defence.cost, 0)
    both = sqrt(ours + theirs)
    # The difference in strength that is one step along the curve.
    step = (sqrt(ours) + sqrt(theirs)) * sqrt(both) / _STEEPNESS
    lead = max(-_SURE, min(_SURE, (ours - theirs) / step - _TIE / both))
    wins = 1 / (1 + exp(-lead))
    # A winner has mostly had luck, and so has spent less than the loser's whole strength.
    luck = step * (log1p(exp(lead)) / wins - lead)
    fallen, loss = attack.toll((theirs - luck) / edge, defence.fire)
    held = defence.cost
    if wins < 0.99:
        luck = step * (log1p(exp(-lead)) / (1 - wins) + lead)
        held = defence.toll(ours - luck, attack.fire * edge)[1] * _SALVAGE
    captures = wins * bool(attack.troops)
    if captures and attack.troops < attack.size and fallen > 0:
        short = (fallen + 0.5 - attack.troops) / (0.5 * sqrt(fallen))
        captures /= 1 + exp(min(_SURE, short))
    return Outcome(
        wins,
        captures,
        wins * loss + (1 - wins) * attack.cost * _SALVAGE,
        wins * defence.cost + (1 - wins) * held,
        fallen,
    )
