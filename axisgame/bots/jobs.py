"""What each of our units could do in a phase."""

from collections import Counter
from collections.abc import Container

from axisgame.bots.assessment import Assessment
from axisgame.bots.ferries import Ferries
from axisgame.bots.flights import Flights
from axisgame.bots.geography import Route
from axisgame.bots.plan import EFFORT, Job, Place, Plan, Squad
from axisgame.bots.profiles import UnitProfile
from axisgame.bots.routes import Routes
from axisgame.engine import placement, production
from axisgame.engine.movement import route_checks
from axisgame.engine.stats import stat_of
from axisgame.model.state import COMBAT_MOVE, NONCOMBAT_MOVE, PLACEMENT
from axisgame.model.units import Stat, Status, Trait, Unit

_DONE = frozenset({Status.STOPPED, Status.COMMITTED, Status.FOUGHT, Status.LANDED, Status.DROPPED})
_RETRACING = 0.4  # IPCs, for a unit that goes back the way that troops came in the last turn


def _can_still_move(unit: Unit, flies: bool) -> bool:
    if unit.shore or unit.taken_from or not unit.status.isdisjoint((Status.NEW, Status.PRESSING)):
        return False
    return flies or Status.FRESH in unit.status or unit.status.isdisjoint(_DONE)


def squads(view: Assessment) -> list[Squad]:
    """Our units that can still move, and the ships of others that have our troops aboard."""
    found: list[Squad] = []
    acting, combat = view.state.acting, view.state.phase == COMBAT_MOVE
    for region in sorted(view.friends):
        stack, counts = view.stacks[region], Counter[tuple[str, str, int, tuple[str, ...]]]()
        loads = view.state.loads(region) if stack.cargo else {}
        for unit in stack.units:
            cargo: tuple[str, ...] = ()
            if unit.id in loads:
                ours = (u for u in loads[unit.id] if u.owner in acting and not u.shore)
                cargo = tuple(sorted(u.kind for u in ours if view.profile(u.owner, u.kind).bulk))
            if unit.owner not in acting and not cargo:
                continue
            if unit.route or unit.status or unit.shore or unit.taken_from:
                if combat or not _can_still_move(unit, view.profile(unit.owner, unit.kind).air):
                    continue
            if unit.aboard is None or view.profile(unit.owner, unit.kind).air:
                counts[unit.owner, unit.kind, unit.spent, cargo] += 1
        for (owner, kind, spent, cargo), count in counts.items():
            profile = view.profile(owner, kind)
            moves = (profile.move - spent) * (owner in acting)
            if profile.air or cargo or ((profile.takes_land or profile.sea) and moves > 0):
                found.append(squad := Squad(region, profile, moves))
                squad.count = count
                squad.cargo = tuple(view.profile(view.power, kind) for kind in cargo)
    return found


def first_plan(view: Assessment, barred: Container[object] = (), second: bool = False) -> Plan:
    """Every unit does nothing, and has its other jobs to choose from. In a `second` attack only
    those with a second move take part.
    """
    plan, state = Plan(view), view.state
    routes = Routes(view, second or state.phase == COMBAT_MOVE, barred)
    if state.phase in (COMBAT_MOVE, NONCOMBAT_MOVE):
        plan.squads = squads(view)
    if second:
        fresh = {(r, unit.kind) for r, unit in state.acting_units() if Status.FRESH in unit.status}
        plan.squads = [s for s in plan.squads if (s.origin, s.profile.name) in fresh]
    for squad in plan.squads:
        aboard = sum([unit.as_cargo for unit in squad.cargo])
        plan.place(squad.origin).stay -= (squad.profile.one + aboard) * squad.count
        if squad.profile.land:
            _marches(plan, routes, squad)
    for squad in plan.squads:
        if squad.profile.hold:
            Ferries(plan, routes, squad).add()
        elif squad.profile.sea:
            _voyages(plan, routes, squad)
    if aircraft := [squad for squad in plan.squads if squad.profile.air]:
        flights = Flights(plan, routes)
        for squad in aircraft:
            flights.add(squad)
    _recruits(plan)
    plan.begin()
    return plan


def _marches(plan: Plan, routes: Routes, squad: Squad) -> None:
    view, unit, seen = plan.view, squad.profile, {squad.origin}
    came = view.memory.marches.get(view.power, ())
    riders = _riders(plan, squad)

    def add(route: Route, taken: Place | None = None) -> None:
        if not routes.allows(unit, route):
            return
        end = plan.place(route[-1])
        cost = EFFORT * bool(route[1:]) + _RETRACING * ((route[-1], route[0]) in came)
        for load in [[], *[[(rider, 1)] for rider in riders if route[2:]]]:
            one = unit.one + sum([rider.profile.one for rider, _ in load])
            weight = unit.weight + sum([rider.profile.weight for rider, _ in load])
            parts = [(taken, view.memory.profiles.blitz, 0)] if taken else []
            parts.append((end, one, 0) if end.target else (end, 0, one))
            bonus = view.influence.troops[end.index] * weight - cost
            Job(squad, route, parts, bonus, weight).load = load

    add((squad.origin,))
    for route in (ways := list[Route]([(squad.origin,)])):
        for near in view.geography.coasts[route[-1]] if len(route) <= squad.moves else ():
            if near in seen:
                continue
            seen.add(near)
            if near in view.held and near not in view.closed:
                add(longer := (*route, near))
                ways.append(longer)
            elif routes.is_target(near):
                add((*route, near))
                if len(route) < squad.moves and _can_blitz(view, unit, near):
                    for end in view.geography.coasts[near]:
                        if end in view.state.owners:
                            add((*route, near, end), plan.place(near))


def _riders(plan: Plan, squad: Squad) -> list[Squad]:
    """Those that each of a squad could take along overland."""
    state, unit = plan.view.state, squad.profile
    kinds = state.rules.with_trait[Trait.RIDES]
    if not (kinds and squad.moves > 1 and stat_of(state, unit.owner, unit.name, Stat.RIDERS)):
        return []
    return [s for s in plan.squads if s.origin == squad.origin and s.profile.name in kinds]


def _can_blitz(view: Assessment, unit: UnitProfile, name: str) -> bool:
    if Trait.BLITZES not in unit.kind.traits or name in view.foes or name not in view.state.owners:
        return False
    return not route_checks.obstacle_fault(view.state, view.power, name)


def _voyages(plan: Plan, routes: Routes, squad: Squad) -> None:
    view, ship = plan.view, squad.profile
    for zone, route in view.sailings(squad.origin, squad.moves).items():
        fights = routes.attacking and zone in view.foes
        if (fights or not route[1:] or zone not in view.hostile) and routes.allows(ship, route):
            end = plan.place(zone)
            bonus = view.influence.position(ship, end.index) - EFFORT * bool(route[1:])
            Job(squad, route, [(end, ship.one, 0) if fights else (end, 0, ship.one)], bonus)


def _recruits(plan: Plan) -> None:
    """Units that wait to be placed, at each complex or wherever else the rules allow."""
    view, state = plan.view, plan.view.state
    bought = Counter(each.kind for each in state.purchases if not each.region)
    limits = production.limits(state) if bought else {}
    rooms = {name: [sum(lines.values())] for name, lines in limits.items()}
    elsewhere = state.phase == PLACEMENT and (not rooms or state.rules.on(placement.DELIVERY))
    for kind, count in bought.items():
        profile = view.profile(view.power, kind)
        squad, sites = Squad("", profile, 0), dict[str, list[int]]()
        if not (profile.takes_land or profile.air or profile.sea):
            continue
        for plant in sorted(rooms, key=lambda name: -rooms[name][0]):
            for name in view.geography.zones[plant] if profile.sea else (plant,):
                sites.setdefault(name, rooms[plant])
        for name in placement.sites(state, kind) if elsewhere else ():
            sites.setdefault(name, [count])
        for name, room in sites.items():
            if name not in view.hostile:
                end = plan.place(name)
                bonus = view.influence.position(profile, end.index)
                Job(squad, (name,), [(end, 0, profile.one)], bonus, profile.weight).room = room
        if squad.jobs:
            squad.count = count
            plan.squads.append(squad)
