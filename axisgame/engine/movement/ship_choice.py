"""Revising the game's own choice of ship, when it would bar a later move.

The result is always one that the player could have ordered by naming the ships.
"""

from collections.abc import Container, Mapping, Sequence

from attrs import evolve

from axisgame.core.refusal import Refusal
from axisgame.engine import carriers, unloading
from axisgame.engine.movement import transports
from axisgame.engine.movement.route_checks import Route
from axisgame.model.actions import ShipNote
from axisgame.model.state import State
from axisgame.model.units import Status, Unit


def board(
    state: State,
    units: Sequence[Unit],
    route: Route,
    notes: Mapping[int, ShipNote],
    fixed: Container[int] = (),
) -> list[Unit]:
    """Load units. If need be, other loads change ship first, except those that are `fixed`."""
    zone = route[1]
    cargo, bridges = movable(state, zone)
    cargo = [unit for unit in cargo if unit.id not in fixed]
    if notes or not (cargo or bridges):
        return transports.board(state, units, route, notes)
    try:
        transports.board(state.copy(), units, route, {})
    except Refusal as refusal:
        state.lift(zone, cargo)
        for ship in bridges:
            cargo += [Unit(0, kind, ship.owner, shore=ship.shore) for kind in ship.unloaded]
            status = ship.status - {Status.BRIDGED}
            state.put(zone, [evolve(ship, shore="", unloaded=(), status=status)])
        aboard = transports.board(state, units, route, {})
        # The ships of a move that goes on take nobody else along.
        busy = {unit.aboard for unit in aboard if len(route) > 2}
        if not all(_stow(state, zone, u, busy) for u in transports.bulkiest_first(state, cargo)):
            raise refusal from None
        return aboard
    return transports.board(state, units, route, {})


def movable(state: State, zone: str) -> tuple[list[Unit], list[Unit]]:
    """The cargo that could have boarded other ships, and the ships whose bridging others could
    have done.
    """
    stack = state.at(zone)
    waiting = {unit.aboard for unit in stack if unit.shore}
    bridges = [s for s in stack if Status.BRIDGED in s.status and s.id not in waiting]
    bridges = [ship for ship in bridges if not transports.busy_fault(ship)]
    idle = (
        s for s in stack if s.owner in state.acting and not (s.shore or transports.busy_fault(s))
    )
    free = {ship.id for ship in (*bridges, *idle)}
    return [u for u in stack if u.aboard in free and unloading.is_stowed_unasked(u, zone)], bridges


def _stow(state: State, zone: str, unit: Unit, busy: Container[int | None]) -> bool:
    """Find another ship for cargo or, if it has a shore, for a unit that has already crossed."""
    route = ("", zone, unit.shore) if unit.shore else unit.route
    able = [
        ship
        for ship in transports.ships_for(state, zone, unit)
        if ship.owner in state.acting
        and ship.id not in busy
        and transports.has_room(state, zone, ship, unit)
        and not carriers.boarding_fault(state, unit, ship)
        and not transports.loading_fault(state, zone, ship, route)
    ]
    if not able:
        return False
    ship = min(able, key=lambda ship: transports.boarding_rank(state, ship, route, ()))
    if unit.shore:
        used = unloading.after_unloading(ship, unit.kind, bridged=True)
        state.put(zone, [evolve(used, shore=unit.shore)])
    else:
        state.put(zone, [evolve(unit, aboard=ship.id)])
    return True
