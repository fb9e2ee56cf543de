"""Carrying out a move."""

from collections.abc import Sequence
from itertools import pairwise

from attrs import evolve

from axisgame.core.events import Event, EventKind, Tally
from axisgame.core.refusal import Refusal, refuse_if
from axisgame.engine import control, minors
from axisgame.engine.capture import capture, fee_fault, yields_to_entry
from axisgame.engine.combat import flak
from axisgame.engine.combat.missions import Mission, is_escort, missions, strikers
from axisgame.engine.movement import (
    airfields,
    airlift,
    combat_moves,
    follow_up,
    moving_units,
    riding,
    route_checks,
    routes,
    ship_choice,
    transports,
)
from axisgame.engine.movement.moving_units import MovingUnits
from axisgame.engine.movement.route_checks import Route
from axisgame.engine.operations import Play, shift
from axisgame.engine.stats import stat
from axisgame.engine.terms import Forbid, Permit, orders
from axisgame.model import phrases
from axisgame.model.actions import FERRY, MOVE, Move
from axisgame.model.decisions import Group
from axisgame.model.state import COMBAT_MOVE, State
from axisgame.model.units import Domain, Stat, Status, Unit


def move(play: Play, order: Move) -> None:
    order = minors.with_owners(play.state, order)
    if follow_up.is_attack(play.state, order):
        follow_up.attack(play, order, _move)
    else:
        _move(play, order)


def _move(play: Play, order: Move) -> None:
    """Make the move by the best legal route, or refuse it with the best route's fault."""
    state = play.state
    if len(order.route) < 2 or any(a == b for a, b in pairwise(order.route)):
        raise Refusal("A move goes from one region to another.")
    if order.mission and not order.picks:
        order = evolve(order, picks=missions(state)[order.mission].crew(state))
    groups = moving_units.candidates(state, order)
    who = routes.Travellers.of(state, order, groups)
    if order.mission:
        check_mission(state, order)
    if routes.is_explicit(state, order.route):
        refuse_if(who.shape_fault(state, order.route))
        travel(play, order, groups, order.route)
        return
    refusals = []
    for route in routes.search(state, who, order.route, variety=3):
        if routes.keeps_steps(state, order.route, route):
            trial = Play(state.copy(), play.dice)
            try:
                travel(trial, order, groups, route)
            except Refusal as refusal:
                refusals.append((who.troops and bool(moving_units.sea_leg(state, route)), refusal))
            else:
                play.state = trial.state
                play.events += trial.events
                return
    if not refusals or (refusals[0][0] and not _by_sea(state, order)):
        dry = next((refusal for wet, refusal in refusals if not wet), None)
        raise dry or routes.too_far(state, who, order.route)
    raise refusals[0][1]


def _by_sea(state: State, order: Move) -> bool:
    """Whether troops were plainly meant to go by sea, so that a fault at sea is the one to name."""
    origin, end = order.route[0], order.route[-1]
    shared = set(state.board.regions[origin].adjacent) & set(state.board.regions[end].adjacent)
    return (
        order.ferry
        or bool(moving_units.sea_leg(state, order.route))
        or any(state.kind(unit).holds for zone in shared for unit in state.at(zone))
        or any(map(state.board.is_sea, shared)) == all(map(state.board.is_sea, shared))
    )


def check_mission(state: State, order: Move) -> None:
    mission = missions(state)[order.mission]

    def refusal(reason: str) -> Refusal:
        rule = next((rule for rule, each in orders(state, Mission) if each is mission), "")
        return Refusal(state.rules.blame(rule, reason) if rule else reason)

    if state.phase != COMBAT_MOVE:
        raise refusal(f"{phrases.sentence(mission.title)} is ordered in combat movement.")
    for pick in order.picks:
        if state.rules.kinds[pick.kind].domain is not Domain.AIR:
            raise refusal(f"The {pick.kind} cannot take part in {mission.title}.")
    refuse_if(mission.target_fault(state, order.route[-1]))
    units = (Unit(0, pick.kind, pick.owner or state.power) for pick in order.picks)
    if all(is_escort(state, unit, mission.name) for unit in units):
        if not strikers(state, order.route[-1], mission.name):
            reason = f"Escorts need something to escort: order {mission.title} first."
            raise Refusal(state.rules.blame(state.rules.on(Permit.ESCORT)[0].rule, reason))


def travel(
    play: Play, order: Move, groups: tuple[Group, ...], route: Route, tried_on: State | None = None
) -> None:
    """Take the order's units along one full route.

    A move that is only tried is told to nobody, and `tried_on` is the position that was copied.
    """
    state = play.state
    going = moving_units.choose(state, order, groups, route)
    before = tried_on or state.copy()
    if state.phase == COMBAT_MOVE:
        minors.settle(state, (u.owner for u in (*going.troops, *going.ships, *going.aircraft)))
    if not tried_on:
        _announce(play, order, going, route)
    zones = moving_units.sea_leg(state, route)
    # Aircraft go first: what troops capture on the way must not change their flight.
    if going.aircraft:
        _fly(play, going, route, order)
    if going.troops and not zones:
        _march(play, going.troops, route)
    elif going.troops or going.ships:
        _ship(play, going, route, zones, order.ferry)
    if state.rules.on(Forbid.STACK):
        units = [*going.troops, *going.ships, *going.aircraft, *going.airlifted]
        refuse_if(Forbid.STACK.reason(state, state.power, units, route[-1:]))
    if going.aircraft and state.phase != COMBAT_MOVE and state.board.is_sea(route[-1]):
        airfields.land_as_noted(state, route[-1], going.aircraft, going.notes)
        airfields.check_deck_space(state, route[-1])
    # Only a flight that ends aloft, or a deck that sails, can leave an aircraft without a landing.
    aloft = going.aircraft and not airfields.is_airfield(state, state.power, route[-1])
    if aloft or (zones and any(stat(state, ship, Stat.DECK) for ship in before.at(zones[0]))):
        airfields.check_landings(before, state)
    if going.aircraft and state.phase != COMBAT_MOVE and not tried_on:
        play.next(*flak.in_noncombat(state, going.aircraft, route))


def _announce(play: Play, order: Move, going: MovingUnits, route: Route) -> None:
    state = play.state
    units = [*going.troops, *going.ships, *going.aircraft, *going.airlifted]
    power = units[0].owner if all(u.owner in state.board.minors for u in units) else state.power
    play.tell(move_event(state, power, phrases.tallies(state.rules, units), route, order.verb))


def move_event(
    state: State, power: str, units: tuple[Tally, ...], route: Route, verb: str
) -> Event:
    """The event that tells of a move."""
    mission = None if verb in (MOVE, FERRY) else missions(state).get(verb)
    errand = f" on {mission.title}" if mission else ""
    force = phrases.spelled(state.rules, units, power)
    text = f"{power} moves {force}{errand}: {' > '.join(route)}."
    return Event(EventKind.MOVED, text, power, route[-1], units=units, route=route, verb=verb)


def _advanced(unit: Unit, route: Route, *status: Status) -> Unit:
    return unit.moved(route, unit.status.union(status))


def _violate_neutrals(play: Play, power: str, route: Route) -> None:
    neutrals = [r for r in dict.fromkeys(route[1:]) if yields_to_entry(play.state, r)]
    if neutrals:
        refuse_if(fee_fault(play.state, power, set(neutrals)))
    for territory in neutrals:
        capture(play, power, territory)


def _fly(play: Play, going: MovingUnits, route: Route, order: Move) -> None:
    state, mission = play.state, order.mission
    aircraft = airlift.load(state, going.airlifted, going.aircraft, route[0])
    flown = [
        evolve(
            unit.moved(route, _aloft(state, unit, route, order)),
            mission=mission,
            aboard=None if unit.on_chosen_deck else unit.aboard,
            chosen=None,
        )
        for unit in aircraft
    ]
    if mission:
        missions(state)[mission].depart(play, aircraft, route[0])
    shift(state, flown, route[0], route[-1])
    crossed = (r for r in route[1:-1] if any(control.bars_flight(state, u, r) for u in aircraft))
    _violate_neutrals(play, aircraft[0].owner, (route[0], *crossed, route[-1]))
    cargo = [load for plane in flown for load in state.cargo(route[-1], plane)]
    airlift.arrive(state, going.airlifted if state.phase == COMBAT_MOVE else cargo, route)


def _aloft(state: State, plane: Unit, route: Route, order: Move) -> frozenset[Status]:
    """An aircraft's status at the end of a flight."""
    status, end = plane.status - {Status.FETCHING, Status.FLOWN}, route[-1]
    if state.phase != COMBAT_MOVE:
        lands = state.board.is_sea(end) or airfields.is_airfield(state, plane.owner, end)
        return status | {Status.FLOWN} if lands else status
    if order.mission or Status.LIFTED in status or not airlift.can_fetch(state, plane, end):
        return status
    return status if combat_moves.has_aim(state, plane, order) else status | {Status.FETCHING}


def _march(play: Play, troops: Sequence[Unit], route: Route) -> None:
    state, power, end = play.state, troops[0].owner, route[-1]
    for kind in dict.fromkeys(unit.kind for unit in troops):
        arriving = sum(unit.kind == kind for unit in troops)
        refuse_if(control.crowding_fault(state, end, kind, arriving))
    # Riders stop only where what they ride with does.
    carriers = riding.carriers_among(state, troops)
    moved = [
        _advanced(unit, route, Status.STOPPED)
        if route_checks.stops_march(
            state, carriers[0] if carriers and riding.rides(state, unit.kind) else unit, end
        )
        else _advanced(unit, route)
        for unit in troops
    ]
    shift(state, moved, route[0], end)
    _violate_neutrals(play, power, route)
    for territory in route[1:]:
        if not control.is_friendly(state, power, territory):
            if not control.is_hostile(state, power, territory):
                capture(play, power, territory)


def _ship(play: Play, going: MovingUnits, route: Route, zones: Route, ferry: bool) -> None:
    """Board, sail and land, as far as the route calls for each."""
    state, troops = play.state, going.troops
    landing, sailing = not state.board.is_sea(route[-1]), len(zones) > 1
    if not state.board.is_sea(route[0]):
        troops = ship_choice.board(state, troops, route, going.notes)
    elif changing := [
        u
        for u in troops
        if u.id not in going.notes and moving_units.changes_ship(state, u, route, ferry)
    ]:
        troops = [unit for unit in troops if unit not in changing]
        state.lift(route[0], changing)
        for unit in changing:
            fixed = {each.id for each in troops}
            troops += ship_choice.board(state, [unit], (unit.route[0], *route), {}, fixed)
    # Troops may have joined a ship that has made the voyage already.
    hulls = {ship.id for ship in going.ships} | {unit.aboard for unit in troops}
    if sailing and (fleet := [ship for ship in state.at(zones[0]) if ship.id in hulls]):
        _sail(state, fleet, zones)
    if landing:
        transports.unload(play, troops, zones[-1], route[-1])


def _sail(state: State, ships: Sequence[Unit], zones: Route) -> None:
    if state.phase == COMBAT_MOVE:
        refuse_if(combat_moves.voyage_fault(state, ships, zones))
    sailed = [
        _advanced(ship, zones, *[Status.STOPPED] * control.blocks(state, ship, zones[-1]))
        for ship in ships
    ]
    shift(state, sailed, zones[0], zones[-1])
