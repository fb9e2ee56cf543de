"""Whether one unit may travel one route under its own power."""

from itertools import pairwise

from axisgame.engine import control
from axisgame.engine.carriers import fits_deck
from axisgame.engine.combat import rockets
from axisgame.engine.movement import follow_up
from axisgame.engine.movement.airfields import chosen_by, is_airfield
from axisgame.engine.stats import causes, moves_left, stat
from axisgame.engine.terms import Forbid, Permit
from axisgame.model import phrases
from axisgame.model.state import COMBAT_MOVE, State
from axisgame.model.units import Domain, Stat, Status, Trait, Unit

Route = tuple[str, ...]

AIMLESS = "A combat move must lead to an attack, a landing or a capture"


def in_its_rule(state: State, unit: Unit, reason: str) -> str:
    """A reason in the name of the rule that added the unit, if one did."""
    rule = state.kind(unit).rule
    return state.rules.blame(rule, reason) if rule else reason


def in_the_airlift_rule(state: State, reason: str) -> str:
    """A reason in the name of the rule that lets troops be flown into battle."""
    for kind in sorted(state.rules.with_trait[Trait.PARACHUTES]):
        return state.rules.blame_trait(kind, Trait.PARACHUTES, reason)
    return reason


def finished_fault(state: State, unit: Unit) -> str | None:
    """Why a unit can do no more in this phase, wherever it might go."""
    kind = state.kind(unit)
    if unit.taken_from:
        return f"The {unit.kind} was captured this turn, and cannot move until the next."
    if Status.PRESSING in unit.status:
        return f"The {unit.kind} is in an attack that has yet to be fought."
    if kind.domain is Domain.AIR:
        if Status.LIFTED in unit.status and state.phase == COMBAT_MOVE:
            reason = f"The {unit.kind} is flying troops, and goes on only after combat."
            return in_the_airlift_rule(state, reason)
        return None
    if Status.FRESH in unit.status and follow_up.is_permitted(state, unit):
        return None
    if Status.DROPPED in unit.status:
        reason = f"The {unit.kind} came by air this turn, and moves no further."
        return in_its_rule(state, unit, reason)
    if unit.status & {Status.FOUGHT, Status.COMMITTED} and follow_up.is_permitted(state, unit):
        return follow_up.in_its_rule(
            state,
            f"The {unit.kind} has no move left. A second move comes once, "
            "after a combat move of one space overland with no retreat.",
        )
    if Status.FOUGHT in unit.status:
        return f"The {unit.kind} fought this turn; only aircraft move again after a battle."
    if Status.COMMITTED in unit.status:
        return f"The {unit.kind} made a combat move; only aircraft move in both phases."
    if Status.LANDED in unit.status:
        return f"The {unit.kind} came ashore this turn, and moves no further."
    if Status.STOPPED in unit.status:
        return f"The {unit.kind} had to stop in {unit.route[-1]}, and moves no further."
    if unit.shore and kind.domain is Domain.LAND:
        return f"The {unit.kind} is already ordered to land in {unit.shore}."
    if state.phase == COMBAT_MOVE and control.is_installation(state, unit):
        if Trait.FIXED_LAUNCHER in kind.traits or not stat(state, unit, Stat.ROCKET_RANGE):
            return f"The {unit.kind} never attacks, and moves only in non-combat."
    return None


def range_fault(state: State, unit: Unit, steps: int, destination: str) -> str | None:
    if steps <= (left := moves_left(state, unit)):
        return None
    name = phrases.sentence(unit.kind)
    if not stat(state, unit, Stat.MOVE):
        return in_its_rule(state, unit, f"The {unit.kind} cannot move.")
    if unit.spent:
        able = f"The {unit.kind} has {phrases.amount(left, 'move') if left else 'no moves'} left"
    else:
        able = f"{name} moves {phrases.amount(left, 'space')}"
    if cause := causes(state, unit.owner, unit.kind, Stat.MOVE):
        able += f" with {cause}"
    return f"{able}; {destination} is {steps} away."


def rule_fault(state: State, unit: Unit, route: Route, mission: str = "") -> str | None:
    """A house rule's objection to a unit's going this way, by whatever means."""
    if not state.rules.clauses:
        return None
    if state.rules.on(Forbid.ENTER):
        for region in route[1:]:
            if fault := control.entry_fault(state, unit, region):
                return fault
    return Forbid.MOVE.reason(state, unit.owner, (unit,), route, mission)


def leg_fault(
    state: State, unit: Unit, route: Route, mission: str = "", dropping: bool = False
) -> str | None:
    check = _drop_fault if dropping else _CHECKS[state.kind(unit).domain]
    return (
        finished_fault(state, unit)
        or range_fault(state, unit, len(route) - 1, route[-1])
        or rule_fault(state, unit, route, mission)
        or check(state, unit, route)
    )


def is_objective(state: State, power: str, territory: str) -> bool:
    """Whether going there in combat movement is an attack or a capture, or joins in one."""
    return control.is_hostile(state, power, territory) or not control.friendly_all_turn(
        state, power, territory
    )


def noncombat_entry_fault(state: State, power: str, territory: str) -> str | None:
    if control.is_neutral(state, territory):
        return f"{territory} is neutral, and entering it is a combat move."
    if not control.is_friendly(state, power, territory):
        return f"{territory} is enemy land; non-combat moves keep to friendly territory."
    if control.is_hostile(state, power, territory):
        return f"Enemy units are in {territory}; non-combat moves cannot attack."
    return None


def stops_march(state: State, unit: Unit, territory: str) -> str | None:
    """Why a land unit that enters this territory in combat movement must end its move."""
    if control.is_neutral(state, territory) or is_just_violated(state, territory):
        return f"Entering neutral {territory} ends the move."
    if control.is_hostile(state, unit.owner, territory):
        return f"Enemy units are in {territory}, so the {unit.kind} must stop there."
    blitzes = Trait.BLITZES in state.kind(unit).traits
    if not (blitzes or control.is_friendly(state, unit.owner, territory)):
        return f"The {unit.kind} cannot blitz, so it must stop in {territory}."
    return obstacle_fault(state, unit.owner, territory)


def obstacle_fault(state: State, power: str, territory: str) -> str | None:
    """Why a blitz ends in a territory that nobody defends."""
    obstacles = state.rules.with_trait[Trait.STOPS_BLITZES]
    for other in state.at(territory) if obstacles and state.phase == COMBAT_MOVE else ():
        # Combat moves are made together, so one that was just captured still counts.
        if other.kind in obstacles and not state.allied(power, other.taken_from or other.owner):
            return f"The enemy {other.kind} in {territory} ends a blitz there."
    return None


def is_just_violated(state: State, territory: str) -> bool:
    """Whether it was neutral when this combat move began. A second attack is a later move."""
    return (
        state.taken.get(territory) == ""
        and state.phase == COMBAT_MOVE
        and not any(Status.COMMITTED in unit.status for _, unit in state.acting_units())
    )


def _march_fault(state: State, unit: Unit, route: Route) -> str | None:
    power = unit.owner
    if state.phase != COMBAT_MOVE:
        return next(filter(None, (noncombat_entry_fault(state, power, r) for r in route[1:])), None)
    if control.is_installation(state, unit):
        return rockets.deployment_fault(state, unit, route[-1])
    for territory in route[1:-1]:
        if fault := stops_march(state, unit, territory):
            return fault
    if any(is_objective(state, power, r) for r in (*unit.route[1:], *route[1:])):
        return None
    if control.is_infested(state, power, route[-1]):
        return None
    return f"{AIMLESS}, and {route[-1]} is friendly. Move there in non-combat."


def _voyage_fault(state: State, unit: Unit, route: Route) -> str | None:
    if unit.shore:
        return f"The {unit.kind} has unloaded, and sails no further this turn."
    if landed := chosen_by(state, route[0], unit):
        return (
            f"The {landed.kind} has landed on this {unit.kind}, which sails no further this turn."
        )
    for index, (here, ahead) in enumerate(pairwise(route), start=2):
        if fault := control.canal_fault(state, unit.owner, here, ahead):
            return fault
        if control.blocks(state, unit, ahead):
            stops = Permit.STOP.granted(state, unit.owner, (unit,), (ahead,))
            if state.phase != COMBAT_MOVE and not stops:
                return f"Enemy ships are in {ahead}; non-combat moves keep out of hostile zones."
            if index < len(route):
                return f"Enemy ships are in {ahead}, so the {unit.kind} must stop there."
    return None


def _flight_fault(state: State, unit: Unit, route: Route) -> str | None:
    if state.phase == COMBAT_MOVE:
        return None
    for region in route[1:]:
        if control.bars_flight(state, unit, region):
            return f"{region} is neutral, and non-combat flights cannot cross or enter it."
    end = route[-1]
    if state.board.is_sea(end):
        return None if fits_deck(state, unit) else f"The {unit.kind} cannot land at sea."
    if is_airfield(state, unit.owner, end):
        return None
    why = "was taken only this turn" if control.is_friendly(state, unit.owner, end) else "is not"
    return f"Aircraft land in territory friendly since the turn began, and {end} {why}."


def _drop_fault(state: State, unit: Unit, route: Route) -> str | None:
    """Troops can be dropped where their aircraft could not land."""
    end = route[-1]
    if state.phase == COMBAT_MOVE or state.board.is_sea(end) or is_airfield(state, unit.owner, end):
        return _flight_fault(state, unit, route)
    crossed = (region for region in route[1:] if control.bars_flight(state, unit, region))
    return noncombat_entry_fault(state, unit.owner, next(crossed, end))


_CHECKS = {Domain.LAND: _march_fault, Domain.SEA: _voyage_fault, Domain.AIR: _flight_fault}
