"""Candidate routes for a move, the best first. The move itself judges whether one is legal."""

from collections import Counter
from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import pairwise

from attrs import frozen

from axisgame.core.refusal import Refusal
from axisgame.engine import control
from axisgame.engine.combat.flak import draws_flak, guns_on_the_way
from axisgame.engine.movement import airlift, legs
from axisgame.engine.movement.legs import Route
from axisgame.engine.stats import moves_left, stat_of
from axisgame.model.actions import Move
from axisgame.model.decisions import Group
from axisgame.model.state import COMBAT_MOVE, State
from axisgame.model.units import Domain, Stat, Unit

# What makes a route worse, in falling order: a barred step, a neutral's fee, AA fire.
_BARRED, _FEE, _FLAK, _PRIZE = 10_000, 100, 1, -1


@frozen
class Travellers:
    """What shape of route an order's units can take, and how long."""

    troops: bool
    ships: bool
    ferry: bool
    slowest: Unit
    march: int  # spaces under their own power
    voyage: int  # zones that troops can be carried
    draws_flak: bool

    @classmethod
    def of(cls, state: State, order: Move, groups: tuple[Group, ...]) -> "Travellers":
        limiting = []
        flown = airlift.is_airlift(state, order.picks)
        for pick in order.picks:
            if flown and state.rules.kinds[pick.kind].domain is not Domain.AIR:
                continue
            units = [unit for group in groups if group.suits(pick) for unit in group.units]
            units.sort(key=lambda u: (bool(legs.finished_fault(state, u)), u.spent))
            limiting.append(units[pick.count - 1])
        domains = {state.kind(unit).domain for unit in limiting}
        own_power = [unit for unit in limiting if unit.aboard is None] or limiting
        slowest = min(own_power, key=lambda unit: moves_left(state, unit))
        ships = Domain.SEA in domains
        sailing = state.rules.in_domain[Domain.SEA] if order.ferry or ships else ()
        voyage = max((stat_of(state, state.power, kind, Stat.MOVE) for kind in sailing), default=0)
        return cls(
            Domain.LAND in domains,
            ships,
            order.ferry,
            slowest,
            moves_left(state, slowest),
            voyage,
            draws_flak(state, order.mission),
        )

    @property
    def longest(self) -> int:
        return max(self.march, self.voyage + 2) if self.troops else self.march

    def shape_fault(self, state: State, route: Route) -> str | None:
        """Whether the route has land and sea where these units need them."""
        wet = [state.board.is_sea(region) for region in route]
        if self.ships and not self.troops and not all(wet):
            return f"Ships keep to the sea, and {route[wet.index(False)]} is land."
        if not (self.troops and any(wet)):
            return None
        if not all(wet[1:-1]):
            return "Troops that go by sea make no land move in the same turn."
        if sum(wet) > 1 and not (self.ferry or self.ships):
            return "Troops cross one zone from coast to coast. To sail further, use ferry."
        return None

    def can_take(self, state: State, route: Route) -> bool:
        if self.shape_fault(state, route):
            return False
        zones = sum(map(state.board.is_sea, route))
        if not (self.troops and zones):
            return len(route) - 1 <= self.march
        return zones - 1 <= self.voyage


def is_explicit(state: State, route: Route) -> bool:
    return all(ahead in state.board.regions[here].adjacent for here, ahead in pairwise(route))


def _penalty(state: State, who: Travellers, route: Route, ahead: str) -> int:
    """What it costs to go on to `ahead`, which makes the route's last region one passed through."""
    power, here, combat = state.power, route[-1], state.phase == COMBAT_MOVE
    passing = len(route) > 1
    if passing and control.entry_fault(state, who.slowest, here):
        return _BARRED
    if not (who.troops or who.ships):
        if not passing:
            return 0
        if control.is_neutral(state, here):
            return _FEE if combat else _BARRED
        return _FLAK * len(guns_on_the_way(state, here)) if combat and who.draws_flak else 0
    if control.canal_fault(state, power, here, ahead):
        return _BARRED
    if state.board.is_sea(here):
        # Troops would sooner walk than use up a transport.
        return _BARRED if passing and control.is_hostile(state, power, here) else _FLAK * passing
    if not passing or control.is_friendly(state, power, here):
        # Some rules speed a move only through land held all turn.
        return _FLAK * (passing and not combat and here in state.taken)
    return _BARRED if not combat or legs.stops_march(state, who.slowest, here) else _PRIZE


def search(
    state: State, who: Travellers, waypoints: Route, open_ended: bool = False, variety: int = 1
) -> Iterator[Route]:
    """Routes through the waypoints; with `open_ended`, on from them to everywhere.

    At most `variety` routes of one length go on from a region, which keeps long flights cheap.
    """
    board = state.board
    heap: list[tuple[int, int, Route, int]] = [(0, 1, waypoints[:1], 1)]
    visits: Counter[tuple[str, int, int, bool]] = Counter()
    arrivals = []
    while heap:
        cost, length, route, reached = heappop(heap)
        key = (route[-1], length, reached, length > 1 and board.is_sea(route[1]))
        visits[key] += 1
        if visits[key] > variety:
            continue
        if reached == len(waypoints) and length > 1:
            arrivals.append((cost, length, route))
            if not open_ended:
                continue
        goal = waypoints[reached] if reached < len(waypoints) else None
        for ahead in board.regions[route[-1]].adjacent:
            if goal and length + board.distances(goal).get(ahead, who.longest) > who.longest:
                continue
            longer = (*route, ahead)
            returning = ahead in route and ahead != goal
            if not returning and who.can_take(state, longer):
                price = cost + _penalty(state, who, route, ahead)
                heappush(heap, (price, length + 1, longer, reached + (ahead == goal)))
    return (route for _, _, route in sorted(arrivals))


def keeps_steps(state: State, waypoints: Route, route: Route) -> bool:
    """Whether the route goes straight between those waypoints that are neighbours."""
    steps = set(pairwise(route))
    return all(pair in steps for pair in pairwise(waypoints) if is_explicit(state, pair))


def too_far(state: State, who: Travellers, waypoints: Route) -> Refusal:
    """Why no route at all joins the waypoints."""
    board, end = state.board, waypoints[-1]
    if who.ships and not who.troops and (fault := who.shape_fault(state, waypoints)):
        return Refusal(fault)
    if who.troops and (board.is_sea(waypoints[0]) or board.is_sea(end) or who.ferry):
        hint = (
            "" if who.ferry else " Troops board from the coast beside their ship; ferry sails on."
        )
        return Refusal(f"{end} is beyond the reach of these troops.{hint}")
    steps = 0
    for start, goal in pairwise(waypoints):
        ring, seen = {start}, {start}
        while goal not in ring:
            ring = {n for region in ring for n in board.regions[region].adjacent} - seen
            if who.troops or who.ships:
                ring = {n for n in ring if board.is_sea(n) == who.ships}
            if not ring:
                way = "by sea" if who.ships else "overland"
                hint = " To carry troops by transport, use ferry." if who.troops else ""
                return Refusal(f"There is no way {way} from {start} to {goal}.{hint}")
            seen |= ring
            steps += 1
    return Refusal(
        legs.finished_fault(state, who.slowest)
        or legs.range_fault(state, who.slowest, steps, end)
        or f"There is no route from {waypoints[0]} to {end} for these units."
    )
