"""Second moves and second attacks in the non-combat phase, under `Permit.SECOND_MOVE`.

A second attack is an ordinary combat move in all but its time, so it is judged as one.
"""

from collections.abc import Callable

from attrs import evolve

from axisgame.core.refusal import Refusal, refuse_if
from axisgame.engine import control
from axisgame.engine.operations import Play, with_status
from axisgame.engine.stats import stat
from axisgame.engine.terms import Forbid, Permit
from axisgame.model.actions import Move
from axisgame.model.state import COMBAT_MOVE, NONCOMBAT_MOVE, Battle, State
from axisgame.model.units import Domain, Stat, Status, Unit


def in_its_rule(state: State, reason: str) -> str:
    return state.rules.blame(state.rules.on(Permit.SECOND_MOVE)[0].rule, reason)


def is_permitted(state: State, unit: Unit) -> bool:
    return Permit.SECOND_MOVE.granted(state, unit.owner, (unit,))


def refresh(state: State) -> None:
    """Give a second move to those who have earned one. A retreat was their second move."""
    if not state.rules.on(Permit.SECOND_MOVE):
        return
    as_in_combat = evolve(state, phase=COMBAT_MOVE)
    for region, unit in list(state.acting_units()):
        if (
            unit.spent == 1
            and unit.route[-1:] == (region,)
            and state.kind(unit).domain is Domain.LAND
            and is_permitted(state, unit)
            and stat(as_in_combat, unit, Stat.MOVE) > 1
        ):
            state.put(region, [with_status(unit, Status.FRESH)])


def spearheads(state: State) -> list[str]:
    """Where units stand that still have their second move."""
    if state.phase != NONCOMBAT_MOVE or not state.rules.on(Permit.SECOND_MOVE):
        return []
    fresh = (
        r for r, unit in state.acting_units() if Status.FRESH in unit.status and unit.spent < 2
    )
    return list(dict.fromkeys(fresh))


def advice(state: State) -> str:
    fresh = ((r, unit) for r, unit in state.acting_units() if Status.FRESH in unit.status)
    held = all(Forbid.MOVE.reason(state, unit.owner, (unit,), (r, r)) for r, unit in fresh)
    return "may attack again" if held else "may move again, or attack"


def is_attack(state: State, order: Move) -> bool:
    """Whether a move of the non-combat phase leads or joins a second attack."""
    if state.phase != NONCOMBAT_MOVE or order.mission or not state.rules.on(Permit.SECOND_MOVE):
        return False
    if Battle(end := order.route[-1]) in state.battles:
        return True
    if state.board.is_sea(end) or control.is_friendly(state, state.power, end):
        return False
    kinds = {pick.kind for pick in order.picks}
    return any(Status.FRESH in u.status and u.kind in kinds for u in state.at(order.route[0]))


def attack(play: Play, order: Move, move: Callable[[Play, Move], None]) -> None:
    before, end = play.state.copy(), order.route[-1]
    # Only those who may take part can be picked, whatever like units stand beside them.
    origin, kinds = order.route[0], {pick.kind for pick in order.picks}
    named = [u for u in before.at(origin) if u.kind in kinds and u.owner in before.acting]
    barred = {unit: fault for unit in named if (fault := _attack_fault(before, unit, order))}
    for pick in order.picks:
        if pick.count > sum(unit.kind == pick.kind for unit in named if unit not in barred):
            refuse_if(next((why for unit, why in barred.items() if unit.kind == pick.kind), None))
    play.state.put(origin, [with_status(unit, Status.PRESSING) for unit in barred])
    play.state.phase = COMBAT_MOVE
    move(play, order)
    state = play.state
    state.phase = NONCOMBAT_MOVE
    state.put(origin, barred)
    _commit(before, state, end)


def _attack_fault(state: State, unit: Unit, order: Move) -> str | None:
    afloat = unit.aboard is not None or state.kind(unit).domain is Domain.SEA
    used = unit.status - {Status.BOARDED} or (unit.route and not afloat)
    fault = Forbid.ATTACK.reason(state, unit.owner, (unit,), order.route)
    if fault or not used or Status.FRESH in unit.status:
        return fault
    joiners = "any that have done nothing this turn"
    return in_its_rule(state, f"A second attack is for units that moved one space, with {joiners}.")


def _commit(before: State, state: State, end: str) -> None:
    """Mark what has just moved, and declare the battle if there is to be one."""
    was = {unit.id: unit for stack in before.units.values() for unit in stack}
    battle = control.is_hostile(state, state.power, end)
    for region, unit in list(state.acting_units()):
        if unit == was.get(unit.id, unit) or unit.taken_from:
            if region == end and unit.status & {Status.FOUGHT, Status.FLOWN} and battle:
                if Status.PRESSING not in unit.status:
                    # Aircraft that broke off the first attack take no part in the second.
                    state.put(region, [with_status(unit, Status.STOOD_DOWN)])
            continue
        if state.board.is_sea(region) and control.is_hostile(state, state.power, region):
            reason = f"Enemy ships are in {region}, and a second attack is on land."
            raise Refusal(in_its_rule(state, reason))
        status = unit.status - {Status.FRESH} | {Status.COMMITTED}
        pressing = {Status.PRESSING} if battle and region == end else set()
        state.put(region, [evolve(unit, status=status | pressing)])
    if battle and Battle(end) not in state.battles:
        state.battles += (Battle(end),)
        state.embattled |= {end}
