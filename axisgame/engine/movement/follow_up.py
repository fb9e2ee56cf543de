"""Second moves and second attacks in the non-combat phase, under a rule that allows them.

A second attack is an ordinary combat move in all but its time, so it is judged as one.
"""

from collections.abc import Callable, Sequence

from attrs import evolve, frozen

from axisgame.core.refusal import Refusal
from axisgame.core.terms import Term, Touches
from axisgame.engine import control
from axisgame.engine.operations import Play, with_status
from axisgame.engine.stats import stat
from axisgame.model.actions import Move
from axisgame.model.state import COMBAT_MOVE, NONCOMBAT_MOVE, Battle, State
from axisgame.model.units import Domain, Stat, Status, Unit, UnitKind


@frozen
class FollowUp:
    leads: Callable[[UnitKind], bool]  # of land units that have moved one space, and can move two
    joins: Callable[[UnitKind], bool]  # of units that have done nothing this turn
    joiners: str  # those, in words
    to_the_rear: bool


FOLLOW_UP = Term[FollowUp]("who moves again after combat", Touches.TURN, exclusive=True)


def _terms(state: State) -> FollowUp | None:
    return next((clause.call for clause in state.rules.on(FOLLOW_UP)), None)


def _refusal(state: State, reason: str) -> Refusal:
    return Refusal(state.rules.blame(state.rules.on(FOLLOW_UP)[0].rule, reason))


def refresh(state: State) -> None:
    """Give a second move to those who have earned one. A retreat was their second move."""
    if not (terms := _terms(state)):
        return
    as_in_combat = evolve(state, phase=COMBAT_MOVE)
    for region, unit in list(state.acting_units()):
        if (
            unit.spent == 1
            and unit.route[-1:] == (region,)
            and state.kind(unit).domain is Domain.LAND
            and terms.leads(state.kind(unit))
            and stat(as_in_combat, unit, Stat.MOVE) > 1
        ):
            state.put(region, [with_status(unit, Status.FRESH)])


def spearheads(state: State) -> list[str]:
    """Where units stand that still have their second move."""
    if state.phase != NONCOMBAT_MOVE or not _terms(state):
        return []
    fresh = (
        r for r, unit in state.acting_units() if Status.FRESH in unit.status and unit.spent < 2
    )
    return list(dict.fromkeys(fresh))


def advice(state: State) -> str:
    terms = _terms(state)
    return "may move again, or attack" if terms and terms.to_the_rear else "may attack again"


def check_march(state: State, troops: Sequence[Unit]) -> None:
    terms = _terms(state)
    for unit in troops if terms and state.phase == NONCOMBAT_MOVE and not terms.to_the_rear else ():
        if Status.FRESH in unit.status:
            raise _refusal(state, f"The {unit.kind} moves again only to attack.")


def is_attack(state: State, order: Move) -> bool:
    """Whether a move of the non-combat phase leads or joins a second attack."""
    if state.phase != NONCOMBAT_MOVE or order.mission or not _terms(state):
        return False
    if Battle(end := order.route[-1]) in state.battles:
        return True
    if state.board.is_sea(end) or control.is_friendly(state, state.power, end):
        return False
    kinds = {pick.kind for pick in order.picks}
    return any(Status.FRESH in u.status and u.kind in kinds for u in state.at(order.route[0]))


def attack(play: Play, order: Move, move: Callable[[Play, Move], None]) -> None:
    before, end, terms = play.state.copy(), order.route[-1], _terms(play.state)
    assert terms is not None
    # Only those who may take part can be picked, whatever like units stand beside them.
    origin, kinds = order.route[0], {pick.kind for pick in order.picks}
    named = [u for u in before.at(origin) if u.kind in kinds and u.owner in before.acting]
    barred = [unit for unit in named if not _may_attack(before, terms, unit)]
    for pick in order.picks:
        if pick.count > sum(unit.kind == pick.kind for unit in named if unit not in barred):
            if any(unit.kind == pick.kind for unit in barred):
                reason = f"A second attack is for units that moved one space, with {terms.joiners}."
                raise _refusal(before, reason)
    play.state.put(origin, [with_status(unit, Status.PRESSING) for unit in barred])
    play.state.phase = COMBAT_MOVE
    move(play, order)
    state = play.state
    state.phase = NONCOMBAT_MOVE
    state.put(origin, barred)
    _commit(before, state, end)


def _may_attack(state: State, terms: FollowUp, unit: Unit) -> bool:
    if Status.FRESH in unit.status:
        return True
    afloat = unit.aboard is not None or state.kind(unit).domain is Domain.SEA
    used = unit.status - {Status.BOARDED} or (unit.route and not afloat)
    return not used and terms.joins(state.kind(unit))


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
            raise _refusal(state, f"Enemy ships are in {region}, and a second attack is on land.")
        status = unit.status - {Status.FRESH} | {Status.COMMITTED}
        pressing = {Status.PRESSING} if battle and region == end else set()
        state.put(region, [evolve(unit, status=status | pressing)])
    if battle and Battle(end) not in state.battles:
        state.battles += (Battle(end),)
        state.embattled |= {end}
