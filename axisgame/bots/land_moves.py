"""Non-combat moves on land: holding what can be held, and bringing the rest to the front."""

from collections.abc import Iterator
from functools import partial

from axisgame.bots import estimate, garrisons
from axisgame.bots.assessment import Assessment
from axisgame.bots.estimate import Force, UnitProfile
from axisgame.bots.forces import Squad
from axisgame.bots.geography import FAR, Route, slope
from axisgame.model.actions import Move, Pick
from axisgame.model.units import Trait


class Deployment:
    def __init__(self, view: Assessment) -> None:
        self.view = view
        self.free = {s: s.count for s in view.squads if s.profile.takes_land and not s.aboard}
        self.aircraft = {squad: squad.count for squad in view.squads if squad.profile.air}
        self.routes = {squad: self._routes(squad) for squad in self.free}
        self.posted: list[tuple[Squad, int, str]] = []
        self.lost: set[str] = set()  # where no stand can be made
        # What will be in each territory, as far as that is settled.
        self.garrison: dict[str, Force] = {n: dict(f) for n, f in view.friends.items()}
        for squad in (*self.free, *self.aircraft):
            self.garrison[squad.origin][squad.profile] -= squad.count

    def _routes(self, squad: Squad) -> dict[str, Route]:
        view = self.view
        found: dict[str, Route] = {squad.origin: (squad.origin,)}
        queue: list[Route] = [(squad.origin,)]
        for route in queue:
            for near in view.geography.coasts[route[-1]] if len(route) <= squad.moves else ():
                if near in view.held and near not in found and near not in view.closed:
                    if len(route) < 3 or view.airfields.issuperset((*route, near)):
                        found[near] = longer = (*route, near)
                        queue.append(longer)
        return found

    def post(self, squad: Squad, count: int, place: str) -> None:
        (self.aircraft if squad.profile.air else self.free)[squad] -= count
        force = self.garrison.setdefault(place, {})
        force[squad.profile] = force.get(squad.profile, 0) + count
        self.posted.append((squad, count, place))

    def _helpers(self, place: str) -> list[Squad]:
        """Who could stand there: those there already, then the cheapest."""
        view = self.view
        found = [squad for squad, left in self.free.items() if left and place in self.routes[squad]]
        if place in view.airfields:
            near = view.geography.flights(
                place, view.closed, max([s.moves for s in self.aircraft], default=0)
            )
            flyers = (s for s, left in self.aircraft.items() if left and s.profile.defence > 0.3)
            found += [squad for squad in flyers if near.get(squad.origin, FAR) <= squad.moves]
        return sorted(found, key=lambda squad: (squad.profile.cost, squad.origin != place))

    def _is_safe(self, place: str, force: Force, tolerance: float = 0.0) -> bool:
        view = self.view
        if place in view.vital:
            return view.peril(place, force) <= view.style.capital_risk
        prize = view.worth(place)
        return view.exposure(place, force, prize) <= tolerance * prize

    def _is_enough(self, place: str, force: Force, profile: UnitProfile, count: int) -> bool:
        return self._is_safe(place, estimate.joined(force, {profile: count}))

    def _hold(self, place: str, recruits: Force) -> None:
        """Post the fewest that make it safe. A capital gets all that there is, if need be."""
        force = estimate.joined(self.garrison.get(place, {}), recruits)
        if self._is_safe(place, force):
            return
        helpers, everyone = self._helpers(place), dict(force)
        for squad in helpers:
            everyone[squad.profile] = everyone.get(squad.profile, 0) + self._left(squad)
        view = self.view
        if place not in view.vital and not self._is_safe(place, everyone):
            # Aircraft are too dear to spend on a stand that may fail.
            for squad in (squad for squad in helpers if squad.profile.air):
                everyone[squad.profile] -= self._left(squad)
            helpers = [squad for squad in helpers if not squad.profile.air]
            if place != view.style.stand and not self._is_safe(
                place, everyone, view.style.tenacity
            ):
                self.lost.add(place)
                return
        for squad in helpers:
            count, is_enough = (
                self._left(squad),
                partial(self._is_enough, place, force, squad.profile),
            )
            if is_enough(count):
                self.post(squad, estimate.least(count, is_enough), place)
                return
            self.post(squad, count, place)
            force = estimate.joined(force, {squad.profile: count})

    def _left(self, squad: Squad) -> int:
        return (self.aircraft if squad.profile.air else self.free)[squad]

    def _screen(self, capital: str) -> None:
        """Keep a unit in each territory that bars a blitz to a capital."""
        view = self.view
        for place in view.geography.coasts[capital]:
            there = [squad for squad, left in self.free.items() if left and squad.origin == place]
            if there and any(near in view.foes for near in view.geography.coasts[place]):
                self.post(min(there, key=lambda squad: squad.profile.cost), 1, place)

    def hold_the_line(self) -> None:
        view, places = self.view, garrisons.strongholds(self.view)
        for place in places:
            if place in view.vital:
                self._screen(place)
        if view.style.holds:
            reached = {place for routes in self.routes.values() for place in routes}
            rest = reached - set(places)
            places += sorted(rest, key=lambda n: (view.height(n) - view.worth(n) / 4, n))
        if view.style.stand:
            places = list(dict.fromkeys((*places[:1], view.style.stand, *places[1:])))
        for place in places:
            if view.threats(place):
                recruits = garrisons.recruits_for(view).get(place, {})
                self._hold(place, recruits)
                if recruits and place not in self.lost:
                    self.garrison[place] = estimate.joined(self.garrison.get(place, {}), recruits)

    def mop_up(self) -> None:
        """Send the nearest troops, and no more than it takes, against a foothold at home."""
        view, slopes = self.view, self.view.slopes
        due = 2 + 2 * sum(
            [sum(view.foes[name].values()) for name in view.footholds if name in view.foes]
        )
        there = [
            squad
            for squad in self.free
            if squad.origin in view.footholds and squad.origin in slopes
        ]
        for squad in sorted(there, key=lambda squad: slopes[squad.origin]):
            if (count := int(min(due, self.free[squad]))) > 0:
                self.post(squad, count, min(self.routes[squad], key=slopes.__getitem__))
                due -= count

    def advance(self, ports: dict[str, float]) -> None:
        view = self.view
        for place in sorted(self.lost):
            # One cheap unit makes the enemy pay for it, and stops a blitz.
            pickets = [
                s
                for s in self._helpers(place)
                if s.profile.land and s.profile.cost <= view.worth(place) * 0.7
            ]
            if pickets and not any(self.garrison.get(place, {}).values()):
                self.post(pickets[0], 1, place)
        for squad, left in self.free.items():
            if left:
                heights = view.front if squad.origin in view.front else ports
                best = min(
                    self.routes[squad],
                    key=lambda n: (n in self.lost, heights.get(n, FAR), n != squad.origin),
                )
                self.post(squad, left, best)

    def orders(self) -> Iterator[Move]:
        trips: dict[Route, dict[Squad, int]] = {}
        for squad, count, place in self.posted:
            if squad.profile.land and place != squad.origin:
                trip = trips.setdefault(self.routes[squad][place], {})
                trip[squad] = trip.get(squad, 0) + count
        for route, parts in trips.items():
            yield Move(tuple(squad.pick(count) for squad, count in parts.items()), route)
        yield from self._launchers()

    def _launchers(self) -> Iterator[Move]:
        """A spare gun or launcher follows the army, a step behind the front."""
        view = self.view
        for squad in view.squads:
            kind = squad.profile.kind
            if (
                squad.profile.fights
                or squad.aboard
                or kind.carried_by
                or squad.origin in view.plants
            ):
                continue
            for near in view.geography.coasts[squad.origin]:
                onward = near in view.airfields and view.height(near) < view.height(squad.origin)
                crowded = Trait.ONE_PER_TERRITORY in kind.traits and view.flak(near)
                if onward and not crowded and sum(self.garrison.get(near, {}).values()) > 6:
                    yield Move((Pick(1, kind.name, squad.profile.owner),), (squad.origin, near))
                    break


def ports(view: Assessment, quays: dict[str, float]) -> dict[str, float]:
    """For troops with no enemy on their land, the way to where they can take ship."""
    return slope(quays, view.geography.roads(view.closed))
