"""What each of our units could do in a phase."""

from collections import Counter
from collections.abc import Container

from axisgame.bots import ferries
from axisgame.bots.assessment import Assessment
from axisgame.bots.geography import FAR, Route
from axisgame.bots.plan import Job, Place, Plan, Squad
from axisgame.bots.profiles import UnitProfile
from axisgame.engine import placement, production
from axisgame.engine.movement import route_checks
from axisgame.engine.terms import Forbid
from axisgame.model.state import COMBAT_MOVE, NONCOMBAT_MOVE, PLACEMENT
from axisgame.model.units import Status, Trait, Unit

_DONE = frozenset({Status.STOPPED, Status.COMMITTED, Status.FOUGHT, Status.LANDED, Status.DROPPED})
_EFFORT = 0.01  # IPCs for any move, so that a unit with no reason to go stays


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


class Jobs:
    """It offers no route in `barred`, by its ends and the kind that takes it."""

    def __init__(
        self, view: Assessment, barred: Container[object] = (), second: bool = False
    ) -> None:
        self.view, self.barred, self.plan, rules = view, barred, Plan(view), view.state.rules
        self.attacking = second or view.state.phase == COMBAT_MOVE
        self._vetoes = bool(rules.on(Forbid.MOVE) or rules.on(Forbid.ENTER))
        self._neutrals = bool(rules.on(Forbid.ANNEX))
        plan, influence = self.plan, view.influence
        if view.state.phase in (COMBAT_MOVE, NONCOMBAT_MOVE):
            plan.squads = squads(view)
        if second:
            fresh = {(r, u.kind) for r, u in view.state.acting_units() if Status.FRESH in u.status}
            plan.squads = [s for s in plan.squads if (s.origin, s.profile.name) in fresh]
        for squad in plan.squads:
            aboard = sum([unit.as_cargo for unit in squad.cargo])
            plan.place(squad.origin).stay -= (squad.profile.one + aboard) * squad.count
            if squad.profile.land:
                self._marches(squad, influence.troops)
        for squad in plan.squads:
            if squad.profile.sea and squad.profile.hold:
                ferries.add(self.plan, squad, self.attacking, self.is_target, self.allows)
            elif squad.profile.sea:
                self._voyages(squad, influence.escorts)
        self._flights([squad for squad in plan.squads if squad.profile.air])
        self._recruits()
        plan.begin()

    def is_target(self, name: str) -> bool:
        view = self.view
        known = name in view.state.owners or self._neutrals
        return self.attacking and known and name not in view.held

    def allows(self, profile: UnitProfile, route: Route) -> bool:
        if (route[0], route[-1], profile.name) in self.barred:
            return False
        scout = self._vetoes and route[1:] and Unit(0, profile.name, profile.owner)
        return not (scout and route_checks.rule_fault(self.view.state, scout, route))

    def _marches(self, squad: Squad, worth: list[float]) -> None:
        view, plan, profile = self.view, self.plan, squad.profile
        one, weight, seen = profile.one, profile.weight, {squad.origin}

        def add(route: Route, taken: Place | None = None) -> None:
            if self.allows(profile, route):
                end = plan.place(route[-1])
                parts = [(taken, view.memory.profiles.blitz, 0)] if taken else []
                parts.append((end, one, 0) if end.target else (end, 0, one))
                bonus = worth[end.index] * weight - _EFFORT * bool(route[1:])
                Job(squad, route, parts, bonus, weight)

        add((squad.origin,))
        for route in (routes := list[Route]([(squad.origin,)])):
            for near in view.geography.coasts[route[-1]] if len(route) <= squad.moves else ():
                if near in seen:
                    continue
                seen.add(near)
                if near in view.held and near not in view.closed:
                    add(longer := (*route, near))
                    routes.append(longer)
                elif self.is_target(near):
                    add((*route, near))
                    if len(route) < squad.moves and self._can_blitz(profile, near):
                        for end in view.geography.coasts[near]:
                            if end in view.held or (
                                end in view.state.owners and self.is_target(end)
                            ):
                                add((*route, near, end), plan.place(near))

    def _can_blitz(self, profile: UnitProfile, name: str) -> bool:
        view = self.view
        if Trait.BLITZES not in profile.kind.traits or name in view.foes:
            return False
        return name in view.state.owners and not route_checks.obstacle_fault(
            view.state, view.power, name
        )

    def _voyages(self, squad: Squad, worth: list[float]) -> None:
        view, profile = self.view, squad.profile
        for zone, route in view.sailings(squad.origin, squad.moves).items():
            fights = self.attacking and zone in view.foes
            if (fights or not route[1:] or zone not in view.hostile) and self.allows(
                profile, route
            ):
                end = self.plan.place(zone)
                part = (end, profile.one, 0) if fights else (end, 0, profile.one)
                Job(
                    squad,
                    route,
                    [part],
                    worth[end.index] * profile.cost - _EFFORT * bool(route[1:]),
                )

    def _flights(self, squads: list[Squad]) -> None:
        if not squads:
            return
        view, plan, geography = self.view, self.plan, self.view.geography
        worth, index = view.influence.aircraft, geography.index
        guns = self._guns_fire_in_noncombat()
        out, back = (
            geography.flights(view.guarded),
            geography.flights(view.guarded if guns else view.closed),
        )
        decks = self._decks()
        targets = [p for p in plan.places.values() if p.defenders and p.jobs] * self.attacking
        for name, force in view.foes.items() if self.attacking else ():
            # Submarines would be gone before aircraft alone could fire.
            if name in geography.sea and not all(
                Trait.SUBMERGES_EARLY in s.kind.traits for s in force
            ):
                if any(name in out(s.origin, s.moves) for s in squads):
                    targets.append(plan.place(name))
        fields = sorted(view.airfields, key=lambda name: (-worth[index[name]], name))
        manned = [name for name in fields if name in view.friends or name in plan.places]
        for squad in squads:
            profile, origin, moves = squad.profile, squad.origin, squad.moves
            afloat = decks if Trait.LANDS_ON_CARRIERS in profile.kind.traits else []

            def landings(start: str, left: int, most: int, afloat: list[str] = afloat) -> list[str]:
                near = back(start, left)
                found = [name for name in manned if name in near][:most]
                found += [name for name in fields if name in near][: 1 + (not found)]
                return [*found, *[zone for zone in afloat if zone in near]]

            def add(target: Place | None, field: str, squad: Squad = squad) -> None:
                profile, end = squad.profile, plan.place(field)
                parts = [(target, profile.one, 0)] if target else []
                bonus = worth[end.index] * profile.cost - _EFFORT * (field != squad.origin)
                # One that has its load already takes it along.
                bonus += self._payload(squad, field) or self._payload(squad, squad.origin)
                Job(squad, (squad.origin, field), [*parts, (end, 0, profile.one)], bonus)

            home = [origin] * (origin in view.airfields or origin in geography.sea)
            for field in dict.fromkeys(home + landings(origin, moves, 3 * view.level.breadth)):
                if field == origin or not self._vetoes or self._may_fly(squad, field):
                    add(None, field)
            if not squad.jobs:
                add(None, origin)
            for target in dict.fromkeys(targets):
                if (steps := out(origin, moves).get(target.name, FAR)) <= moves:
                    if not steps or self._may_fly(squad, target.name):
                        found = landings(target.name, moves - steps, 1 + view.level.breadth // 2)
                        returns = home * (origin in back(target.name, moves - steps))
                        for field in dict.fromkeys(returns + found):
                            add(target, field)

    def _may_fly(self, squad: Squad, end: str) -> bool:
        ends = squad.origin, end
        return self.allows(
            squad.profile, self.view.flight(*ends, squad.moves) if self._vetoes else ends
        )

    def _guns_fire_in_noncombat(self) -> bool:
        return bool(self.view.state.rules.with_trait[Trait.FIRES_IN_NONCOMBAT])

    def _decks(self) -> list[str]:
        """The zones where a carrier that takes our aircraft could be when they land."""
        view = self.view
        guests = not view.state.rules.with_trait[Trait.OWN_AIRCRAFT_ONLY]
        found = [
            zone
            for zone, force in view.friends.items()
            if zone in view.geography.sea
            and any([s.deck and (guests or s.owner == view.power) for s in force])
        ]
        found += [job.end.name for s in self.plan.squads if s.profile.deck for job in s.jobs]
        return list(dict.fromkeys(found))

    def _payload(self, squad: Squad, field: str) -> float:
        """What it is worth to land where something waits for such an aircraft to carry it."""
        if not squad.profile.kind.holds or field not in self.view.stacks:
            return 0
        works = self.view.stacks[field].works
        return max([w.cost for w in works if squad.profile.name in w.kind.carried_by], default=0)

    def _recruits(self) -> None:
        """Units that wait to be placed, at each complex or wherever else the rules allow."""
        view, plan, state = self.view, self.plan, self.view.state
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
