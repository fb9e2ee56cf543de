"""What a transport could do in a turn: pick troops up on its way, and land them or keep them."""

from collections.abc import Callable, Iterator

from axisgame.bots.geography import Route
from axisgame.bots.plan import Job, Part, Plan, Squad
from axisgame.bots.profiles import UnitProfile
from axisgame.engine.movement.transports import holds_all
from axisgame.model.units import UnitKind

_EFFORT = 0.005  # IPCs for any voyage
Load = list[tuple[Squad, int]]


def _loads(ship: UnitProfile, troops: list[Squad]) -> Iterator[Load]:
    """For each kind on a coast, as many as fit, with what else fits beside them."""
    for first in troops:
        load, kinds = dict[Squad, int](), list[UnitKind]()
        for squad in (first, *troops):
            while load.get(squad, 0) < squad.count:
                if not holds_all(ship.kind, [*kinds, squad.profile.kind]):
                    break
                load[squad] = load.get(squad, 0) + 1
                kinds.append(squad.profile.kind)
        if load:
            yield list(load.items())
            if load.get(first, 0) > 1 and first.count % load[first]:
                yield [(first, first.count % load[first])]


def add(
    plan: Plan,
    squad: Squad,
    attacking: bool,
    is_target: Callable[[str], bool],
    allows: Callable[[UnitProfile, Route], bool],
) -> None:
    view, ship, influence = plan.view, squad.profile, plan.view.influence
    index, worth, slopes = view.geography.index, influence.troops, plan.slopes
    berths, room, breadth = influence.berths, ship.hold, view.level.breadth

    def voyages(fetch: Route, coast: str, load: Load, units: list[UnitProfile]) -> None:
        one, weight = sum([u.one for u in units]), sum([u.weight for u in units])
        cargo, found = sum([u.as_cargo for u in units]), []
        now = worth[index[coast]] + slopes[index[coast]] if coast else 0
        for zone, way in view.sailings(fetch[-1], squad.moves + 1 - len(fetch)).items():
            blocked = zone in view.hostile
            if not load and not way[1:]:
                job(fetch, way, [], zone, "", 0, cargo, weight)
            elif not blocked and (not load or (way[1:] and worth[index[zone]] > now)):
                gain = (worth[index[zone]] - now) * weight if weight else berths[index[zone]]
                found.append((gain, zone, way, ""))
            for shore in (
                view.geography.coasts[zone] if weight and (attacking or not blocked) else ()
            ):
                if is_target(shore):
                    if not blocked or view.level.thorough:
                        found.append((float("inf"), zone, way, shore))
                elif shore in view.held and shore != coast and not blocked:
                    there = worth[index[shore]] + slopes[index[shore]]
                    needed = shore in view.state.board.capitals and view.threat(shore).force
                    if there > now or needed:
                        gain = berths[index[zone]] * room + (there - now) * weight
                        found.append((gain + 2 * bool(needed), zone, way, shore))
        found.sort(key=lambda option: -option[0])
        attacks = sum([option[0] == float("inf") for option in found])
        # An empty transport may have to run, and so keeps more of its choices.
        for _, zone, way, shore in found[: attacks + breadth * (1 if load else 3)]:
            route = (*[coast] * bool(coast), *way, *[shore] * bool(shore))
            if allows(ship, fetch + way[1:]) and all([allows(unit, route) for unit in units]):
                job(fetch, route, load, zone, shore, one, cargo, weight)

    def job(
        fetch: Route,
        route: Route,
        load: Load,
        at: str,
        shore: str,
        one: int,
        cargo: int,
        weight: float,
    ) -> None:
        zone = plan.place(at)
        fights = attacking and zone.target
        afloat = ship.one + cargo * (fights or not shore)
        parts: list[Part] = [(zone, afloat, 0) if fights else (zone, 0, afloat)]
        end = plan.place(shore) if shore else zone
        if shore:
            parts.append((end, one, 0) if end.target else (end, 0, one))
        bonus = worth[end.index] * weight - _EFFORT * bool(route[1:])
        bonus += berths[zone.index] * room * bool(shore or not cargo)
        made = Job(squad, route, parts, bonus, weight * bool(shore))
        made.load, made.fetch = load, fetch

    voyages((squad.origin,), "", [], list(squad.cargo))
    if squad.cargo:
        return
    ports = view.sailings(squad.origin, squad.moves)
    coasts: dict[str, list[Squad]] = {}
    for troops in plan.squads:
        if troops.profile.bulk and troops.moves == troops.profile.move:
            coasts.setdefault(troops.origin, []).append(troops)
    # The more troops wait idle on a coast, and the nearer it is, the sooner it is tried.
    idle = {
        coast: worth[index[coast]]
        + slopes[index[coast]]
        - 0.2 * min(5, sum([s.count for s in there]))
        for coast, there in coasts.items()
    }
    pickups = [
        (idle[coast] + 0.3 * len(fetch), coast, fetch)
        for zone, fetch in ports.items()
        if zone not in view.hostile
        for coast in view.geography.coasts[zone]
        if coast in coasts
    ]
    for _, coast, fetch in sorted(pickups)[:breadth]:
        seen = []
        for load in _loads(ship, coasts[coast]):
            if (key := dict(load)) not in seen:
                seen.append(key)
                voyages(fetch, coast, load, [s.profile for s, n in load for _ in range(n)])
