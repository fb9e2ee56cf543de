"""Cargo that goes by air. Only what has a parachute, or rides, is flown into battle."""

from collections.abc import Sequence

from attrs import evolve

from axisgame.core.refusal import Refusal, refuse_if
from axisgame.engine import control
from axisgame.engine.movement import riding, route_checks, transports
from axisgame.engine.movement.transports import parachutes
from axisgame.engine.operations import with_status
from axisgame.engine.stats import stat, stat_of
from axisgame.engine.terms import Forbid
from axisgame.model.actions import Pick
from axisgame.model.state import COMBAT_MOVE, State
from axisgame.model.units import Domain, Stat, Status, Trait, Unit


def is_airlift(state: State, picks: Sequence[Pick]) -> bool:
    """Whether the land units picked are all of kinds that the aircraft picked can carry."""
    kinds = [state.rules.kinds[pick.kind] for pick in picks]
    planes = [kind for kind in kinds if kind.domain is Domain.AIR]
    if len(planes) in (0, len(kinds)):
        return False
    holds = {hold for kind in planes for hold in kind.holds}
    lift = any(stat_of(state, state.power, kind.name, Stat.LIFT) for kind in planes)
    ride = state.phase == COMBAT_MOVE and riding.has_room(state, picks, Domain.AIR)
    return all(
        holds & kind.bulk.keys()
        or (lift and Trait.PARACHUTES in kind.traits)
        or (ride and Trait.RIDES in kind.traits)
        for kind in kinds
        if kind.domain is not Domain.AIR
    )


def is_drop(state: State, picks: Sequence[Pick]) -> bool:
    """Whether it is an airlift that needs no airfield at its end."""
    jumpers = state.rules.with_trait[Trait.PARACHUTES] | state.rules.with_trait[Trait.RIDES]
    return any(pick.kind in jumpers for pick in picks) and is_airlift(state, picks)


def can_fetch(state: State, plane: Unit, territory: str) -> bool:
    """Whether troops wait there that this aircraft could pick up."""
    return bool(stat(state, plane, Stat.LIFT)) and any(
        unit.owner in state.acting and parachutes(state, unit) and not cargo_fault(state, unit)
        for unit in state.at(territory)
    )


def cargo_fault(state: State, unit: Unit) -> str | None:
    if state.phase == COMBAT_MOVE and not (
        parachutes(state, unit) or riding.rides(state, unit.kind)
    ):
        return route_checks.in_its_rule(
            state, unit, f"The {unit.kind} is flown only in non-combat."
        )
    if unit.aboard is not None:
        return f"The {unit.kind} is already aboard, and goes where its carrier goes."
    if unit.route:
        return route_checks.in_its_rule(
            state, unit, f"The {unit.kind} has already moved this turn."
        )
    return route_checks.finished_fault(state, unit)


def passage_fault(state: State, unit: Unit, route: tuple[str, ...]) -> str | None:
    """Why it cannot be flown this way. A drop is an attack, which rules may forbid."""
    if (fault := cargo_fault(state, unit)) or state.phase != COMBAT_MOVE:
        return fault
    if riding.rides(state, unit.kind) and (fault := riding.flight_fault(state, unit, route)):
        return fault
    return Forbid.MOVE.reason(state, unit.owner, (unit,), route)


def lift_fault(plane: Unit) -> str | None:
    """Why this aircraft can fly no troops."""
    if Status.FOUGHT in plane.status or plane.mission:
        return f"The {plane.kind} attacks this turn, so it cannot also fly troops."
    if Status.LIFTED in plane.status:
        return f"The {plane.kind} has flown troops once this turn."
    return None


def load(state: State, cargo: Sequence[Unit], aircraft: Sequence[Unit], region: str) -> list[Unit]:
    """Put the cargo aboard. Returns the aircraft as they then are."""
    laden: dict[int, tuple[Status, ...]] = {}
    for unit in transports.bulkiest_first(state, cargo):
        roomy = [plane for plane in aircraft if transports.has_room(state, region, plane, unit)]
        faults = [lift_fault(plane) if parachutes(state, unit) else None for plane in roomy]
        if rider := not roomy and riding.rides(state, unit.kind):
            roomy = [
                p for p in aircraft if len(state.cargo(region, p)) < stat(state, p, Stat.RIDERS)
            ]
            faults = [riding.boarding_fault(state, plane, unit) for plane in roomy]
        if all(faults):
            reason = next(
                filter(None, faults), f"These aircraft have no room for another {unit.kind}."
            )
            raise Refusal(route_checks.in_its_rule(state, unit, reason))
        plane = roomy[faults.index(None)]
        state.put(region, [evolve(unit, aboard=plane.id)])
        if rider or parachutes(state, unit):
            laden[plane.id] = (Status.LIFTED,) if rider else (Status.LIFTED, Status.STOOD_DOWN)
    return [with_status(p, *laden[p.id]) if p.id in laden else p for p in aircraft]


def arrive(state: State, cargo: Sequence[Unit], route: tuple[str, ...]) -> None:
    """Set down what has been flown in; in combat movement it waits aboard for the AA fire."""
    end, ids = route[-1], {unit.id for unit in cargo}
    for unit in (unit for unit in state.at(end) if unit.id in ids):
        if state.board.is_sea(end):
            raise Refusal(
                route_checks.in_its_rule(state, unit, f"The {unit.kind} is set down only on land.")
            )
        refuse_if(control.entry_fault(state, unit, end))
        refuse_if(control.crowding_fault(state, end, unit.kind, 0))
        if state.phase != COMBAT_MOVE:
            flown = evolve(unit, aboard=None, status=unit.status | {Status.DROPPED})
        elif route_checks.is_objective(state, unit.owner, end):
            flown = unit
        else:
            reason = f"{end} is friendly, so the {unit.kind} is flown there in non-combat."
            raise Refusal(route_checks.in_its_rule(state, unit, reason))
        state.put(end, [evolve(flown, route=route)])
