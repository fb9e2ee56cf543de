"""Where a power's units could go in a combat move, searched once for all of one kind and place."""

from collections.abc import Callable
from functools import cache, partial

from axisgame.engine import control
from axisgame.engine.capture import yields_to_entry
from axisgame.engine.combat import flak
from axisgame.engine.movement import airfields, route_checks
from axisgame.engine.movement.route_checks import Route
from axisgame.engine.stats import stat_of
from axisgame.engine.terms import Forbid
from axisgame.model.state import State
from axisgame.model.units import Domain, Stat, Unit

_FEE = 100  # a neutral's fee is worse than any number of guns


class Paths:
    """For the power whose turn it is, before it has moved. Answers are kept as they are found."""

    def __init__(self, turn: State) -> None:
        self._turn = turn
        self.stat: Callable[[str, Stat], int] = cache(partial(stat_of, turn, turn.power))
        self.is_hostile = cache(partial(control.is_hostile, turn, turn.power))
        self.guns = cache(partial(flak.guns_on_the_way, turn))
        self.surface, self.homeward = cache(self._surface), cache(self._homeward)
        self._flights, self._toll = cache(self._all_flights), cache(self._toll_over)
        self._open, self._stops = cache(self._open_from), cache(self._stops_in)
        self._barred = cache(lambda kind, to: control.entry_fault(turn, self._piece(kind), to))

    def _piece(self, kind: str) -> Unit:
        return Unit(0, kind, self._turn.power)

    def allows(self, unit: Unit, route: Route) -> bool:
        """Whether house rules let this unit go this way."""
        turn = self._turn
        barred = any(self._barred(unit.kind, region) for region in route[1:])
        return not (barred or Forbid.MOVE.reason(turn, unit.owner, (unit,), route))

    def _open_from(self, kind: str, here: str) -> list[str]:
        turn, domain = self._turn, self._turn.rules.kinds[kind].domain
        near = list(turn.board.regions[here].adjacent)
        if domain is not Domain.AIR:
            near = [n for n in near if turn.board.is_sea(n) == (domain is Domain.SEA)]
        if domain is Domain.SEA:
            near = [n for n in near if not control.canal_fault(turn, turn.power, here, n)]
        if turn.rules.on(Forbid.ENTER):
            near = [n for n in near if not self._barred(kind, n)]
        return near

    def _stops_in(self, kind: str, region: str) -> bool:
        if self._turn.board.is_sea(region):
            return self.is_hostile(region) and control.blocks(self._turn, self._piece(kind), region)
        return bool(route_checks.stops_march(self._turn, self._piece(kind), region))

    def _surface(self, kind: str, start: str) -> dict[str, list[Route]]:
        """By where they end: the shortest marches or voyages, one for each last step."""
        ring: list[Route] = [(start,)]
        found = {start: ring[:]}
        for _ in range(self.stat(kind, Stat.MOVE)):
            ahead = [(*route, near) for route in ring for near in self._open(kind, route[-1])]
            ring = []
            for route in ahead:
                if route[-1] not in found and not self._stops(kind, route[-1]):
                    ring.append(route)
                found.setdefault(route[-1], []).append(route)
        return found

    def _toll_over(self, kind: str, region: str) -> int | None:
        """What speaks against flying over it; None if that cannot be done."""
        if control.bars_flight(self._turn, self._piece(kind), region):
            return _FEE if yields_to_entry(self._turn, region) else None
        return bool(self.guns(region))

    def _all_flights(self, kind: str, start: str) -> dict[str, list[tuple[int, Route]]]:
        """By where they end: the shortest flight, then each longer one with a lower toll."""
        turn, fee = self._turn, self._turn.rules.neutral_fee
        most = _FEE * (turn.cash[turn.power] // fee + 1 if fee else len(turn.board.regions))
        found: dict[str, list[tuple[int, Route]]] = {start: [(0, (start,))]}
        ring = [found[start][0]]
        for _ in range(self.stat(kind, Stat.MOVE)):
            ahead = []
            for toll, route in sorted(ring):
                for near in self._open(kind, route[-1]):
                    if near not in found or toll < found[near][-1][0]:
                        found.setdefault(near, []).append((toll, longer := (*route, near)))
                        if (more := self._toll(kind, near)) is not None and toll + more < most:
                            ahead.append((toll + more, longer))
            ring = ahead
        return found

    def flight(self, unit: Unit, start: str, end: str, steps: int) -> Route:
        """The safest of at most so many steps, if there is one."""
        if self._turn.board.distances(end)[start] > steps:
            return ()
        routes = (route for _, route in reversed(self._flights(unit.kind, start).get(end, ())))
        return next((r for r in routes if len(r) <= steps + 1 and self.allows(unit, r)), ())

    def _homeward(self, kind: str, start: str) -> tuple[int, dict[str, int]]:
        """The steps from a battle to the nearest airfield, and to each place that is nearer."""
        turn, found, ring = self._turn, {start: 0}, [start]
        for steps in range(1, (move := self.stat(kind, Stat.MOVE)) + 1):
            near = dict.fromkeys(n for region in ring for n in self._open(kind, region))
            piece = self._piece(kind)
            ring = [n for n in near if n not in found and not control.bars_flight(turn, piece, n)]
            if any(airfields.is_airfield(turn, turn.power, region) for region in ring):
                return steps, found
            found |= dict.fromkeys(ring, steps)
        return move + 1, found
