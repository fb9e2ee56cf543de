"""What the enemy could bring against each region, and what he would gain by it."""

from collections.abc import Sequence
from functools import cached_property
from math import sqrt
from typing import NamedTuple

from axisgame.bots.estimate import Battles, Conditions
from axisgame.bots.geography import FAR
from axisgame.bots.goals import still_to_move
from axisgame.bots.memory import Memory
from axisgame.bots.profiles import UnitProfile, packed
from axisgame.bots.worth import Worth
from axisgame.model.state import State

Part = tuple[Sequence[str], int]  # a packed force, after the regions that together would stop it


class Threat(NamedTuple):
    force: int  # packed: the strongest enemy, with a share of the others
    power: str = ""  # the strongest
    parts: tuple[Part, ...] = ()  # of his, with any that our troops now keep out
    this_round: bool = False  # whether any of them has still to move in it


_FEW = 20  # steps to a goal; one of more is never settled by a place or two
_IN_DANGER = 0.25
_NONE = Threat(0)


class Threats(Worth):
    def __init__(self, state: State, memory: Memory) -> None:
        super().__init__(state, memory)
        self._threats: dict[str, Threat] = {}
        self._coming = set(still_to_move(state))

    @cached_property
    def _aircraft(self) -> list[tuple[dict[str, int], str, UnitProfile, int]]:
        flights = self.geography.flights(frozenset(self.state.board.neutrals) & self.closed)
        return [
            (flights(region, profile.move), region, profile, profile.one * int(count))
            for region, force in self.foes.items()
            for profile, count in force.items()
            if profile.air
        ]

    @cached_property
    def _ships(self) -> list[tuple[dict[str, int], str, UnitProfile, int]]:
        fleets = [(z, force) for z, force in self.foes.items() if z in self.geography.sea]
        ships = [(z, ship, int(n)) for z, force in fleets for ship, n in force.items() if ship.sea]
        voyages = self.geography.voyages(
            self.shut_canals(ships[0][1].owner) if ships else frozenset()
        )
        return [(voyages(zone, ship.move), zone, ship, count) for zone, ship, count in ships]

    @cached_property
    def landings(self) -> dict[str, list[tuple[str, str, int, float]]]:
        """For each of our coasts: who could land there, from where, with what, of what weight."""
        found: dict[str, list[tuple[str, str, int, float]]] = {}
        coasts, voyages = self.geography.coasts, self.geography.voyages(frozenset())
        for near, zone, ship, count in self._ships:
            if not ship.hold:
                continue
            loads = {z: self._load(zone, z, ship, count) for z, steps in near.items() if steps < 2}
            best: dict[str, tuple[float, int]] = {}
            for port, load in loads.items():
                for end in voyages(port, ship.move - near[port]) if load[0] else ():
                    for coast in coasts[end] if end in near else ():
                        if load > best.get(coast, (0, 0)):
                            best[coast] = load
            for coast, (weight, force) in best.items():
                found.setdefault(coast, []).append((ship.owner, zone, force, weight))
        return found

    def _load(self, zone: str, port: str, ship: UnitProfile, ships: int) -> tuple[float, int]:
        """What transports have aboard, and could pick up in a zone: its weight, and packed."""
        room, weight, force = ships * ship.hold, 0.0, 0
        ashore = (self.foes[coast] for coast in self.geography.coasts[port] if coast in self.foes)
        for troops in (self.stacks[zone].cargo, *ashore):
            for unit, count in troops.items():
                if unit.bulk and unit.takes_land and unit.owner == ship.owner:
                    # Of holds of several sizes, each is taken to fit one unit.
                    bulk = unit.bulk if len(ship.kind.holds) == 1 else 1
                    taken = min(int(count), room // bulk)
                    room, force = room - taken * bulk, force + unit.one * taken
                    weight += unit.weight * taken
        return weight, force

    def _way_back(self, region: str) -> float:
        """How far the enemy's aircraft would have to fly on from there."""
        owners, decks = self.state.owners, self._decks
        for name, steps in self.state.board.distances(region, 3).items():
            if name in decks or (steps and name in owners and name not in self.held):
                return steps
        return FAR

    @cached_property
    def _decks(self) -> set[str]:
        return {zone for near, _, ship, _ in self._ships if ship.deck for zone in near}

    def threat(self, region: str) -> Threat:
        if (found := self._threats.get(region)) is None:
            found = self._threats[region] = self._threat(region)
        return found

    def _threat(self, region: str) -> Threat:
        parts: dict[str, list[Part]] = {}
        barred: dict[str, int] = {}
        if region in self.geography.sea:
            for near, zone, ship, count in self._ships:
                # Transports are too precious to be thrown into an attack.
                if ship.attack and near.get(region):
                    parts.setdefault(ship.owner, []).append(((zone,), ship.one * count))
        else:
            self._overland(region, parts, barred)
        back = -1.0
        for near, base, plane, force in self._aircraft:
            if steps := near.get(region):
                back = self._way_back(region) if back < 0 else back
                if steps + back <= plane.move:
                    parts.setdefault(plane.owner, []).append(((base,), force))
        if not parts:
            return _NONE
        forces = {p: sum([n for _, n in each]) - barred.get(p, 0) for p, each in parts.items()}
        power, *others = forces
        if others:
            line = self.battles().line
            power, *others = sorted(
                forces,
                key=lambda p: -line(forces[p]).strength * (1 if line(forces[p]).troops else 0.3),
            )
        force, share = forces[power], self.weights.second_enemy
        for other in others:
            first, second = line(forces[power]), line(forces[other])
            if region in self.state.board.capitals and second.strength:
                # They attack one after the other, so by the square law their strengths add.
                ratio = first.strength / second.strength
                share = sqrt(1 + ratio) - sqrt(ratio)
            # Aircraft alone are seldom thrown at an army.
            part = share if region in self.geography.sea or second.troops else share / 3
            pieces = self.memory.profiles.unpacked(forces[other])
            force += sum([one * round(count * part) for _, count, one in pieces])
        return Threat(force, power, tuple(parts[power]), not self._coming.isdisjoint(forces))

    def _overland(self, region: str, parts: dict[str, list[Part]], barred: dict[str, int]) -> None:
        coasts, foes, powers = self.geography.coasts, self.foes, self.state.cash
        near, beyond = coasts[region], dict[str, list[str]]()
        for place in near:
            for unit, count in foes[place].items() if place in foes else ():
                if unit.land and unit.move and unit.owner in powers:
                    parts.setdefault(unit.owner, []).append(((place,), unit.one * int(count)))
            for far in coasts[place] if place in self.state.owners else ():
                if far in foes and far != region and far not in near:
                    beyond.setdefault(far, []).append(place)
        for place, ways in beyond.items():
            shut = all([self.keeps_out(name) for name in ways])
            for unit, count in foes[place].items():
                if unit.land and unit.move > 1 and unit.owner in powers:
                    force = unit.one * int(count)
                    parts.setdefault(unit.owner, []).append((ways, force))
                    barred[unit.owner] = barred.get(unit.owner, 0) + force * shut
        for owner, zone, force, _ in self.landings.get(region, ()):
            parts.setdefault(owner, []).append(((zone,), force))

    def keeps_out(self, territory: str) -> bool:
        return territory in self.friends and territory in self.held

    @cached_property
    def _relieved(self) -> set[str]:
        """The enemies who move only after an ally of ours has."""
        coming = list(dict.fromkeys(still_to_move(self.state) + self.state.board.turns))[:-1]
        first = next((n for n, power in enumerate(coming) if power in self.allies), len(coming))
        return set(coming[first:])

    def defences(self, region: str) -> Battles:
        """The estimates of the enemy's attacks there."""
        relieved = self.threat(region).power in self._relieved
        edge = self.weights.relief if relieved and region not in self.state.board.capitals else 1.0
        return self.battles(Conditions(self.flak(region), edge))

    def peril(self, region: str, garrison: int) -> float:
        """The chance that the enemy could take it from this garrison."""
        return self.defences(region).outcome(self.threat(region).force, garrison).captures

    @cached_property
    def decisive(self) -> set[str]:
        """Our land in danger, if the enemy could win this round by taking a few such places."""
        found = set[str]()
        for side, value, needed, gains in self.goals:
            if side != self.side and needed <= _FEW:
                # Capitals are guarded in any case.
                ours = (gains.keys() & self.held) - self.state.board.capitals.keys()
                near = (name for name in ours if self.threat(name).power in self._coming)
                weak = [n for n in near if self.peril(n, self._bound_to_stay(n)) > _IN_DANGER]
                if value + sum([gains[name] for name in weak]) >= needed:
                    found.update(weak)
        return found

    def _bound_to_stay(self, territory: str) -> int:
        """Our allies' units there. Our own must not leave because the place is safe with them."""
        force = self.friends.get(territory, {})
        return packed({unit: n for unit, n in force.items() if unit.owner != self.power})

    def exposure(self, zone: str, fleet: int) -> float:
        """What the enemy would gain in IPCs by attacking this fleet; 0 if he would not."""
        outcome = self.defences(zone).outcome(self.threat(zone).force, fleet)
        return max(0, outcome.defender_loss * self.thrift - outcome.attacker_loss)
