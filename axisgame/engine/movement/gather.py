"""All that can be brought to one region: to attack it, or in non-combat movement to stay."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from attrs import evolve, frozen

from axisgame.core.refusal import Refusal
from axisgame.engine import control
from axisgame.engine.combat import forces
from axisgame.engine.groups import picks_for
from axisgame.engine.movement import moving_units, reach
from axisgame.engine.movement.route_checks import Route, is_objective
from axisgame.engine.stats import moves_left, stat
from axisgame.model.actions import Move, Pick
from axisgame.model.decisions import DONE, Group
from axisgame.model.state import COMBAT_MOVE, State
from axisgame.model.units import Domain, Stat, Unit

# Escorts need a landing to join, and aircraft may count on where the ships end up.
_ORDER = (Domain.LAND, Domain.SEA, Domain.AIR)


@frozen
class Contingent:
    origin: str
    group: Group
    to: str  # the target, or a zone from which troops land there
    routes: tuple[Route, ...]  # that one of the group could take, the best first
    rash: bool = False  # "all" should leave it: it adds nothing there, or would go unescorted


def _domain(state: State, group: Group) -> Domain:
    return state.rules.kinds[group.kind].domain


def _is_busy(state: State, group: Group) -> bool:
    """Whether it has been sent to another attack already."""
    return state.phase == COMBAT_MOVE and bool(group.units[0].route)


def _order(state: State, picks: tuple[Pick, ...], route: Route) -> Move:
    troops = state.rules.kinds[picks[0].kind].domain is Domain.LAND
    return Move(picks, route, ferry=troops and len(moving_units.sea_leg(state, route)) > 1)


def _own_routes(state: State, origin: str, group: Group, end: str) -> Iterator[Route]:
    """Under the group's own power, and with no fee on the way."""
    steps, picks = state.board.distances(end).get(origin, 0), (group.pick(1),)
    if not 0 < steps <= moves_left(state, group.units[0]):
        return
    domain = _domain(state, group)
    if domain is not Domain.AIR:
        if {state.board.is_sea(origin), state.board.is_sea(end)} != {domain is Domain.SEA}:
            return
    if steps == 1 and not reach.fault(state, Move(picks, (origin, end))):
        yield origin, end
        return
    for order in reach.alternatives(state, picks, (origin, end), most=3):
        shipped = domain is Domain.LAND and moving_units.sea_leg(state, order.route)
        fee = any(control.is_neutral(state, region) for region in order.route[:-1])
        if not (order.mission or shipped or fee):
            yield order.route


def _voyages(state: State, start: str, ship: Unit) -> Iterable[Route]:
    """The shortest way to each zone that a ship could sail to."""
    most = moves_left(state, ship) * (ship.owner in state.acting)
    ways: list[Route] = [(start,)]
    for way in ways:
        if len(way) <= most and not (way[1:] and control.is_hostile(state, ship.owner, way[-1])):
            for zone in state.board.regions[way[-1]].adjacent:
                if (
                    state.board.is_sea(zone)
                    and all(zone != other[-1] for other in ways)
                    and not control.canal_fault(state, ship.owner, way[-1], zone)
                    and not control.entry_fault(state, ship, zone)
                ):
                    ways.append((*way, zone))
    return ways


def _sea_routes(state: State, origin: str, group: Group, target: str) -> list[Route]:
    """One for each zone to board in and zone to land from; those with no sea battle first."""
    board, near = state.board, state.board.distances(target)
    afloat, ashore = board.is_sea(origin), not board.is_sea(target)
    if afloat and not ashore:
        return []  # cargo goes with its ship, which is listed
    found = []
    for start in (origin,) if afloat else filter(board.is_sea, board.regions[origin].adjacent):
        ships = [u for u in state.at(start) if state.kind(u).holds]
        ships = [ship for ship in ships if state.allied(state.power, ship.owner)]
        ship = max(ships, key=lambda u: (u.owner in state.acting, -u.spent), default=None)
        if ship and near[start] <= moves_left(state, ship) + ashore:
            for way in _voyages(state, start, ship):
                if near[way[-1]] == ashore:
                    route = (origin,) * (not afloat) + way + (target,) * ashore
                    if not reach.fault(state, _order(state, (group.pick(1),), route)):
                        found.append(route)
    return sorted(found, key=lambda r: (control.is_hostile(state, state.power, r[-2]), len(r)))


def _landing_zone(state: State, part: Contingent, route: Route) -> str:
    landing = _domain(state, part.group) is Domain.LAND and state.board.is_sea(route[-2])
    return route[-2] if landing else ""


def _is_target(state: State, region: str) -> bool:
    """Whether there is something to attack or take there, or a landing to support."""
    power = state.power
    if state.board.is_sea(region):
        return control.is_contested(state, power, region) or any(u.shore for u in state.at(region))
    return is_objective(state, power, region) or control.is_infested(state, power, region)


def able(state: State, target: str) -> list[Contingent]:
    """The groups of which at least one unit can go to the target, and then those that can
    support a landing there. An aircraft or a ship may be listed for several places.
    """
    near, combat = state.board.distances(target), state.phase == COMBAT_MOVE
    if combat and not _is_target(state, target):
        return []
    ours = {region for region, _ in state.acting_units()} & near.keys() - {target}
    groups = [
        (origin, group)
        for origin in sorted(ours, key=lambda region: (near[region], region))
        if near[origin] <= _farthest(state, origin)
        for group in moving_units.movable(state, origin)
        if not combat or moving_units.fights(state, group)
    ]
    found = []
    for origin, group in groups:
        troops = _domain(state, group) is Domain.LAND
        boarding = troops and state.board.is_sea(target)
        routes = list(_own_routes(state, origin, group, target))
        if troops and not routes and not (combat and boarding):
            routes = _sea_routes(state, origin, group, target)
        if routes:
            unarmed = combat and not forces.value(state, group.units[0], attacking=True)
            rash = (
                unarmed
                or boarding
                or not moving_units.fights(state, group)
                or _is_busy(state, group)
            )
            found.append(Contingent(origin, group, target, tuple(routes), rash))
    return _with_support(state, target, found, groups) if combat else found


def _farthest(state: State, origin: str) -> int:
    """How far anything in a region might get, by its own power or by a ship beside it."""
    places = (origin, *filter(state.board.is_sea, state.board.regions[origin].adjacent))
    kinds = {u.kind: u.rested() for r in places for u in state.at(r) if u.owner in state.acting}
    # Boarding and landing are a space each, and a sea battle is one space short of the target.
    return 2 + max(moves_left(state, unit) for unit in kinds.values())


def _with_support(
    state: State, target: str, direct: list[Contingent], groups: Sequence[tuple[str, Group]]
) -> list[Contingent]:
    """Add what can go to the zones of the landing, and mark troops that nothing would escort."""
    coast = state.board.regions[target].adjacent
    best = [zone for zone in coast if any(unit.shore == target for unit in state.at(zone))]
    best += [_landing_zone(state, part, part.routes[0]) for part in direct]
    others = (_landing_zone(state, part, route) for part in direct for route in part.routes)
    support: list[Contingent] = []
    for zone in filter(None, dict.fromkeys((*best, *others))):
        hostile, parts = control.is_hostile(state, state.power, zone), []
        listed = [part.group for part in (*direct, *support) if not part.rash]
        for origin, group in groups:
            unit, domain = group.units[0], _domain(state, group)
            joins = domain is Domain.SEA or (hostile and domain is Domain.AIR)
            if joins and forces.value(state, unit, attacking=True):
                if routes := tuple(_own_routes(state, origin, group, zone)):
                    idle = not (hostile or stat(state, unit, Stat.BOMBARD))
                    rash = idle or zone not in best or group in listed or _is_busy(state, group)
                    parts.append(Contingent(origin, group, zone, routes, rash))
        # Another zone is worth a choice only for a ship that cannot come to the best.
        if zone in best or any(
            _domain(state, part.group) is Domain.SEA
            and part.origin not in best
            and all(part.group != other.group for other in support)
            for part in parts
        ):
            support += parts
    escorted = {part.to for part in support if not part.rash}

    def unescorted(part: Contingent) -> bool:
        zone = _landing_zone(state, part, part.routes[0])
        hostile = bool(zone) and control.is_hostile(state, state.power, zone)
        return hostile and zone not in escorted and not forces.attackers(state, zone)

    return [evolve(part, rash=True) if unescorted(part) else part for part in direct] + support


def _most(state: State, part: Contingent, route: Route, wanted: int) -> tuple[Move, State] | None:
    """The move of as many as can take this route, up to so many, and the position after it."""
    # Earlier moves may have changed how a unit is told from its like, but not which it is.
    ids = {unit.id for unit in part.group.units}
    groups = moving_units.own_groups(state, route[0], {part.group.kind})
    groups = tuple(group for group in groups if group.tags != DONE)
    same = next((g for g in groups if any(unit.id in ids for unit in g.units)), None)
    low, high, found = 0, min(wanted, len(same.units)) if same else 0, None
    count = high
    while low < high:
        picks = picks_for(groups, [count * (group is same) for group in groups], state.power)
        with suppress(Refusal):
            order = _order(state, picks, route)
            found, low = (order, reach.after(state, order)), count
        if low < count:
            high = count - 1
        count = (low + high + 1) // 2
    return found


def send(
    state: State, target: str, wanted: Iterable[tuple[Contingent, int]]
) -> tuple[list[Move], State, list[int]]:
    """Moves for as many as can go together, the position after them, and how many of each went.

    The contingents are those that `able` found in this position.
    """
    parts = list(wanted)
    orders, sent = [], [0] * len(parts)
    supported = {part.to for part, most in parts if most}

    def turn(index: int) -> tuple[int, bool]:
        """Troops on the coast board before a part-loaded ship sails."""
        group = parts[index][0].group
        return _ORDER.index(_domain(state, group)), group.units[0].aboard is not None

    for index in sorted((i for i, (_, most) in enumerate(parts) if most), key=turn):
        part, most = parts[index]
        if part.to != target and not control.is_hostile(state, state.power, part.to):
            if all(unit.shore != target for unit in state.at(part.to)):
                continue  # with no landing to support, the phase could not end
        routes = sorted(part.routes, key=lambda r: _landing_zone(state, part, r) not in supported)
        if part.group.units[0].aboard is not None:
            routes += [route[-2:] for route in routes]  # its ship may have sailed with others
        ids = {unit.id for unit in part.group.units}
        # A transport may have brought troops here already.
        sent[index] = min(most, sum(unit.id in ids for unit in state.at(part.to)))
        for route in routes:
            while sent[index] < most and (made := _most(state, part, route, most - sent[index])):
                order, state = made
                orders.append(order)
                sent[index] += order.picks[0].count
    return orders, state, sent
