"""For old saves, whose records hold no changes: moving the pieces as their events say."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence

from attrs import evolve

from axisgame.core.events import Event, EventKind, Tally
from axisgame.engine import control
from axisgame.engine.movement import airfields, airlift, moving_units, transports
from axisgame.engine.operations import shift
from axisgame.engine.stats import moves_left
from axisgame.model.actions import Pick
from axisgame.model.state import State
from axisgame.model.units import Domain, Unit, UnitKind


class Retracing:
    """Events count units and leave cargo out, so a later position says which ship was meant."""

    def __init__(self, start: State, later: State) -> None:
        self.state, self._later = start.copy(), later
        self._fates = {unit.id: name for name, stack in later.units.items() for unit in stack}
        airfields.launch(self.state)

    def follow(self, event: Event) -> None:
        state, region = self.state, event.region
        self.learn_kinds(event.units)
        match event.kind:
            case EventKind.TURN:
                state.round, state.power, state.acting = event.amount, event.power, (event.power,)
                state.units = {r: tuple(map(Unit.rested, us)) for r, us in state.units.items()}
                airfields.launch(state)
            case EventKind.PAID:
                state.cash[event.power] += event.amount
            case EventKind.CAPTURED if region:
                state.owners[region] = event.power
            case EventKind.SEIZED:
                seized = self._pick(region, event.units)
                state.put(region, [evolve(unit, owner=event.power) for unit in seized])
            case EventKind.PLACED if region:
                new = [(t.kind, t.owner) for t in event.units for _ in range(t.count)]
                state.put(region, [state.new_unit(*unit) for unit in new])
            case EventKind.LOST if region:
                self._lose(region, event.units)
            case EventKind.LEFT if event.route:
                origin, end = event.route[0], event.route[-1]
                leaving = self._pick(origin, event.units, lambda unit: self._doubt(unit, end))
                shift(state, [evolve(unit, aboard=None) for unit in leaving], origin, end)
            case EventKind.MOVED if event.route:
                self._move(event.units, event.route)

    def learn_kinds(self, tallies: Iterable[Tally]) -> None:
        """A rule switched on as a turn begins brings units that its checkpoint does not know."""
        rules = self.state.rules
        if new := {tally.kind for tally in tallies} - rules.kinds.keys():
            kinds = {
                name: self._later.rules.kinds.get(name) or UnitKind(name, Domain.LAND, 0, name[:1])
                for name in sorted(new)
            }
            self.state.rules = evolve(rules, kinds={**rules.kinds, **kinds})

    def _pick(
        self,
        region: str,
        tallies: Iterable[Tally],
        rank: Callable[[Unit], tuple[int, ...] | int] = lambda _: 0,
    ) -> list[Unit]:
        found: list[Unit] = []
        for tally in tallies:
            like = [
                u for u in self.state.at(region) if (u.owner, u.kind) == (tally.owner, tally.kind)
            ]
            found += sorted(like, key=rank)[: tally.count]
        return found

    def _of(self, domain: Domain, tallies: Iterable[Tally]) -> list[Tally]:
        return [tally for tally in tallies if self.state.rules.kinds[tally.kind].domain is domain]

    def _doubt(self, unit: Unit, end: str) -> int:
        """How unlikely it is that this is the unit which went there."""
        if (fate := self._fates.get(unit.id)) is None:
            return 1
        return 2 * self.state.board.distances(end).get(fate, 99)

    def _lose(self, region: str, tallies: Sequence[Tally]) -> None:
        state = self.state
        left = Counter({(tally.owner, tally.kind): tally.count for tally in tallies})

        def hold(ship: Unit) -> list[Unit]:
            return [u for u in state.cargo(region, ship) if state.kind(u).domain is Domain.LAND]

        def misfit(ship: Unit) -> tuple[int, ...]:
            cargo = Counter((unit.owner, unit.kind) for unit in hold(ship))
            return (cargo - left).total(), ship.id in self._fates, -cargo.total()

        sunk = set()
        for tally in self._of(Domain.SEA, tallies):
            for _ in range(tally.count):
                for ship in self._pick(region, [evolve(tally, count=1)], misfit):
                    for unit in (ship, *hold(ship)):
                        if left[unit.owner, unit.kind] > 0:
                            left[unit.owner, unit.kind] -= 1
                            state.lift(region, [unit])
                    sunk.add(ship.id)
        state.put(region, [evolve(u, aboard=None) for u in state.at(region) if u.aboard in sunk])
        for (owner, kind), count in (+left).items():
            gone = self._pick(region, [Tally(owner, kind, count)], lambda u: u.id in self._fates)
            state.lift(region, gone)
            for _ in range(count - len(gone)):
                self._lose_from_afar(region, Tally(owner, kind, 1))

    def _lose_from_afar(self, region: str, tally: Tally) -> None:
        """What an aircraft took along unannounced, such as a bomb, is still where it took off."""
        origins = [unit.route[0] for unit in self.state.at(region) if unit.route]
        found = [
            (unit.id in self._fates, name not in origins, name, unit.id, unit)
            for name in self.state.units
            for unit in self._pick(name, [tally], lambda unit: unit.id in self._fates)
        ]
        if found:
            *_, name, _, unit = min(found)
            self.state.lift(name, [unit])

    def _move(self, tallies: Sequence[Tally], route: tuple[str, ...]) -> None:
        state, origin, end = self.state, route[0], route[-1]
        zones = moving_units.sea_leg(state, route)
        flown = airlift.is_airlift(state, [Pick(tally.count, tally.kind) for tally in tallies])
        by_sea = bool(zones) and not flown
        direct = self._of(Domain.AIR, tallies) if by_sea else tallies
        going = self._pick(origin, direct, lambda unit: self._doubt(unit, end))
        shift(state, [evolve(unit, aboard=None, route=route) for unit in going], origin, end)
        if by_sea:
            self._voyage(tallies, route, zones)

    def _voyage(
        self, tallies: Sequence[Tally], route: tuple[str, ...], zones: tuple[str, ...]
    ) -> None:
        state, origin, end, first, last = self.state, route[0], route[-1], zones[0], zones[-1]

        def ship_rank(ship: Unit) -> tuple[int, ...]:
            cargo = state.cargo(first, ship)
            fresh = any(unit.route for unit in cargo)
            done = bool(ship.shore) or moves_left(state, ship) < len(zones) - 1
            return done, self._doubt(ship, last), -ship.spent, not fresh, -len(cargo)

        ships = self._pick(origin, self._of(Domain.SEA, tallies), ship_rank)
        named = {ship.id for ship in ships}
        afloat = {unit.id: unit for unit in state.at(first)}

        def troop_rank(unit: Unit) -> tuple[int, ...]:
            ship = afloat.get(unit.aboard or 0)
            if ship is None:
                return bool(unit.route), self._doubt(unit, end)
            # Troops that waited on a sea battle land by a move of their own.
            waited = unit.shore == end
            doubts = self._doubt(ship, last), self._doubt(unit, end)
            return not waited, ship.id not in named, *doubts, not ship.shore, -ship.spent, ship.id

        troops = self._pick(origin, self._of(Domain.LAND, tallies), troop_rank)
        if origin != first:
            troops = [
                self._board(unit, origin, zones, end != last)
                for unit in transports.bulkiest_first(state, troops)
            ]
        bearers = {unit.aboard for unit in troops}
        shore = end if end != last else ""
        fleet = [
            evolve(ship, spent=ship.spent + len(zones) - 1, shore=shore * (ship.id in bearers))
            for ship in state.at(first)
            if ship.id in named | bearers
        ]
        shift(state, fleet + troops, first, last)
        if shore and control.is_hostile(state, state.power, last):
            state.put(last, [evolve(unit, shore=shore) for unit in troops])
        elif shore:
            landed = [evolve(unit, aboard=None, shore="", route=route) for unit in troops]
            shift(state, landed, last, shore)

    def _board(self, unit: Unit, coast: str, zones: tuple[str, ...], landing: bool) -> Unit:
        state, zone = self.state, zones[0]
        bridging = landing and len(zones) == 1

        def rank(ship: Unit) -> tuple[int, ...]:
            return (
                ship.owner not in state.acting,
                moves_left(state, ship) < len(zones) - 1,
                len(zones) > 1 and self._doubt(ship, zones[-1]),
                -len(state.cargo(zone, ship)),
                -ship.spent if bridging else ship.spent,
            )

        roomy = [
            ship
            for ship in state.at(zone)
            if state.allied(unit.owner, ship.owner) and transports.has_room(state, zone, ship, unit)
        ]
        ship = min([s for s in roomy if not s.shore] or roomy, key=rank, default=None)
        aboard = evolve(unit, aboard=ship.id if ship else None, route=(coast, zone))
        shift(state, [aboard], coast, zone)
        return aboard
