"""What the calculator's player has filled in, apart from how it is shown."""

from collections import Counter
from collections.abc import Iterable
from enum import StrEnum

from attrs import Factory, define

from axisgame.core.events import Tally
from axisgame.engine import control
from axisgame.engine.combat import battles
from axisgame.engine.stats import stat_of
from axisgame.model.state import Battle, State
from axisgame.model.units import Domain, Stat, Status, Trait, Unit
from axisgame.odds.lineup import gunships
from axisgame.odds.matchup import Matchup
from axisgame.odds.plan import Plan

Slot = tuple[str, str]  # an owner and a kind


class Ground(StrEnum):
    LAND = "Land battle"
    LANDING = "Landing"
    SEA = "Sea battle"


@define
class Force:
    attacking: bool
    power: str
    counts: dict[Slot, int] = Factory(dict)  # an ally's slot is listed once it is in here
    order: tuple[str, ...] = ()  # of losses; empty until the player changes it


@define
class Sheet:
    state: State
    ground: Ground
    attackers: Force
    defenders: Force
    wave: Force = Factory(
        lambda sheet: Force(True, _next_ally(sheet.state, sheet.attackers.power)), takes_self=True
    )
    retreat_after: int = 0
    retreat_aircraft: bool = False

    @classmethod
    def of(cls, state: State, region: str) -> "Sheet":
        """Whoever holds the region, against those who are attacking it."""
        at_sea = state.board.is_sea(region)
        holders = [unit for unit in state.at(region) if not state.allied(state.power, unit.owner)]
        attackers: list[Unit] = []
        if holders or not (at_sea or control.is_friendly(state, state.power, region)):
            attackers = battles.attacking_force(state, Battle(region))
        else:
            holders = list(state.at(region))
        by_sea = any(Status.LANDED in unit.status or unit.aboard for unit in attackers)
        if at_sea:
            ships = {unit.id for unit in attackers}
            attackers += [
                u for u in state.at(region) if u.aboard in ships and u.owner in state.acting
            ]
        else:
            attackers += gunships(state, region)
        owners = [unit.owner for unit in holders]
        host = state.owners.get(region) or _next_enemy(state, state.power)
        holder = max(dict.fromkeys(owners), key=owners.count, default=host)
        friendly = state.allied(state.power, holder)
        return cls(
            state,
            Ground.SEA if at_sea else Ground.LANDING if by_sea else Ground.LAND,
            Force(True, _next_enemy(state, holder) if friendly else state.power, _count(attackers)),
            Force(False, holder, _count(holders)),
        )

    def role(self, force: Force, slot: Slot) -> str | None:
        """What a slot's units do here: "" if they fight, None if they have no part."""
        kind = self.state.rules.kinds[slot[1]]
        fixed = Trait.INSTALLATION in kind.traits
        if self.ground is Ground.SEA:
            if kind.domain is not Domain.LAND:
                return ""
            return "cargo" if kind.bulk and (not fixed or force.counts.get(slot)) else None
        if kind.domain is Domain.SEA:
            landing = force.attacking and self.ground is Ground.LANDING
            return "bombards" if landing and stat_of(self.state, *slot, Stat.BOMBARD) else None
        if fixed:
            return "flak" if not force.attacking and stat_of(self.state, *slot, Stat.FLAK) else None
        return ""

    def slots(self, force: Force) -> list[Slot]:
        """Those that fight come first, in the order in which they are lost."""
        order = self._order(force)
        listed = dict.fromkeys([*((force.power, kind) for kind in order), *force.counts])
        found = [slot for slot in listed if self.role(force, slot) is not None]
        return sorted(found, key=lambda s: (bool(self.role(force, s)), order.index(s[1])))

    def _order(self, force: Force) -> list[str]:
        kinds = self.state.rules.kinds
        first = force.order or self.state.loss_orders.get(force.power, ())
        value = Stat.ATTACK if force.attacking else Stat.DEFENCE
        rest = sorted(
            kinds, key=lambda k: (kinds[k].cost, stat_of(self.state, force.power, k, value))
        )
        return [kind for kind in dict.fromkeys([*first, *rest]) if kind in kinds]

    def reorder(self, force: Force, slot: Slot, by: int) -> None:
        """Lose this kind one place sooner or later."""
        fighting = [*dict.fromkeys(s[1] for s in self.slots(force) if not self.role(force, s))]
        if slot[1] in fighting and 0 <= (place := fighting.index(slot[1]) + by) < len(fighting):
            order = self._order(force)
            one, other = order.index(slot[1]), order.index(fighting[place])
            order[one], order[other] = order[other], order[one]
            force.order = tuple(order)

    def add_ally(self, slot: Slot) -> Slot:
        """List this kind for another of the defending powers, if one is left."""
        force = self.defenders
        for power in self.state.board.powers:
            ally = power, slot[1]
            if self.state.allied(force.power, power) and ally not in self.slots(force):
                force.counts[ally] = 0
                return ally
        return slot

    def next_power(self, force: Force) -> None:
        """If that changes sides, so must the enemy and the second wave."""
        if force is self.wave:
            self._hand_over(force, _next_ally(self.state, self.attackers.power, force.power))
            return
        enemy = self.defenders if force.attacking else self.attackers
        powers = list(self.state.board.powers)
        self._hand_over(force, powers[(powers.index(force.power) + 1) % len(powers)])
        if self.state.allied(force.power, enemy.power):
            self._hand_over(enemy, _next_enemy(self.state, force.power))
        leader = self.attackers.power
        if self.wave.power == leader or not self.state.allied(leader, self.wave.power):
            self._hand_over(self.wave, _next_ally(self.state, leader))

    def _hand_over(self, force: Force, power: str) -> None:
        counts: Counter[Slot] = Counter()
        for (owner, kind), count in force.counts.items():
            stays = owner != force.power and self.state.allied(power, owner)
            counts[owner if stays else power, kind] += count
        force.power, force.counts = power, dict(counts)

    def _listed(self, force: Force) -> tuple[Tally, ...]:
        return tuple(Tally(*slot, n) for slot in self.slots(force) if (n := force.counts.get(slot)))

    def plan(self) -> Plan:
        return Plan(self.retreat_after, self.retreat_aircraft, self._listed(self.wave))

    def matchup(self) -> Matchup:
        forces = self.wave, self.attackers, self.defenders
        orders = {owner: f.order for f in forces if f.order for owner, _ in self.slots(f)}
        ours, theirs = self._listed(self.attackers), self._listed(self.defenders)
        at_sea, landing = self.ground is Ground.SEA, self.ground is Ground.LANDING
        return Matchup(ours, theirs, at_sea, loss_orders=orders, landing=landing)


def _count(units: Iterable[Unit]) -> dict[Slot, int]:
    return dict(Counter((unit.owner, unit.kind) for unit in units))


def _after(state: State, power: str) -> list[str]:
    """The powers in turn, ending with this one."""
    powers = list(state.board.powers)
    start = powers.index(power) + 1
    return powers[start:] + powers[:start]


def _next_enemy(state: State, power: str) -> str:
    return next((other for other in _after(state, power) if not state.allied(power, other)), power)


def _next_ally(state: State, power: str, after: str = "") -> str:
    """A power with no ally sends its own second wave."""
    others = (other for other in _after(state, after or power) if other != power)
    return next((other for other in others if state.allied(power, other)), power)
