"""Where our units can go."""

from collections.abc import Container
from functools import cached_property

from axisgame.bots.forces import Forces
from axisgame.bots.geography import FAR, Canals, Route
from axisgame.bots.memory import Memory
from axisgame.engine import control
from axisgame.engine.terms import Forbid
from axisgame.model.state import State
from axisgame.model.units import Trait, Unit


class Reach(Forces):
    def __init__(self, state: State, memory: Memory) -> None:
        super().__init__(state, memory)
        self._sailings: dict[tuple[str, int], dict[str, Route]] = {}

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
