"""Putting cargo ashore, whether a move or the end of a sea battle calls for it."""

from collections.abc import Sequence

from attrs import evolve

from axisgame.engine import control
from axisgame.engine.capture import capture
from axisgame.engine.operations import Play, shift
from axisgame.model.state import State
from axisgame.model.units import Status, Unit


def carrier_of(state: State, region: str, unit: Unit) -> Unit:
    ship = state.carrier(region, unit)
    assert ship
    return ship


def is_stowed_unasked(unit: Unit, zone: str) -> bool:
    """Whether it boarded in this zone this turn, on a ship of the game's choosing."""
    return unit.aboard is not None and not unit.chosen and unit.route[1:] == (zone,)


def after_unloading(ship: Unit, kind: str, bridged: bool) -> Unit:
    only_bridged = bridged and (Status.BRIDGED in ship.status or not ship.unloaded)
    status = ship.status | {Status.BRIDGED} if only_bridged else ship.status - {Status.BRIDGED}
    return evolve(ship, unloaded=(*ship.unloaded, kind), status=status)


def go_ashore(play: Play, units: Sequence[Unit], zone: str, shore: str) -> None:
    state, power = play.state, units[0].owner
    landed = [
        evolve(
            unit,
            aboard=None,
            shore="",
            port="",
            chosen=None,
            route=(*unit.route[:1], zone, shore),
            status=unit.status | {Status.LANDED},
        )
        for unit in units
    ]
    emptied: dict[int | None, Unit] = {}
    for unit in units:
        ship = emptied.get(unit.aboard) or carrier_of(state, zone, unit)
        emptied[ship.id] = after_unloading(ship, unit.kind, is_stowed_unasked(unit, zone))
    state.put(zone, emptied.values())
    shift(state, landed, zone, shore)
    if not (control.is_friendly(state, power, shore) or control.is_hostile(state, power, shore)):
        capture(play, power, shore)
