"""Cargo that goes by air."""

from collections.abc import Sequence

from attrs import evolve

from axisgame.core.refusal import Refusal
from axisgame.engine import control
from axisgame.engine.movement import legs, transports
from axisgame.model.actions import Pick
from axisgame.model.state import COMBAT_MOVE, State
from axisgame.model.units import Domain, Status, Unit


def is_airlift(state: State, picks: Sequence[Pick]) -> bool:
    """Whether the land units picked are all of kinds that the aircraft picked can carry."""
    kinds = [state.rules.kinds[pick.kind] for pick in picks]
    holds = {hold for kind in kinds if kind.domain is Domain.AIR for hold in kind.holds}
    cargo = [kind for kind in kinds if kind.domain is not Domain.AIR]
    return bool(cargo) and all(holds & kind.bulk.keys() for kind in cargo)


def cargo_fault(state: State, unit: Unit) -> str | None:
    if state.phase == COMBAT_MOVE:
        return f"The {unit.kind} is flown only in non-combat."
    if unit.aboard is not None:
        return f"The {unit.kind} is already aboard, and goes where its carrier goes."
    if unit.route:
        return f"The {unit.kind} has already moved this turn."
    return legs.finished_fault(state, unit)


def load(state: State, cargo: Sequence[Unit], aircraft: Sequence[Unit], region: str) -> None:
    for unit in transports.bulkiest_first(state, cargo):
        plane = next((p for p in aircraft if transports.has_room(state, region, p, unit)), None)
        if plane is None:
            raise Refusal(f"These aircraft have no room for another {unit.kind}.")
        state.put(region, [evolve(unit, aboard=plane.id)])


def unload(state: State, aircraft: Sequence[Unit], route: tuple[str, ...]) -> None:
    """Set down whatever has been flown in."""
    end = route[-1]
    for unit in (unit for plane in aircraft for unit in state.cargo(end, plane)):
        if state.board.is_sea(end):
            raise Refusal(f"The {unit.kind} can be set down only on land.")
        if fault := control.entry_fault(state, unit, end):
            raise Refusal(fault)
        if fault := control.crowding_fault(state, end, unit.kind, 0):
            raise Refusal(fault)
        state.put(
            end, [evolve(unit, aboard=None, route=route, status=unit.status | {Status.LANDED})]
        )
