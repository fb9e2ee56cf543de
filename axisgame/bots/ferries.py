"""What a transport could do in a turn: pick troops up on its way, and land them or keep them."""

from collections.abc import Iterator

from axisgame.bots.geography import Route
from axisgame.bots.plan import EFFORT, Job, Part, Plan, Squad
from axisgame.bots.profiles import UnitProfile
from axisgame.bots.routes import Routes
from axisgame.engine.movement.transports import holds_all
from axisgame.model.units import UnitKind

Load = list[tuple[Squad, int]]
_ALWAYS = float("inf")  # the gain of a job that is kept, however many there are


def _loads(ship: UnitProfile, troops: list[Squad]) -> Iterator[Load]:
    """For each kind on a coast, as many as fit, with what else fits beside them."""
    seen = []
    for first in troops:
        load, kinds = dict[Squad, int](), list[UnitKind]()
        for squad in (first, *troops):
            while load.get(squad, 0) < squad.count and len(kinds) < ship.hold:
                if not holds_all(ship.kind, [*kinds, squad.profile.kind]):
                    break
                load[squad] = load.get(squad, 0) + 1
                kinds.append(squad.profile.kind)
        if load and load not in seen:
            seen.append(load)
            yield list(load.items())
            if load.get(first, 0) > 1 and first.count % load[first]:
                yield [(first, first.count % load[first])]


class Ferries:
    def __init__(self, plan: Plan, routes: Routes, squad: Squad) -> None:
        self.plan, self.routes, self.squad, self.view = plan, routes, squad, plan.view

    def _ashore(self, coast: str) -> float:
        """What a soldier is worth there."""
        at = self.view.geography.index[coast]
        return self.view.influence.troops[at] + self.plan.slopes[at]

    def add(self) -> None:
        view, squad = self.view, self.squad
        self._job((squad.origin,), (squad.origin,), [], list(squad.cargo))
        self._voyages((squad.origin,), [], list(squad.cargo))
        waiting: dict[str, list[Squad]] = {}
        for troops in () if squad.cargo else self.plan.squads:
            if troops.profile.bulk and troops.moves == troops.profile.move:
                waiting.setdefault(troops.origin, []).append(troops)
        pickups = []
        for zone, fetch in view.sailings(squad.origin, squad.moves).items():
            for coast in view.geography.coasts[zone] if zone not in view.hostile else ():
                if coast in waiting:
                    # The more troops are idle there, and the nearer it is, the sooner it is tried.
                    idle = min(5, sum([troops.count for troops in waiting[coast]]))
                    pickups.append((self._ashore(coast) - idle / 5 + len(fetch) / 3, coast, fetch))
        for _, coast, fetch in sorted(pickups)[: view.level.breadth]:
            for load in _loads(squad.profile, waiting[coast]):
                self._voyages(fetch, load, [troops.profile for troops, n in load for _ in range(n)])

    def _voyages(self, fetch: Route, load: Load, units: list[UnitProfile]) -> None:
        """The best ways on from where `fetch` ends, and every landing against the enemy."""
        view, allows, index = self.view, self.routes.allows, self.view.geography.index
        afloat, berths, ship = view.influence.troops, view.influence.berths, self.squad.profile
        start = (load[0][0].origin,) if load else ()
        weight, now = sum([unit.weight for unit in units]), self._ashore(*start) if load else 0
        found: list[tuple[float, Route, Route]] = []
        for zone, way in view.sailings(fetch[-1], self.squad.moves + 1 - len(fetch)).items():
            clear, at = zone not in view.hostile, index[zone]
            if clear and way[1:] and (not load or afloat[at] > now):
                found.append(((afloat[at] - now) * weight if units else berths[at], way, ()))
            for shore in view.geography.coasts[zone] if units else ():
                if self.routes.is_target(shore):
                    found += [(_ALWAYS, way, (shore,))] * (clear or view.level.thorough)
                elif clear and shore in view.held and shore not in start:
                    needed = shore in view.state.board.capitals and bool(view.threat(shore).force)
                    if (gain := (self._ashore(shore) - now) * weight + 2 * needed) > 0:
                        found.append((gain + berths[at] * ship.hold, way, (shore,)))
        found.sort(key=lambda option: -option[0])
        # One that picks nobody up may have to run, and so keeps more of its choices.
        most = view.level.breadth * (1 if load else 3) + sum([o[0] == _ALWAYS for o in found])
        for _, way, end in found[:most]:
            route = (*start, *way, *end)
            if allows(ship, fetch + way[1:]) and all([allows(unit, route) for unit in units]):
                self._job(fetch, route, load, units)

    def _job(self, fetch: Route, route: Route, load: Load, units: list[UnitProfile]) -> None:
        ship, influence, end = self.squad.profile, self.view.influence, self.plan.place(route[-1])
        zone = end if end.sea else self.plan.place(route[-2])
        fights, weight = self.routes.attacking and zone.target, sum([u.weight for u in units])
        afloat = ship.one + sum([unit.as_cargo for unit in units]) * (fights or end.sea)
        parts: list[Part] = [(zone, afloat, 0) if fights else (zone, 0, afloat)]
        if not end.sea:
            landed = sum([unit.one for unit in units])
            parts.append((end, landed, 0) if end.target else (end, 0, landed))
        bonus = influence.troops[end.index] * weight - EFFORT * bool(route[1:])
        # One that is still laden is no nearer its next load.
        bonus += influence.position(ship, zone.index) * (not (units and end.sea))
        job = Job(self.squad, route, parts, bonus, weight * (not end.sea))
        job.load, job.fetch = load, fetch
