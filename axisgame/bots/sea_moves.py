"""Non-combat moves at sea: shipping armies to the front, and escorting them."""

from collections.abc import Iterator
from functools import cached_property
from math import ceil

from axisgame.bots import estimate
from axisgame.bots.assessment import Assessment
from axisgame.bots.estimate import Force
from axisgame.bots.forces import Squad
from axisgame.bots.geography import FAR, Route, slope
from axisgame.bots.land_moves import Deployment
from axisgame.engine import control
from axisgame.model.actions import Move

_ZONE = 0.8  # a zone's sailing, in steps on land


class Seaways:
    """Where armies are wanted, and where they wait."""

    def __init__(self, view: Assessment) -> None:
        self.view = view

    def beach(self, coast: str) -> float:
        """How good a place to land is: the lower the better."""
        view = self.view
        if coast in view.held or coast not in view.front:
            return view.height(coast)
        guards = sum(view.foes[coast].values()) if coast in view.foes else 0
        return view.front[coast] + min(3.0, guards * 0.3) * (coast not in view.state.board.capitals)

    @cached_property
    def _waters(self) -> dict[str, list[str]]:
        state, waters = self.view.state, dict(self.view.geography.zones)
        for canal in state.board.canals:
            if control.canal_fault(state, state.power, *canal.joins):
                for end in canal.joins:
                    waters[end] = [zone for zone in waters[end] if zone not in canal.joins]
        return waters

    @cached_property
    def to_the_front(self) -> dict[str, float]:
        geography, goals = self.view.geography, dict[str, float]()
        for coast in self.view.front:
            if zones := geography.zones[coast]:
                height = self.beach(coast)
                for zone in zones:
                    goals[zone] = min(height, goals.get(zone, FAR))
        return slope(goals, self._waters, _ZONE)

    @cached_property
    def depots(self) -> dict[str, float]:
        """Territories whose troops can reach an enemy only by sea, with how many they have."""
        view, found = self.view, dict[str, float]()
        for name, force in view.friends.items():
            if name not in view.front and name not in view.geography.sea:
                if troops := sum([n for s, n in force.items() if s.bulk and s.owner == view.power]):
                    found[name] = troops
        for name, owner in view.plants.items():
            if owner == view.power and name not in view.front:
                found[name] = found.get(name, 0) + 3
        return found

    @cached_property
    def quays(self) -> dict[str, float]:
        """Where stranded troops should gather: by our complexes and transports, near the front."""
        view, zones = self.view, self.view.geography.zones
        found = {}
        for name in view.held - view.front.keys():
            served = view.plants.get(name) == view.power or any(
                profile.hold and profile.owner == view.power
                for z in zones[name]
                for profile in view.friends.get(z, ())
            )
            if served and zones[name]:
                found[name] = 2 * min([self.to_the_front.get(zone, FAR) for zone in zones[name]])
        return found

    @cached_property
    def to_the_depots(self) -> dict[str, float]:
        goals: dict[str, float] = {}
        for name, troops in self.depots.items():
            for zone in self.view.geography.zones[name]:
                height = 0.5 * self.to_the_front.get(zone, FAR) - min(troops, 8) / 2
                goals[zone] = min(height, goals.get(zone, FAR))
        # With nobody stranded, transports wait by a complex for a chance to land.
        for name, owner in () if goals else self.view.plants.items():
            if owner == self.view.power:
                goals.update(dict.fromkeys(self.view.geography.zones[name], 0))
        return slope(goals, self._waters, _ZONE)


class Shipping:
    def __init__(self, seaways: Seaways, army: Deployment) -> None:
        self.view, self.seaways, self.army = seaways.view, seaways, army
        self.afloat = army.garrison
        self.ships = [squad for squad in self.view.squads if squad.profile.sea]
        for squad in self.ships:
            self.afloat[squad.origin][squad.profile] -= squad.count
        self.escorts = {squad: squad.count for squad in self.ships if not squad.profile.hold}

    def expect(self, zone: str, ships: Force) -> None:
        """New ships will be placed there, and need their escort as much as any."""
        self.afloat[zone] = estimate.joined(self.afloat.get(zone, {}), ships)

    def _open(self, squad: Squad) -> dict[str, Route]:
        view = self.view
        sailings = view.sailings(squad.origin, squad.moves)
        return {
            zone: route
            for zone, route in sailings.items()
            if zone not in view.hostile or zone == squad.origin
        }

    def _danger(self, zone: str, ships: Force, cargo: float = 0) -> float:
        """In IPCs, with every escort that could come."""
        view = self.view
        if not view.threats(zone):
            return 0
        fleet = estimate.joined(self.afloat.get(zone, {}), ships)
        for escort, left in self.escorts.items():
            if left and zone in view.sailings(escort.origin, escort.moves):
                fleet[escort.profile] = fleet.get(escort.profile, 0) + left
        return view.exposure(zone, with_air_cover(view, fleet), cargo) * view.thrift

    def _best(self, squad: Squad, count: int, heights: dict[str, float], cargo: float = 0) -> Route:
        """The zone to make for: the lowest, unless the danger there outweighs it."""
        routes, ships = self._open(squad), {squad.profile: float(count)}
        best, least = squad.origin, 2 * FAR
        for zone in sorted(routes, key=lambda zone: heights.get(zone, FAR)):
            if (height := heights.get(zone, FAR)) >= least:
                break
            if (
                cost := height
                + self.view.style.fear * self._danger(zone, ships, cargo) / count**0.5
            ) < least:
                best, least = zone, cost
        return routes[best]

    def _arrive(self, squad: Squad, count: int, zone: str) -> None:
        force = self.afloat.setdefault(zone, {})
        force[squad.profile] = force.get(squad.profile, 0) + count

    def transports(self) -> Iterator[Move]:
        for squad in self.ships:
            if squad.profile.hold:
                yield from self._convoy(squad)

    def _convoy(self, squad: Squad) -> Iterator[Move]:
        view, zone, seaways = self.view, squad.origin, self.seaways
        aboard = [s for s in view.squads if s.aboard and s.origin == zone and s.profile.land]
        laden = (
            min(
                squad.count,
                len(
                    {
                        u.aboard
                        for u in view.stacks[zone].units
                        if u.aboard and view.profile(u.owner, u.kind).land
                    }
                ),
            )
            if aboard
            else 0
        )
        loads, empty = self._loads(squad, squad.count - laden)
        if aboard or loads:
            sailing = squad.count - empty
            route = self._best(squad, sailing, seaways.to_the_front, 6 * sailing)
            self._arrive(squad, sailing, route[-1])
            shores = [
                c for c in view.geography.coasts[route[-1]] if c in view.held and c in view.front
            ]
            shore = min(shores, key=lambda c: (c in self.army.lost, view.front[c]), default="")
            if shore and view.front[shore] > seaways.to_the_front.get(route[-1], FAR) + 2.5:
                shore = ""
            end = (*route, shore) if shore else route
            if aboard and len(end) > 1:
                yield Move(tuple(s.pick(s.count) for s in aboard), end, ferry=len(route) > 1)
            for coast, parts in loads.items():
                picks = tuple(troops.pick(count) for troops, count in parts)
                yield Move(picks, (coast, *end), ferry=len(route) > 1)
        if empty:
            route = self._best(squad, empty, seaways.to_the_depots or seaways.to_the_front)
            self._arrive(squad, empty, route[-1])
            if len(route) > 1:
                yield Move((squad.pick(empty, "empty"),), route)

    def _loads(self, squad: Squad, ships: int) -> tuple[dict[str, list[tuple[Squad, int]]], int]:
        """The troops that these transports pick up, by coast, and how many stay empty."""
        view, free, loads = self.view, self.army.free, dict[str, list[tuple[Squad, int]]]()
        coasts = () if squad.origin in view.hostile else view.geography.coasts[squad.origin]
        waiting = [s for s, n in free.items() if n and s.profile.bulk and s.origin in coasts]
        for troops in sorted(
            waiting, key=lambda troops: -troops.profile.attack / troops.profile.bulk
        ):
            each = squad.profile.hold // troops.profile.bulk
            if each and ships and troops.origin not in view.front:
                count = min(free[troops], ships * each)
                free[troops] -= count
                ships -= ceil(count / each)
                loads.setdefault(troops.origin, []).append((troops, count))
        return loads, ships

    def warships(self) -> Iterator[Move]:
        """Each goes where it saves most; with nothing to guard, to the transports or the front."""
        view = self.view
        convoys = {
            z: -min(3.0, n / 2)
            for z, f in self.afloat.items()
            if z in view.geography.sea and (n := sum([c for s, c in f.items() if s.hold]))
        }
        heights = slope(convoys, view.geography.zones, _ZONE) if convoys and self.escorts else {}
        fleets: dict[tuple[str, int], list[Squad]] = {}
        for squad in self.escorts:
            fleets.setdefault((squad.origin, squad.moves), []).append(squad)
        for squads in fleets.values():
            ships: Force = {squad.profile: squad.count for squad in squads}
            routes, field = self._open(squads[0]), heights or self.seaways.to_the_front
            for squad in squads:
                self.escorts[squad] = 0

            def cost(zone: str, ships: Force = ships, field: dict[str, float] = field) -> float:
                alone = self._danger(zone, {}) if any(self.afloat.get(zone, {}).values()) else 0
                return field.get(zone, FAR) + self.view.style.fear * (
                    self._danger(zone, ships) - alone
                )

            near = sorted(routes, key=lambda zone: field.get(zone, FAR))
            best = min(near[: 12 if view.style.holds else 4], key=cost)
            for squad in squads:
                self._arrive(squad, squad.count, best)
            if best != squads[0].origin:
                yield Move(tuple(squad.pick(squad.count) for squad in squads), routes[best])


def with_air_cover(view: Assessment, fleet: Force) -> Force:
    """The fleet with its decks filled, as far as its owners have aircraft for them."""
    room = sum([profile.deck * count - profile.air * count for profile, count in fleet.items()])
    if room <= 0:
        return fleet
    for profile, count in view.deck_aircraft.items():
        if room > 0:
            fleet, room = estimate.joined(fleet, {profile: min(room, count)}), room - count
    return fleet
