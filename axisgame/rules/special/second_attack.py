from axisgame.engine.terms import Attempt, Forbid, Permit
from axisgame.model.state import NONCOMBAT_MOVE, State
from axisgame.model.units import Domain, Status
from axisgame.rules.rule import Rule

rule = Rule.beside(__file__)

rule.on(Permit.SECOND_MOVE)(lambda state, attempt: True)


@rule.on(Forbid.MOVE)
def only_to_attack(state: State, attempt: Attempt) -> str | None:
    """A second attack is judged as a combat move, and so is not refused here."""
    if state.phase == NONCOMBAT_MOVE and Status.FRESH in attempt.unit.status:
        return f"The {attempt.unit.kind} moves again only to attack."
    return None


@rule.on(Forbid.ATTACK)
def only_aircraft_join(state: State, attempt: Attempt) -> str | None:
    if not attempt.units or Status.FRESH in attempt.unit.status:
        return None
    if state.kind(attempt.unit).domain is Domain.AIR and not attempt.unit.route:
        return None
    joiners = "only aircraft that have not flown"
    return f"A second attack is for units that moved one space, with {joiners}."
