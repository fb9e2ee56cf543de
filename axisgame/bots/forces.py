"""What stands where, what it is worth, and where it can go."""

from collections.abc import Container
from functools import cached_property
from typing import NamedTuple

from axisgame.bots import cities
from axisgame.bots.estimate import Force, UnitProfile
from axisgame.bots.geography import FAR, Geography, Route
from axisgame.bots.levels import Style
from axisgame.engine import control
from axisgame.engine.terms import Forbid
from axisgame.model.actions import Pick
from axisgame.model.state import State
from axisgame.model.units import Status, Trait, Unit

_DONE = frozenset({Status.STOPPED, Status.COMMITTED, Status.FOUGHT, Status.LANDED, Status.DROPPED})
_CAPITAL = 60
_PASSING = Trait.IGNORES_OVERFLIGHTS


class Stack(NamedTuple):
    """What stands in a region. Cargo is apart, since it does not fight."""

    units: tuple[Unit, ...]
    sides: dict[str, Force]
    cargo: Force
    works: Force  # installations


class Squad:
    """Like units of ours that can still move."""

    __slots__ = ("aboard", "count", "moves", "origin", "profile")

    def __init__(self, origin: str, profile: UnitProfile, moves: int, aboard: bool) -> None:
        self.origin, self.profile, self.moves, self.aboard, self.count = (
            origin,
            profile,
            moves,
            aboard,
            0,
        )

    def pick(self, count: int, *tags: str) -> Pick:
        return Pick(count, self.profile.name, self.profile.owner, tags)


class Memory:
    """What one assessment hands on to the next, since most of the board does not change."""

    def __init__(self) -> None:
        self.facts: object = None
        self.board: object = None
        self.profiles: dict[tuple[str, str], UnitProfile] = {}
        self.stacks: dict[str, Stack] = {}
        self.fronts: dict[object, dict[str, float]] = {}
        self.cities_needed: dict[str, int] | None = None


class Forces:
    def __init__(self, state: State, style: Style, memory: Memory) -> None:
        self.state, self.style, self.power = state, style, state.power
        self.geography, self.side = state.board.derived(Geography), state.side(state.power)
        self.allies = state.board.allies[state.power]
        passing = (
            state.rules.changes_by_phase and state.phase,
            state.rules.changes_by_round and state.round,
            any(change.judged for change in state.rules.changes) and state,
        )
        if memory.facts != (facts := (state.rules, state.tech, state.effects, passing)):
            memory.facts, memory.profiles, memory.stacks = facts, {}, {}
            memory.cities_needed = None
        if memory.board is not state.board:
            memory.board, memory.fronts = state.board, {}
        self._memory = memory
        self._profiles, known = memory.profiles, memory.stacks
        self.stacks: dict[str, Stack] = {}
        self.friends: dict[str, Force] = {}
        self.foes: dict[str, Force] = {}
        for region, units in state.units.items():
            if (stack := known.get(region)) is None or stack.units is not units:
                stack = known[region] = self._stack(region, units)
            self.stacks[region] = stack
            for side, force in stack.sides.items():
                (self.friends if side == self.side else self.foes)[region] = force
        self.held = {name for name, owner in state.owners.items() if owner in self.allies}
        self.recruits: dict[str, Force] | None = None  # by complex, once worked out
        self._sailings: dict[tuple[str, int], dict[str, Route]] = {}

    def profile(self, owner: str, kind: str) -> UnitProfile:
        if (found := self._profiles.get((owner, kind))) is None:
            found = self._profiles[owner, kind] = UnitProfile.of(self.state, owner, kind)
        return found

    def _stack(self, region: str, units: tuple[Unit, ...]) -> Stack:
        counts: dict[tuple[str, str, bool], int] = {}
        for unit in units:
            key = unit.owner, unit.kind, unit.aboard is not None
            counts[key] = counts.get(key, 0) + 1
        stack, state = Stack(units, {}, {}, {}), self.state
        for (owner, kind, aboard), count in counts.items():
            profile = self.profile(owner, kind)
            if profile.land and aboard:
                force = stack.cargo
            elif not profile.fights:
                force = stack.works
            elif (
                profile.land
                and not profile.takes_land
                and not control.is_friendly(state, owner, region)
            ):
                continue
            else:
                force = stack.sides.setdefault(state.side(owner), {})
            force[profile] = force.get(profile, 0) + count
        return stack

    @cached_property
    def squads(self) -> list[Squad]:
        found: dict[tuple[str, str, str, int, bool], Squad] = {}
        acting = self.state.acting
        for region in sorted(self.stacks):
            if region not in self.friends and region not in self.held:
                continue
            for unit in self.stacks[region].units:
                if unit.owner not in acting:
                    continue
                if unit.status or unit.shore or unit.taken_from:
                    if not self._can_still_move(unit):
                        continue
                key = region, unit.owner, unit.kind, unit.spent, unit.aboard is not None
                if (squad := found.get(key)) is None:
                    profile = self.profile(unit.owner, unit.kind)
                    squad = found[key] = Squad(region, profile, profile.move - unit.spent, key[4])
                squad.count += 1
        return [squad for squad in found.values() if squad.moves > 0 or squad.profile.air]

    def _can_still_move(self, unit: Unit) -> bool:
        if (
            unit.shore
            or unit.taken_from
            or not unit.status.isdisjoint((Status.NEW, Status.PRESSING))
        ):
            return False
        flies = self.profile(unit.owner, unit.kind).air
        return flies or Status.FRESH in unit.status or unit.status.isdisjoint(_DONE)

    @cached_property
    def capital(self) -> str:
        """Ours, if we hold it."""
        name = self.state.board.powers[self.power].capital
        return name if name in self.held else ""

    @cached_property
    def plants(self) -> dict[str, str]:
        """Each complex's owner."""
        producing = self.state.rules.with_trait[Trait.PRODUCES]
        return {
            name: profile.owner
            for name, stack in self.stacks.items()
            for profile in stack.works
            if profile.name in producing
        }

    @cached_property
    def values(self) -> dict[str, int]:
        regions, changed = self.state.board.regions, control.revalued(self.state)
        return {name: regions[name].value for name in self.state.owners} | changed

    @cached_property
    def thrift(self) -> float:
        """An IPC of ours against one of theirs: the richer side can afford to trade."""
        ours = sum([self.values[name] for name in self.held])
        theirs = sum([self.values[name] for name in self.state.owners]) - ours
        return max(0.25, min(1.0, 1.7 * theirs / max(1, ours)))

    @cached_property
    def shortfalls(self) -> dict[str, int]:
        """How many more cities each side needs."""
        if self._memory.cities_needed is None:
            self._memory.cities_needed = cities.needed(self.state)
        return cities.shortfalls(self.state, self._memory.cities_needed)

    @cached_property
    def cities(self) -> dict[str, float]:
        """What each victory city is worth, if cities can win the game."""
        if not self.shortfalls:
            return {}
        worth = cities.worth(min(self.shortfalls.values()))
        return dict.fromkeys(sorted(self.state.board.derived(cities.on)), worth)

    def worth(self, territory: str) -> float:
        """What taking it, or keeping it, is worth in IPCs."""
        value = self.values.get(territory, 0)
        worth = 0.5 + self.style.land_worth * value + (3 + value) * (territory in self.plants)
        if power := self.state.board.capitals.get(territory):
            worth += _CAPITAL + self.state.cash[power]
        return worth + self.cities.get(territory, 0)

    def flak(self, region: str, ignoring: Trait = Trait.IGNORES_ATTACKS) -> int:
        """What AA fire there hits on, leaving out the kinds with this trait."""
        works = self.stacks[region].works if region in self.stacks else ()
        return max([s.flak for s in works if ignoring not in s.kind.traits], default=0)

    @cached_property
    def closed(self) -> frozenset[str]:
        """The land that our units can neither cross nor stay in."""
        state = self.state
        shut = {name for name in state.board.neutrals if name not in state.owners}
        if state.rules.on(Forbid.ENTER):
            scout = Unit(0, next(iter(state.rules.kinds)), self.power)
            places = state.board.regions if self.power in state.board.minors else state.owners
            shut.update(name for name in places if control.entry_fault(state, scout, name))
        return frozenset(shut)

    @cached_property
    def assets(self) -> Force:
        """All that the power owns."""
        found: Force = {}
        for stack in self.stacks.values():
            for force in (stack.sides.get(self.side, {}), stack.cargo, stack.works):
                for profile, count in force.items():
                    if profile.owner == self.power:
                        found[profile] = found.get(profile, 0) + count
        return found

    @cached_property
    def deck_aircraft(self) -> Force:
        return {s: n for s, n in self.assets.items() if Trait.LANDS_ON_CARRIERS in s.kind.traits}

    @cached_property
    def airfields(self) -> set[str]:
        taken = self.state.taken
        return {n for n in self.held if taken.get(n, self.power) in self.allies} - self.closed

    def way_home(self, region: str) -> float:
        """How far an aircraft there is from an airfield."""
        fields, near = self.airfields, self.geography.flights(region, self.closed)
        return next((steps for name, steps in near.items() if name in fields), FAR)

    def flight(self, origin: str, end: str, wary: bool = False) -> Route:
        """A shortest flight; if `wary`, past as few guns as can be seen a step ahead."""
        left, route = self.geography.flights(end, self.closed), [origin]
        while (here := route[-1]) != end:
            steps = [
                near
                for near in self.state.board.regions[here].adjacent
                if left.get(near, FAR) < left[here] and (near == end or near not in self.closed)
            ]
            if wary and len(steps) > 1:
                steps.sort(key=lambda near: near not in self.held and self.flak(near, _PASSING) > 0)
            route.append(steps[0])
        return tuple(route)

    @cached_property
    def hostile(self) -> Container[str]:
        """Where the enemy has more than ships that block nothing."""
        if not (idle := self.state.rules.with_trait[Trait.BLOCKS_NOTHING]):
            return self.foes
        return {n for n, force in self.foes.items() if any([s.name not in idle for s in force])}

    def _can_sail(self, start: str, end: str) -> bool:
        """Rules are asked about our ship with most room for troops."""
        state = self.state
        if control.canal_fault(state, self.power, start, end):
            return False
        if not (state.rules.on(Forbid.MOVE) and (ships := [s for s in self.assets if s.sea])):
            return True
        scout = Unit(0, max(ships, key=lambda ship: ship.hold).name, self.power)
        return not Forbid.MOVE.reason(state, self.power, (scout,), (start, end))

    def sailings(self, zone: str, moves: int) -> dict[str, Route]:
        """The zones that ships can reach, each by a route. Enemy ships end a route."""
        if (found := self._sailings.get((zone, moves))) is None:
            found = {zone: (zone,)}
            for here in (queue := [zone]):
                if len(route := found[here]) > moves or (here != zone and here in self.hostile):
                    continue
                for ahead in self.geography.zones[here]:
                    if ahead not in found and self._can_sail(here, ahead):
                        found[ahead] = (*route, ahead)
                        queue.append(ahead)
            self._sailings[zone, moves] = found
        return found
