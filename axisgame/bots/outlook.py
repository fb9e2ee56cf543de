"""A position as the computer sees it: the forces, the fronts and the threats."""

from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple

from axisgame.bots import reckoning
from axisgame.bots.atlas import FAR, Route, atlas_of, slope
from axisgame.bots.levels import Style
from axisgame.bots.reckoning import Force, Line, Sort
from axisgame.engine import control, hooks
from axisgame.model.actions import Pick
from axisgame.model.state import State
from axisgame.model.units import Status, Trait, Unit

_DONE = frozenset({Status.STOPPED, Status.COMMITTED, Status.FOUGHT, Status.LANDED, Status.DROPPED})
CAPITAL_WORTH = 60
_FOCUS = 0.4  # steps that count against a goal, for each that it lies from a capital
_FOOTHOLD = 6  # in value
_FRONTS_KEPT = 50


class Stack(NamedTuple):
    """What stands in a region. Cargo is apart, since it does not fight."""

    units: tuple[Unit, ...]
    sides: dict[str, Force]
    cargo: Force
    works: Force  # installations


class Squad:
    """Like units of ours that can still move."""

    __slots__ = ("aboard", "count", "moves", "origin", "sort")

    def __init__(self, origin: str, sort: Sort, moves: int, aboard: bool) -> None:
        self.origin, self.sort, self.moves, self.aboard, self.count = origin, sort, moves, aboard, 0

    def pick(self, count: int, *tags: str) -> Pick:
        return Pick(count, self.sort.name, self.sort.owner, tags)


def _takes_land(force: Force) -> bool:
    return any(sort.takes_land for sort in force)


def _menace(force: Force) -> tuple[bool, float]:
    return _takes_land(force), reckoning.price(force)


class Memory:
    """What one outlook hands on to the next, since most of the board does not change."""

    def __init__(self) -> None:
        self.facts: object = None
        self.sorts: dict[tuple[str, str], Sort] = {}
        self.stacks: dict[str, Stack] = {}
        self.fronts: dict[object, dict[str, float]] = {}


class Outlook:
    def __init__(self, state: State, style: Style, memory: Memory) -> None:
        self.state, self.style, self.power = state, style, state.power
        self.atlas, self.side = atlas_of(state.board), state.side(state.power)
        self.allies = state.board.allies[state.power]
        passing = (
            state.rules.changes_by_phase and state.phase,
            state.rules.changes_by_round and state.round,
        )
        if memory.facts != (facts := (id(state.rules), state.tech, state.effects, passing)):
            memory.facts, memory.sorts, memory.stacks = facts, {}, {}
        self._memory = memory
        self._sorts, known = memory.sorts, memory.stacks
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
        self._threats: dict[str, list[Force]] = {}
        self._sailings: dict[tuple[str, int], dict[str, Route]] = {}

    def sort(self, owner: str, kind: str) -> Sort:
        if (found := self._sorts.get((owner, kind))) is None:
            found = self._sorts[owner, kind] = Sort.of(self.state, owner, kind)
        return found

    def _stack(self, region: str, units: tuple[Unit, ...]) -> Stack:
        counts: dict[tuple[str, str, bool], int] = {}
        for unit in units:
            key = unit.owner, unit.kind, unit.aboard is not None
            counts[key] = counts.get(key, 0) + 1
        stack, state = Stack(units, {}, {}, {}), self.state
        for (owner, kind, aboard), count in counts.items():
            sort = self.sort(owner, kind)
            if sort.land and aboard:
                force = stack.cargo
            elif not sort.fights:
                force = stack.works
            elif (
                sort.land and not sort.takes_land and not control.is_friendly(state, owner, region)
            ):
                continue
            else:
                force = stack.sides.setdefault(state.side(owner), {})
            force[sort] = force.get(sort, 0) + count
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
                    sort = self.sort(unit.owner, unit.kind)
                    squad = found[key] = Squad(region, sort, sort.move - unit.spent, key[4])
                squad.count += 1
        return [squad for squad in found.values() if squad.moves > 0 or squad.sort.air]

    def _can_still_move(self, unit: Unit) -> bool:
        if (
            unit.shore
            or unit.taken_from
            or not unit.status.isdisjoint((Status.NEW, Status.PRESSING))
        ):
            return False
        flies = self.sort(unit.owner, unit.kind).air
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
            name: sort.owner
            for name, stack in self.stacks.items()
            for sort in stack.works
            if sort.name in producing
        }

    @cached_property
    def values(self) -> dict[str, int]:
        regions = self.state.board.regions
        return {name: regions[name].value for name in self.state.owners} | control.revalued(
            self.state
        )

    @cached_property
    def thrift(self) -> float:
        """What an IPC of ours is worth against one of theirs: the richer side can afford to trade."""
        ours = sum([self.values[name] for name in self.held])
        theirs = sum([self.values[name] for name in self.state.owners]) - ours
        return max(0.25, min(1.0, 1.7 * theirs / max(1, ours)))

    def worth(self, territory: str) -> float:
        """What taking it, or keeping it, is worth in IPCs."""
        value = self.values.get(territory, 0)
        worth = 0.5 + self.style.land_worth * value + (3 + value) * (territory in self.plants)
        if power := self.state.board.capitals.get(territory):
            worth += CAPITAL_WORTH + self.state.cash[power]
        return worth

    def flak(self, region: str) -> int:
        works = self.stacks[region].works if region in self.stacks else ()
        return max([sort.flak for sort in works], default=0)

    @cached_property
    def closed(self) -> frozenset[str]:
        """The land that our units can neither cross nor stay in."""
        state = self.state
        shut = {name for name in state.board.neutrals if name not in state.owners}
        if state.rules.on(hooks.VETO_ENTRY):
            scout = Unit(0, next(iter(state.rules.kinds)), self.power)
            shut.update(name for name in state.owners if control.entry_fault(state, scout, name))
        return frozenset(shut)

    @cached_property
    def front(self) -> dict[str, float]:
        """For all land that is joined to the enemy's, roughly the steps to what is worth taking."""
        if not self.footholds:
            return self.slopes
        return {name: height for name, height in self.slopes.items() if name not in self.footholds}

    @cached_property
    def footholds(self) -> dict[str, int]:
        """Our home land, if the enemy has too little of it to make it a front."""
        home = self.atlas.marches(self.state.board.powers[self.power].capital, self.closed)
        lost = [name for name in home if name not in self.held and name in self.values]
        if not lost or any(name in self.state.board.capitals for name in lost):
            return {}
        return home if sum([self.values[name] for name in lost]) <= _FOOTHOLD else {}

    @cached_property
    def slopes(self) -> dict[str, float]:
        key = (self.power, frozenset(self.held), self.closed)
        if (found := self._memory.fronts.get(key)) is None:
            if len(self._memory.fronts) > _FRONTS_KEPT:
                self._memory.fronts.clear()
            found = self._memory.fronts[key] = self._front()
        return found

    def _front(self) -> dict[str, float]:
        """Enemy land draws more the nearer it is to a capital that is fought over."""
        board, closed = self.state.board, self.closed
        marches = {name: self.atlas.marches(name, closed) for name in board.capitals}
        wanted = [name for name in board.capitals if name not in self.held]
        joined = [name for name in wanted if not self.held.isdisjoint(marches[name])]
        focus = [marches[name] for name in joined or wanted]
        home = marches[board.powers[self.power].capital]
        goals = {
            name: _FOCUS * min([home.get(name, 9) + 1, *(near.get(name, 9) for near in focus)])
            - min(board.regions[name].value, 6) / 5
            - 1.0 * (name in board.capitals)
            for name in self.state.owners
            if name not in self.held and name not in closed
        }
        return slope(goals, self.atlas.roads(closed))

    @cached_property
    def _roads_to_capitals(self) -> list[dict[str, int]]:
        wanted = (name for name in self.state.board.capitals if name not in self.held)
        return [self.atlas.marches(name, self.closed) for name in wanted]

    def depth(self, territory: str) -> float:
        """Steps by land to an enemy capital."""
        return min([near.get(territory, FAR) for near in self._roads_to_capitals], default=FAR)

    def height(self, territory: str) -> float:
        return self.front.get(territory, FAR)

    def sailings(self, zone: str, moves: int) -> dict[str, Route]:
        """The zones that ships can reach, each by a route. Enemy ships end a route."""
        if (found := self._sailings.get((zone, moves))) is None:
            state, found = self.state, {zone: (zone,)}
            for here in (queue := [zone]):
                if len(route := found[here]) > moves or (here != zone and here in self.foes):
                    continue
                for ahead in self.atlas.zones[here]:
                    if ahead not in found and not control.canal_fault(
                        state, self.power, here, ahead
                    ):
                        found[ahead] = (*route, ahead)
                        queue.append(ahead)
            self._sailings[zone, moves] = found
        return found

    @cached_property
    def _raiders(self) -> list[tuple[str, Sort, float]]:
        """The enemy's ships and aircraft."""
        return [(r, s, n) for r, force in self.foes.items() for s, n in force.items() if not s.land]

    @cached_property
    def _aircraft(self) -> list[tuple[str, Sort, float]]:
        return [raider for raider in self._raiders if raider[1].air]

    @cached_property
    def _transports(self) -> list[tuple[str, Sort, float]]:
        return [raider for raider in self._raiders if raider[1].hold]

    def _can_land(self, zone: str, ship: Sort, shores: list[str]) -> bool:
        """Not where it would first have to beat a fleet of any size."""
        near = self.atlas.voyages(zone)
        mass = reckoning.price(self.foes[zone])
        return any(
            near.get(shore, FAR) <= ship.move
            and reckoning.price(self.friends.get(shore, {})) < mass + 24
            for shore in shores
        )

    def threats(self, region: str) -> list[Force]:
        """What each enemy could bring against a region on its turn, the strongest first."""
        if (found := self._threats.get(region)) is None:
            forces = self._at_sea(region) if region in self.atlas.sea else self._on_land(region)
            found = self._threats[region] = sorted(
                forces.values(), key=reckoning.price, reverse=True
            )
        return found

    def _at_sea(self, zone: str) -> dict[str, Force]:
        found: dict[str, Force] = {}
        by_sea, by_air = self.atlas.voyages(zone), self.state.board.distances(zone)
        for place, sort, count in self._raiders:
            steps = by_sea.get(place, FAR) if sort.sea else by_air.get(place, FAR) + 1
            if steps <= sort.move and place != zone and (sort.attack or sort.sea):
                force = found.setdefault(sort.owner, {})
                force[sort] = force.get(sort, 0) + count
        return {owner: force for owner, force in found.items() if any([s.attack for s in force])}

    def _on_land(self, territory: str) -> dict[str, Force]:
        found: dict[str, Force] = {}
        coasts, foes, seen = self.atlas.coasts, self.foes, {territory}
        places = [(near, 1) for near in coasts[territory]]
        for place, steps in places:
            if place in seen:
                continue
            seen.add(place)
            for sort, count in foes[place].items() if place in foes else ():
                if sort.land and sort.move >= steps and sort.owner in self.state.cash:
                    force = found.setdefault(sort.owner, {})
                    force[sort] = force.get(sort, 0) + count
            if steps == 1 and place not in self.friends and place in self.state.owners:
                places += [(beyond, 2) for beyond in coasts[place] if beyond in foes]
        shores, by_air = self.atlas.zones[territory], self.state.board.distances(territory)
        for place, sort, count in self._raiders if shores else ():
            if (
                sort.hold
                and min([self.atlas.voyages(z).get(place, FAR) for z in shores]) <= sort.move
            ):
                if troops := self._passengers(place, sort, count):
                    found[sort.owner] = reckoning.joined(found.get(sort.owner, {}), troops)
        for place, sort, count in self._aircraft:
            if 0 < by_air.get(place, FAR) < sort.move:
                force = found.setdefault(sort.owner, {})
                force[sort] = force.get(sort, 0) + count
        return found

    def _passengers(self, zone: str, ship: Sort, ships: float) -> Force:
        """What an enemy's transports have aboard, or could pick up beside them."""
        found = {s: n for s, n in self.stacks[zone].cargo.items() if s.owner == ship.owner}
        room = ships * ship.hold - sum([sort.bulk * count for sort, count in found.items()])
        for coast in self.atlas.coasts[zone]:
            for sort, count in self.foes[coast].items() if coast in self.foes else ():
                if (
                    sort.bulk
                    and sort.owner == ship.owner
                    and (taken := min(count, room // sort.bulk)) > 0
                ):
                    found[sort] = found.get(sort, 0) + taken
                    room -= taken * sort.bulk
        return {sort: count for sort, count in found.items() if sort.fights}

    def assault_on(self, region: str) -> Force:
        """The strongest enemy, with a share of the others, who attack before or after it."""
        if not (threats := self.threats(region)):
            return {}
        force = threats[0]
        for other in threats[1:]:
            force = reckoning.joined(
                force, other, self.style.second_enemy * (1 if _takes_land(other) else 0.4)
            )
        return force

    def peril(self, region: str, garrison: Force) -> float:
        """The chance that the enemy could beat this garrison."""
        if not _takes_land(force := self.assault_on(region)):
            return 0.0
        return reckoning.chance(Line(force, True, flak=self.flak(region)), Line(garrison, False))

    def exposure(self, region: str, garrison: Force, prize: float = 0.0) -> float:
        """What the enemy would gain in IPCs by attacking this garrison; 0 if it would not."""
        if not (force := self.assault_on(region)):
            return 0.0
        if not (region in self.atlas.sea or _takes_land(force)):
            if not any(count and sort.air for sort, count in garrison.items()):
                return 0.0
            prize = 0
        outcome = reckoning.battle(force, garrison, self.flak(region))
        if outcome.wins < 0.35:
            return 0.0
        return max(
            0,
            outcome.defender_loss + outcome.wins * prize - outcome.attacker_loss / self.thrift**0.5,
        )

    def flight(self, origin: str, end: str, wary: bool = False) -> Route:
        """A shortest flight; if `wary`, past as few guns as can be seen a step ahead."""
        left, route = self.atlas.flights(end, self.closed), [origin]
        while (here := route[-1]) != end:
            steps = [
                near
                for near in self.state.board.regions[here].adjacent
                if left.get(near, FAR) < left[here] and (near == end or near not in self.closed)
            ]
            if wary and len(steps) > 1:
                steps.sort(key=lambda near: near not in self.held and self.flak(near) > 0)
            route.append(steps[0])
        return tuple(route)

    @cached_property
    def airfields(self) -> set[str]:
        taken = self.state.taken
        return {n for n in self.held if taken.get(n, self.power) in self.allies} - self.closed

    def way_home(self, region: str) -> float:
        """How far an aircraft there is from an airfield."""
        fields, near = self.airfields, self.atlas.flights(region, self.closed)
        return next((steps for name, steps in near.items() if name in fields), FAR)

    @cached_property
    def assets(self) -> Force:
        """All that the power owns."""
        found: Force = {}
        for stack in self.stacks.values():
            for force in (stack.sides.get(self.side, {}), stack.cargo, stack.works):
                for sort, count in force.items():
                    if sort.owner == self.power:
                        found[sort] = found.get(sort, 0) + count
        return found

    @cached_property
    def deck_aircraft(self) -> Force:
        return {s: n for s, n in self.assets.items() if Trait.LANDS_ON_CARRIERS in s.kind.traits}

    @cached_property
    def _chief_foes(self) -> list[tuple[Mapping[str, int], float]]:
        capitals = self.state.board.capitals
        return [
            (self.state.board.distances(name), 0.0 if name in capitals else 1.0)
            for name, force in self.foes.items()
            if name in capitals or (name not in self.atlas.sea and sum(force.values()) > 3)
        ]

    def to_the_enemy(self, region: str) -> float:
        """Roughly the spaces by air to the enemy's chief forces."""
        return min([near.get(region, FAR) + more for near, more in self._chief_foes], default=FAR)
