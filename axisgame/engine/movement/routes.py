"""Candidate routes for a move, the best first. The move itself judges whether one is legal."""

from collections.abc import Iterator
from functools import cache
from heapq import heappop, heappush
from itertools import pairwise

from attrs import frozen

from axisgame.core.refusal import Reason, Refusal
from axisgame.engine import control
from axisgame.engine.combat.flak import draws_flak, guns_on_the_way
from axisgame.engine.movement import airlift, riding, route_checks
from axisgame.engine.movement.route_checks import Route
from axisgame.engine.stats import moves_left, stat_of
from axisgame.model.actions import FERRY, Move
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
        driven = riding.has_room(state, order.picks, Domain.LAND)
        for pick in order.picks:
            if flown and state.rules.kinds[pick.kind].domain is not Domain.AIR:
                continue
            if driven and riding.rides(state, pick.kind):
                continue
            units = [unit for group in groups if group.suits(pick) for unit in group.units]
            units.sort(key=lambda u: (bool(route_checks.finished_fault(state, u)), u.spent))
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
        wet = tuple(map(state.board.is_sea, route))
        if self.ships and not self.troops and not all(wet):
            return f"Ships keep to the sea, and {route[wet.index(False)]} is land."
        return self._crossing_fault(wet)

    def _crossing_fault(self, wet: tuple[bool, ...]) -> str | None:
        if not (self.troops and any(wet)):
            return None
        if not all(wet[1:-1]):
            return "Troops that go by sea make no land move in the same turn."
        if sum(wet) > 1 and not (self.ferry or self.ships):
            text = "Troops cross one zone from coast to coast. To sail further, use ferry."
            return Reason(text, try_verb=FERRY)
        return None

    def can_take(self, wet: tuple[bool, ...]) -> bool:
        """Whether they can take a route that is sea where `wet` says so."""
        if self.troops and any(wet):
            return sum(wet) - 1 <= self.voyage and not self._crossing_fault(wet)
        return len(wet) - 1 <= self.march and (self.troops or not self.ships or all(wet))


def is_explicit(state: State, route: Route) -> bool:
    return all(ahead in state.board.regions[here].adjacent for here, ahead in pairwise(route))


def _penalty(state: State, who: Travellers, here: str, passing: bool) -> int:
    """What it costs to go on from a region, be it the first of a route or one passed through."""
    power, combat = state.power, state.phase == COMBAT_MOVE
    if passing and control.entry_fault(state, who.slowest, here):
        return _BARRED
    if not (who.troops or who.ships):
        if not passing:
            return 0
        if control.bars_flight(state, who.slowest, here):
            return _FEE if combat else _BARRED
        return _FLAK * len(guns_on_the_way(state, here, combat)) if who.draws_flak else 0
    if state.board.is_sea(here):
        # Troops would sooner walk than use up a transport.
        return _BARRED if passing and control.blocks(state, who.slowest, here) else _FLAK * passing
    if passing and combat and route_checks.is_just_violated(state, here):
        return _BARRED
    if not passing or control.is_friendly(state, power, here):
        # Some rules speed a move only through land held all turn.
        return _FLAK * (passing and not combat and here in state.taken)
    return _BARRED if not combat or route_checks.stops_march(state, who.slowest, here) else _PRIZE


def search(
    state: State, who: Travellers, waypoints: Route, open_ended: bool = False, variety: int = 1
) -> Iterator[Route]:
    """Routes through the waypoints; with `open_ended`, on from them to everywhere.

    At most `variety` routes of one length go on from a region, which keeps long flights cheap.
    """
    board, longest = state.board, who.longest
    heap: list[tuple[int, int, Route, int]] = [(0, 1, waypoints[:1], 1)]
    visits: dict[tuple[str, int, int, bool], int] = {}
    best: dict[tuple[str, int, int, bool], tuple[int, Route]] = {}
    arrivals, fits = [], cache(who.can_take)

    @cache
    def steps(here: str, passing: bool) -> list[tuple[str, bool, int]]:
        """Each neighbour, whether it is sea, and the price of going on to it."""
        price = _penalty(state, who, here, passing)
        afloat = who.troops or who.ships
        return [
            (ahead, board.is_sea(ahead), _BARRED if closed else price)
            for ahead in board.regions[here].adjacent
            for closed in [afloat and control.canal_fault(state, state.power, here, ahead)]
        ]

    while heap:
        cost, length, route, reached = heappop(heap)
        by_sea = length > 1 and board.is_sea(route[1])
        key = (route[-1], length, reached, by_sea)
        visits[key] = visits.get(key, 0) + 1
        if visits[key] > variety:
            continue
        if reached == len(waypoints) and length > 1:
            arrivals.append((cost, length, route))
            if not open_ended:
                continue
        if length > longest:
            continue
        goal = waypoints[reached] if reached < len(waypoints) else None
        near = board.distances(goal) if goal else None
        shape = tuple(map(board.is_sea, route)) if who.troops or who.ships else None
        for ahead, wet, price in steps(route[-1], length > 1):
            if near and length + near.get(ahead, longest) > longest:
                continue
            if (ahead != goal and ahead in route) or (shape and not fits((*shape, wet))):
                continue
            if variety == 1:
                # Only the best way to a region goes on, so a worse one need not wait its turn.
                spot, way = (ahead, length, reached, by_sea), (cost + price, route)
                if best.get(spot, way) < way:
                    continue
                best[spot] = way
            heappush(heap, (cost + price, length + 1, (*route, ahead), reached + (ahead == goal)))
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
        text = f"{end} is beyond the reach of these troops.{hint}"
        return Refusal(Reason(text, try_verb="" if who.ferry else FERRY))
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
                text = f"There is no way {way} from {start} to {goal}.{hint}"
                return Refusal(Reason(text, try_verb=FERRY if who.troops else ""))
            seen |= ring
            steps += 1
    return Refusal(
        route_checks.finished_fault(state, who.slowest)
        or route_checks.range_fault(state, who.slowest, steps, end)
        or f"There is no route from {waypoints[0]} to {end} for these units."
    )
