from axisgame.engine import control
from axisgame.engine.terms import Attempt, Forbid, Permit
from axisgame.model.state import COMBAT_MOVE, State
from axisgame.model.units import Domain
from axisgame.rules.rule import Rule

rule = Rule.beside(__file__)
POWER, GUESTS, CHINA = "USSR", ("UK", "USA"), ("China", "Sinkiang")


@rule.on(Forbid.ENTER)
def keep_out(state: State, attempt: Attempt) -> str | None:
    unit, region = attempt.unit, attempt.destination
    if unit.owner not in GUESTS or state.owners.get(region) != POWER:
        return None
    # Empty land changes hands with the first order, and the rest of that attack may still follow.
    marching = state.phase == COMBAT_MOVE and state.kind(unit).domain is Domain.LAND
    if marching and not control.friendly_all_turn(state, unit.owner, region):
        return None
    return f"No {unit.owner} unit enters or flies over {region}, which the {POWER} holds."


@rule.on(Permit.KEEP)
def spoils(state: State, attempt: Attempt) -> bool:
    return attempt.who == POWER and attempt.destination not in CHINA
