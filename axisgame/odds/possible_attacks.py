"""All that one power could send against a region, found without making the moves."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from itertools import islice
from typing import NamedTuple

from attrs import Factory, evolve, frozen

from axisgame.engine import carriers, control
from axisgame.engine.combat import assault, forces
from axisgame.engine.movement import riding, transports
from axisgame.engine.movement.decks import Deck, Flyer, best_landings
from axisgame.engine.movement.route_checks import Route
from axisgame.engine.terms import Adjust, Forbid
from axisgame.model.state import State
from axisgame.model.units import Domain, Stat, Status, Trait, Unit
from axisgame.odds.paths import Paths

_STAY = (Trait.INSTALLATION, Trait.IRREGULAR)  # they take no land
_HIT_WORTH = 2  # in points of attack, when loads are compared
_MARGIN = 2  # how many times a blocking fleet's strength is sent to clear it


class Sent(NamedTuple):
    unit: Unit
    route: Route
    carrier: Unit | None = None
    voyage: Route = ()  # the carrier's


@frozen
class Force:
    fighters: list[Sent]  # all who come whatever happens at sea
    gunships: list[Sent]
    # A landing that waits on a sea battle: its zone, who clear that, and the troops.
    zone: str = ""
    escorts: list[Sent] = Factory(list)
    waiting: list[Sent] = Factory(list)
    dropped: bool = False  # some troops come by air


class PossibleAttacks:
    """For the power whose turn it is, before it has moved."""

    def __init__(self, turn: State) -> None:
        self.turn, self.paths = turn, Paths(turn)
        self._stacks: dict[Domain, dict[tuple[str, str], list[Unit]]] = {d: {} for d in Domain}
        self._coasts: dict[str, list[tuple[str, list[Unit]]]] = {}
        self._ships: list[tuple[str, Unit]] = []  # allies' too
        allies = turn.board.allies[turn.power]
        for region, stack in turn.units.items():
            for unit in (unit for unit in stack if unit.owner in allies):
                kind = turn.kind(unit)
                if kind.domain is Domain.SEA:
                    self._ships.append((region, unit))
                if unit.owner == turn.power and kind.traits.isdisjoint(_STAY):
                    if kind.domain is Domain.AIR or unit.aboard is None:
                        self._stacks[kind.domain].setdefault((region, unit.kind), []).append(unit)
        for (region, name), units in self._stacks[Domain.LAND].items():
            for zone in turn.board.regions[region].adjacent if turn.rules.kinds[name].bulk else ():
                self._coasts.setdefault(zone, []).append((region, units))
        self._afloat, self._aloft = cache(self._by_sea), cache(self._by_air)

    def forces(self, target: str) -> list[Force]:
        """The ways to attack it: directly, through a sea battle in each zone, and with a drop."""
        turn = self.turn
        if turn.board.is_sea(target):
            sent = self._afloat(target) + self._aloft(target)
            return [Force(sent, [])] * bool(self._attack(sent))
        zones = [zone for zone in turn.board.regions[target].adjacent if turn.board.is_sea(zone)]
        troops = self._by_surface(Domain.LAND, target)
        calm = [zone for zone in zones if not self.paths.is_hostile(zone)]
        troops += self._landing(target, calm, _ids(troops))
        beaches = {sent.voyage[-1] for sent in troops if sent.voyage}
        free = turn.rules.with_trait[Trait.BOMBARDS_AT_WILL]
        gunships = {
            sent.unit.id: sent
            for zone in calm
            if zone in beaches or free
            for sent in self._gunships(zone)
            if zone in beaches or sent.unit.kind in free
        }
        own_power = troops + self._aloft(target)
        riders = self._riders(own_power)
        flown = any(turn.kind(sent.carrier).domain is Domain.AIR for sent in riders if sent.carrier)
        guns = self._best(target, troops, gunships.values())
        direct = Force(own_power + riders, guns, dropped=flown)
        opposed = (f for z in zones if z not in calm for f in self._opposed(direct, target, z))
        return [*[direct] * bool(direct.fighters), *opposed, *self._airborne(direct)]

    def _by_surface(self, domain: Domain, target: str) -> list[Sent]:
        found, paths, near = [], self.paths, self.turn.board.distances(target)
        for (origin, kind), units in self._stacks[domain].items():
            if near.get(origin, len(near)) <= paths.stat(kind, Stat.MOVE):
                routes = paths.surface(kind, origin).get(target, ())
                if route := next((r for r in routes if paths.allows(units[0], r)), ()):
                    found += [Sent(unit, route) for unit in units]
        return found

    def _riders(self, going: list[Sent]) -> list[Sent]:
        """Troops that could not come by themselves, and that these can take along."""
        turn, found = self.turn, list[Sent]()
        for unit, route, ship, _ in going if turn.rules.with_trait[Trait.RIDES] else ():
            if not ship and (room := self.paths.stat(unit.kind, Stat.RIDERS)):
                busy = _ids(going + found)
                found += [
                    Sent(rider, route, unit)
                    for rider in turn.at(route[0])
                    if rider.owner == turn.power and riding.rides(turn, rider.kind)
                    if rider.id not in busy and self.paths.allows(rider, route)
                    if turn.kind(unit).domain is Domain.LAND
                    or not riding.flight_fault(turn, rider, route)
                ][:room]
        return found

    def _by_sea(self, zone: str) -> list[Sent]:
        return self._by_surface(Domain.SEA, zone)

    def _gunships(self, zone: str) -> list[Sent]:
        return [s for s in self._afloat(zone) if self.paths.stat(s.unit.kind, Stat.BOMBARD)]

    def _best(self, target: str, troops: list[Sent], gunships: Iterable[Sent]) -> list[Sent]:
        """As many as a rule lets bombard for these troops."""
        ships, turn = list(gunships), self.turn
        if not (ships and turn.rules.on(Adjust.BOMBARDING)):
            return ships
        landed = (
            s.unit.moved(s.route, frozenset([Status.LANDED] * bool(s.voyage))) for s in troops
        )
        there = evolve(turn, units=turn.units | {target: (*turn.at(target), *landed)})
        ships.sort(key=lambda sent: -self.paths.stat(sent.unit.kind, Stat.BOMBARD))
        return ships[: assault.most_gunships(there, target, len(ships))]

    def _by_air(self, target: str) -> list[Sent]:
        found, flyers = [], dict[Flyer, Route]()
        paths, near = self.paths, self.turn.board.distances(target)
        for (origin, kind), units in self._stacks[Domain.AIR].items():
            if near.get(origin, len(near)) > (move := paths.stat(kind, Stat.MOVE)):
                continue
            home, nearer = paths.homeward(kind, target)
            if route := paths.flight(units[0], origin, target, move - home):
                found += [Sent(unit, route) for unit in units]
            elif carriers.fits_deck(self.turn, units[0]) and (decks := self._decks(target)):
                berths = {z: nearer[z] for deck in decks for z in deck.zones if z in nearer}
                nearest = min(berths.values(), default=move + 1)
                if route := paths.flight(units[0], origin, target, move - nearest):
                    zones = frozenset(z for z in berths if berths[z] + len(route) - 1 <= move)
                    flyers |= {Flyer(unit, target, zones): route for unit in units}
        landings = best_landings(list(flyers), self._decks(target)) if flyers else []
        return found + [Sent(each.flyer.unit, flyers[each.flyer]) for each in landings]

    def _decks(self, target: str) -> list[Deck]:
        turn, found = self.turn, []
        for zone, ship in self._ships:
            if not turn.kind(ship).deck and not self.paths.stat(ship.kind, Stat.DECK):
                continue
            zones: tuple[str, ...] = (zone,)
            if ship.owner == turn.power:
                voyages = self.paths.surface(ship.kind, zone)
                calm = (z for z in voyages if z == zone or not self.paths.is_hostile(z))
                zones = (target,) if target in voyages else tuple(calm)
            elif Trait.OWN_AIRCRAFT_ONLY in turn.kind(ship).traits:
                continue
            found.append(Deck(ship, zone, carriers.deck_room(turn, zone, ship), zones))
        return found

    def _landing(self, target: str, zones: list[str], busy: set[int]) -> list[Sent]:
        """The best load for each transport in turn, from units that are not `busy`."""
        turn, paths, voyages, found = self.turn, self.paths, [], list[Sent]()
        for origin, ship in self._ships if zones else ():
            if turn.kind(ship).holds and ship.id not in busy:
                own = ship.owner == turn.power
                ways = paths.surface(ship.kind, origin) if own else {origin: [(origin,)]}
                routes = [route for zone in zones for route in ways.get(zone, ())]
                if routes := [r for r in routes if len(r) == 1 or paths.allows(ship, r)]:
                    coasts = {c for r in routes for z in r for c, _ in self._coasts.get(z, ())}
                    voyages.append((len(coasts), ship, routes))
        # Those with the least choice go first.
        for _, ship, routes in sorted(voyages, key=lambda voyage: voyage[0]):
            taken = busy | _ids(found)
            loads = (load for r in routes for load in self._loads(ship, r, target, taken) if load)
            found += max(loads, key=self._merit, default=[])
        return found

    def _merit(self, load: list[Sent]) -> tuple[int, int]:
        points = self._attack(load) + _HIT_WORTH * len(load)
        return points, len(self._gunships(load[0].voyage[-1]))

    def _attack(self, force: list[Sent]) -> int:
        return sum(self.paths.stat(sent.unit.kind, Stat.ATTACK) for sent in force)

    def _loads(self, ship: Unit, zones: Route, target: str, busy: set[int]) -> Iterator[list[Sent]]:
        """The ship filled from the coasts that it passes, with each kind first."""
        turn = self.turn
        cargo, holds = turn.cargo(zones[0], ship), turn.kind(ship).holds
        aboard = [
            sent
            for unit in cargo
            if unit.owner == turn.power and not control.is_installation(turn, unit)
            if self._may_land(sent := Sent(unit, (*zones, target), ship, zones), ship, unit.port)
        ]
        ashore: dict[int, Sent] = {}
        for index, zone in enumerate(zones if ship.owner == turn.power else ()):
            for coast, units in () if self.paths.is_hostile(zone) else self._coasts.get(zone, ()):
                route = (coast, *zones[index:], target)
                idle = islice((u for u in units if u.id not in busy), max(holds.values()))
                offered = {unit.id: Sent(unit, route, ship, zones) for unit in idle}
                if offered and self._may_land(next(iter(offered.values())), ship, coast):
                    ashore |= offered
        free = dict(holds)
        for unit in sorted(cargo, key=lambda unit: len(turn.kind(unit).bulk)):
            _stow(free, turn.kind(unit).bulk)
        for first in dict.fromkeys(sent.unit.kind for sent in ashore.values()) or ("",):
            troops, room = aboard[:], dict(free)
            for sent in sorted(ashore.values(), key=lambda sent: sent.unit.kind != first):
                troops += [sent] * _stow(room, turn.kind(sent.unit).bulk)
            yield troops

    def _may_land(self, sent: Sent, ship: Unit, port: str) -> bool:
        turn, (zone, shore) = self.turn, sent.route[-2:]
        if not self.paths.allows(sent.unit, sent.route):
            return False
        if not turn.rules.on(Forbid.LAND):
            return True
        # Rules may ask where it boarded, and how far its ship has come.
        unit = evolve(sent.unit, aboard=ship.id, port=port)
        there = evolve(
            turn, units=turn.units | {zone: (ship.moved(sent.voyage, ship.status), unit)}
        )
        return not Forbid.LAND.reason(there, unit.owner, (unit,), (zone, shore))

    def _opposed(self, direct: Force, target: str, zone: str) -> Iterator[Force]:
        """The zone is cleared by all that has no other task, and by aircraft if that is too few."""
        busy = _ids(direct.fighters)
        if not (troops := self._landing(target, [zone], busy)):
            return
        busy |= _ids(troops + direct.gunships)
        escorts = [s for s in self._afloat(zone) + self._aloft(zone) if s.unit.id not in busy]
        fleet = forces.defenders(self.turn, zone)
        needed = _MARGIN * len(fleet) * sum(forces.value(self.turn, u, False) for u in fleet)
        for sent in self._aloft(zone):
            if sent.unit.id in busy and len(escorts) * self._attack(escorts) < needed:
                escorts.append(sent)
        if self._attack(escorts):
            at_sea = _ids(escorts)
            rest = [sent for sent in direct.fighters if sent.unit.id not in at_sea]
            yield Force(rest, direct.gunships, zone, escorts, troops)

    def _airborne(self, direct: Force) -> Iterator[Force]:
        """Aircraft bring the troops that wait at their airfields, and so do not fight."""
        turn, troops = self.turn, list[Sent]()
        for plane, route, *_ in direct.fighters if turn.rules.with_trait[Trait.PARACHUTES] else ():
            if lift := self.paths.stat(plane.kind, Stat.LIFT):
                busy = _ids(direct.fighters + troops)
                troops += [
                    Sent(unit, route, plane, route)
                    for unit in turn.at(route[0])
                    if unit.owner == turn.power and transports.parachutes(turn, unit)
                    if unit.id not in busy and self.paths.allows(unit, route)
                ][:lift]
        if troops:
            busy = _ids(troops)
            rest = [sent for sent in direct.fighters if sent.unit.id not in busy]
            yield Force(rest + troops, direct.gunships, dropped=True)


def _stow(room: dict[str, int], bulk: Mapping[str, int]) -> bool:
    """Take room in the first hold that has enough, if one has."""
    for hold, size in bulk.items():
        if size <= room.get(hold, 0):
            room[hold] -= size
            return True
    return False


def _ids(force: list[Sent]) -> set[int]:
    """With those of their carriers."""
    return {unit.id for sent in force for unit in (sent.unit, sent.carrier) if unit}
