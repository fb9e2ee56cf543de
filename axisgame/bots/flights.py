"""What an aircraft could do in a turn: attack somewhere or nowhere, and then land."""

from axisgame.bots.geography import FAR
from axisgame.bots.plan import EFFORT, Job, Place, Plan, Squad
from axisgame.bots.routes import Routes
from axisgame.model.units import Trait


class Flights:
    """The ships and the troops have their jobs already, so targets and decks are known."""

    def __init__(self, plan: Plan, routes: Routes) -> None:
        self.plan, self.routes, self.view, view = plan, routes, plan.view, plan.view
        self._out = view.geography.flights(view.guarded)
        fired_on = view.state.rules.with_trait[Trait.FIRES_IN_NONCOMBAT]
        self._back = view.geography.flights(view.guarded if fired_on else view.closed)
        worth, index = view.influence.aircraft, view.geography.index
        self._fields = sorted(view.airfields, key=lambda name: (-worth[index[name]], name))
        self._manned = [n for n in self._fields if n in view.friends or n in plan.places]
        self._vital = sorted(view.airfields & {*view.state.board.capitals, *view.decisive})
        self._decks = self._zones_with_decks()
        self._targets = self._worth_attacking() if routes.attacking else []

    def _zones_with_decks(self) -> list[str]:
        """Where a carrier that takes our aircraft could be when they land."""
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

    def _worth_attacking(self) -> list[str]:
        found = [name for name, place in self.plan.places.items() if place.defenders and place.jobs]
        for name, force in self.view.foes.items():
            # Submarines would be gone before aircraft alone could fire.
            if name in self.view.geography.sea:
                if not all([Trait.SUBMERGES_EARLY in ship.kind.traits for ship in force]):
                    found.append(name)
        return list(dict.fromkeys(found))

    def add(self, squad: Squad) -> None:
        origin, breadth = squad.origin, self.view.level.breadth
        for field in self._landings(squad, origin, squad.moves, 3 * breadth):
            if self._may_fly(squad, field):
                self._job(squad, None, field)
        if not squad.jobs:
            self._job(squad, None, origin)
        near = self._out(origin, squad.moves)
        for name in self._targets:
            if (left := squad.moves - near.get(name, FAR)) >= 0 and self._may_fly(squad, name):
                for field in self._landings(squad, name, left, 1 + breadth // 2):
                    self._job(squad, self.plan.place(name), field)

    def _landings(self, squad: Squad, start: str, moves: int, most: int) -> list[str]:
        """Where it began, the best airfields, any vital place in danger, and the decks."""
        view, near = self.view, self._back(start, moves)
        home = squad.origin in view.airfields or squad.origin in view.geography.sea
        found = [squad.origin] * (home and squad.origin in near)
        found += (manned := [name for name in self._manned if name in near][:most])
        found += [name for name in self._fields if name in near][: 1 if manned else 2]
        found += [name for name in self._vital if name in near and view.threat(name).force]
        if Trait.LANDS_ON_CARRIERS in squad.profile.kind.traits:
            found += [zone for zone in self._decks if zone in near]
        return list(dict.fromkeys(found))

    def _may_fly(self, squad: Squad, end: str) -> bool:
        ends = squad.origin, end
        route = self.view.flight(*ends, squad.moves) if self.routes.vetoes else ends
        return end == squad.origin or self.routes.allows(squad.profile, route)

    def _job(self, squad: Squad, target: Place | None, field: str) -> None:
        plane, end = squad.profile, self.plan.place(field)
        bonus = self.view.influence.position(plane, end.index) - EFFORT * (field != squad.origin)
        if plane.kind.holds:
            # One that has its load already takes it along.
            bonus += self._payload(squad, field) or self._payload(squad, squad.origin)
        parts = [(target, plane.one, 0)] if target else []
        Job(squad, (squad.origin, field), [*parts, (end, 0, plane.one)], bonus)

    def _payload(self, squad: Squad, field: str) -> float:
        """What it is worth to land where something waits for such an aircraft to carry it."""
        works = self.view.stacks[field].works if field in self.view.stacks else ()
        return max([w.cost for w in works if squad.profile.name in w.kind.carried_by], default=0)
