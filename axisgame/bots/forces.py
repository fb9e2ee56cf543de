"""What stands where, what it is worth, and where it can go."""

from collections.abc import Container
from functools import cached_property
from random import Random
from typing import NamedTuple

from axisgame.bots import goals
from axisgame.bots.estimate import Battles, Conditions
from axisgame.bots.geography import FAR, Canals, Figures, Geography, Route
from axisgame.bots.levels import Level, Weights
from axisgame.bots.profiles import Force, Profiles, UnitProfile
from axisgame.engine import control
from axisgame.engine.terms import Adjust, Forbid
from axisgame.model.state import State
from axisgame.model.units import Trait, Unit

_MOST_BATTLES = 200_000  # that are remembered
_WHIM = 0.15  # by how much its liking for a territory differs from game to game


class Stack(NamedTuple):
    """What stands in a region. Cargo is apart, since it does not fight."""

    units: tuple[Unit, ...]
    sides: dict[str, Force]
    packed: dict[str, int]  # by side, with the cargo
    weight: dict[str, float]  # by side, of the troops ashore
    cargo: Force
    works: Force  # installations


class Memory:
    """What one assessment hands on to the next, since most of the board does not change."""

    def __init__(self, level: Level, weights: Weights, seed: int = 0) -> None:
        self.level, self.weights, self.seed = level, weights, seed
        self.facts: object = None
        self.rules: object = None
        self.profiles = Profiles(weights)
        self.stacks: dict[str, Stack] = {}
        self.battles: dict[Conditions, Battles] = {}
        self.gains: goals.Gains = {}
        self.barred: tuple[object, list[str]] = None, []
        self.marches: dict[str, set[tuple[str, str]]] = {}  # by power, in its last turn
        self.whims: dict[str, float] = {}
        self.fading: dict[object, Figures] = {}
        self.shots: dict[object, Conditions] = {}
        self._recalled: object = None

    def renew(self, state: State) -> None:
        rules = state.rules
        if self.rules is not rules:
            self.rules, self.gains, self.fading, draw = rules, {}, {}, Random(self.seed)
            self.whims = {name: draw.gauss(1, _WHIM) for name in state.board.regions}
        passing = (
            rules.changes_by_phase and state.phase,
            rules.changes_by_round and state.round,
            any(change.judged for change in rules.changes)
            and (state.round, state.power, state.memory, state.owners),
        )
        if self.facts != (facts := (id(rules), state.tech, state.effects, passing)):
            self.facts, self.stacks, self.shots = facts, {}, {}
            self.profiles.forget()
        if self._recalled != state.memory:  # where a rule keeps what lasts for a time
            self._recalled, self.shots = state.memory, {}
        if sum([len(table.known) for table in self.battles.values()]) > _MOST_BATTLES:
            self.battles = {}


class Forces:
    def __init__(self, state: State, memory: Memory) -> None:
        self.state, self.level, self.weights, self.power = (
            state,
            memory.level,
            memory.weights,
            state.power,
        )
        self.geography, self.side = state.board.derived(Geography), state.side(state.power)
        self.allies, self.memory = state.board.allies[state.power], memory
        memory.renew(state)
        self._known = memory.stacks
        self.stacks: dict[str, Stack] = {}
        self.friends: dict[str, Force] = {}
        self.foes: dict[str, Force] = {}
        for region, units in state.units.items():
            if (stack := memory.stacks.get(region)) is None or stack.units is not units:
                stack = memory.stacks[region] = self._stack(region, units)
            self.stacks[region] = stack
            for side, force in stack.sides.items():
                (self.friends if side == self.side else self.foes)[region] = force
        self.held = {name for name, owner in state.owners.items() if owner in self.allies}
        self._bonuses: dict[str, int] = {}
        self._sailings: dict[tuple[str, int], dict[str, Route]] = {}

    def follows(self, state: State) -> bool:
        """Take up a later position of the same turn, if the board is as it was."""
        was = self.state
        if state is not was:
            same = (state.units, state.owners, state.acting, state.memory, state.round)
            if same != (was.units, was.owners, was.acting, was.memory, was.round):
                return False
            self.memory.renew(state)
            if self.memory.stacks is not self._known or state.power != was.power:
                return False
            self.state = state
        return True

    def profile(self, owner: str, kind: str) -> UnitProfile:
        return self.memory.profiles.of(self.state, owner, kind)

    def battles(self, terms: Conditions = Conditions()) -> Battles:  # noqa: B008
        if (found := self.memory.battles.get(terms)) is None:
            found = self.memory.battles[terms] = Battles(self.memory.profiles, terms)
        return found

    def _stack(self, region: str, units: tuple[Unit, ...]) -> Stack:
        counts: dict[tuple[str, str, bool], int] = {}
        for unit in units:
            key = unit.owner, unit.kind, unit.aboard is not None
            counts[key] = counts.get(key, 0) + 1
        stack, state = Stack(units, {}, {}, {}, {}, {}), self.state
        for (owner, kind, aboard), count in counts.items():
            profile, side = self.profile(owner, kind), state.side(owner)
            one = profile.one
            if profile.land and aboard:
                force, one = stack.cargo, profile.as_cargo
            elif not profile.fights:
                force = stack.works
            elif profile.land and not (
                profile.takes_land or control.is_friendly(state, owner, region)
            ):
                continue
            else:
                force = stack.sides.setdefault(side, {})
                stack.weight[side] = stack.weight.get(side, 0) + profile.weight * count
            force[profile] = force.get(profile, 0) + count
            stack.packed[side] = stack.packed.get(side, 0) + one * count
        return stack

    def packed(self, region: str, ours: bool) -> int:
        """Our side's units there, or everyone else's."""
        if (stack := self.stacks.get(region)) is None:
            return 0
        friends = stack.packed.get(self.side, 0)
        return friends if ours else sum(stack.packed.values()) - friends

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
    def incomes(self) -> dict[str, int]:
        found, values = dict.fromkeys(self.state.board.owners, 0), self.values
        for name, owner in self.state.owners.items():
            found[owner] += values[name]
        return found

    @cached_property
    def thrift(self) -> float:
        """An IPC of ours against one of theirs: the richer side can afford to trade."""
        ours = sum([self.incomes[power] for power in self.allies])
        theirs = sum(self.incomes.values()) - ours
        return max(0.3, min(1.0, self.weights.thrift * theirs / max(1, ours)))

    @cached_property
    def stakes(self) -> dict[str, float]:
        return goals.stakes(self.state, self.values, self.memory.gains, self.weights)

    def income_from(self, territory: str) -> int:
        """Its value, with what it does to the sides' bonuses if the level looks so far."""
        state, value = self.state, self.values.get(territory, 0)
        if not (self.level.thorough and state.rules.on(Adjust.BONUS) and territory in state.owners):
            return value
        if territory not in self._bonuses:
            ours, tried = territory in self.held, state.copy()
            enemy = next((p for p in state.board.turns if p not in self.allies), self.power)
            tried.owners[territory] = enemy if ours else self.power
            self._bonuses[territory] = abs(self._lead_in_bonuses(tried) - self._bonus_lead)
        # A bonus counts for one side, where land counts for one and against the other.
        return value + self._bonuses[territory] // 2

    def _lead_in_bonuses(self, state: State) -> int:
        sums = ((p, sum(control.bonuses(state, p).values())) for p in state.board.turns)
        return sum([each if power in self.allies else -each for power, each in sums])

    @cached_property
    def _bonus_lead(self) -> int:
        return self._lead_in_bonuses(self.state)

    def worth(self, territory: str) -> float:
        """What holding it is worth in IPCs."""
        value, weights = self.income_from(territory), self.weights
        worth = 0.3 + weights.land * value + (3 + value) * (territory in self.plants)
        worth *= self.memory.whims[territory]
        if territory in self.state.board.capitals:
            worth += weights.capital
        return worth + weights.victory * self.stakes.get(territory, 0)

    def flak(self, region: str, ignoring: Trait = Trait.IGNORES_ATTACKS) -> int:
        """What AA fire there hits on, leaving out the kinds with this trait."""
        if (stack := self.stacks.get(region)) is None or not stack.works:
            return 0
        return max([s.flak for s in stack.works if ignoring not in s.kind.traits], default=0)

    @cached_property
    def closed(self) -> frozenset[str]:
        """The land that our units can neither cross nor stay in."""
        state = self.state
        shut = {name for name in state.board.neutrals if name not in state.owners}
        if state.rules.on(Forbid.ENTER):
            # What rules bar seldom changes within a turn, and the engine has the last word.
            if self.memory.barred[0] != (turn := (state.round, self.power)):
                scout = Unit(0, next(iter(state.rules.kinds)), self.power)
                places = state.board.regions if self.power in state.board.minors else state.owners
                self.memory.barred = (
                    turn,
                    [n for n in places if control.entry_fault(state, scout, n)],
                )
            shut.update(self.memory.barred[1])
        return frozenset(shut)

    @cached_property
    def guarded(self) -> frozenset[str]:
        """Those, and the enemy's land where guns fire at aircraft that pass."""
        theirs = (name for name, stack in self.stacks.items() if stack.works)
        passing = Trait.IGNORES_OVERFLIGHTS
        return self.closed.union(
            [n for n in theirs if n not in self.held and self.flak(n, passing)]
        )

    def shut_canals(self, power: str) -> Canals:
        joins = (canal.joins for canal in self.state.board.canals)
        return frozenset([ends for ends in joins if control.canal_fault(self.state, power, *ends)])

    @cached_property
    def canals(self) -> Canals:
        """Those that are shut to us."""
        return self.shut_canals(self.power)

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
    def airfields(self) -> set[str]:
        taken = self.state.taken
        return {n for n in self.held if taken.get(n, self.power) in self.allies} - self.closed

    def way_home(self, region: str) -> float:
        """How far an aircraft there is from an airfield."""
        fields, near = self.airfields, self.geography.flights(self.closed)(region)
        return next((steps for name, steps in near.items() if name in fields), FAR)

    def flight(self, origin: str, end: str, moves: int) -> Route:
        """A shortest flight that passes no gun, if one is within range."""
        closed = self.guarded
        if (left := self.geography.flights(closed)(end)).get(origin, FAR) > moves:
            left = self.geography.flights(closed := self.closed)(end)
        route = [origin]
        while (here := route[-1]) != end:
            nearer = (n for n in self.geography.around[here] if left.get(n, FAR) < left[here])
            route.append(next(n for n in nearer if n == end or n not in closed))
        return tuple(route)

    @cached_property
    def hostile(self) -> Container[str]:
        """Where the enemy has more than ships that block nothing."""
        if not (idle := self.state.rules.with_trait[Trait.BLOCKS_NOTHING]):
            return self.foes
        return {n for n, force in self.foes.items() if any([s.name not in idle for s in force])}

    def sailings(self, zone: str, moves: int) -> dict[str, Route]:
        """The zones that ships can reach, each by a route. Enemy ships end a route."""
        if (found := self._sailings.get((zone, moves))) is None:
            found, onward = {zone: (zone,)}, self.geography.voyages(self.canals).onward
            for here in (queue := [zone]):
                if len(route := found[here]) > moves or (here != zone and here in self.hostile):
                    continue
                for ahead in onward[here]:
                    if ahead not in found:
                        found[ahead] = (*route, ahead)
                        queue.append(ahead)
            self._sailings[zone, moves] = found
        return found
