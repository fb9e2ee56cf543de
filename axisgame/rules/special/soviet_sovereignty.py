from axisgame.engine import control, hooks
from axisgame.model.state import COMBAT_MOVE, State
from axisgame.model.units import Domain, Unit
from axisgame.rules.rule import Rule

rule = Rule.beside(__file__)
POWER, GUESTS, CHINA = "USSR", ("UK", "USA"), ("China", "Sinkiang")


@rule.on(hooks.VETO_ENTRY)
def keep_out(state: State, unit: Unit, region: str) -> str | None:
    if unit.owner not in GUESTS or state.owners.get(region) != POWER:
        return None
    # Empty land changes hands with the first order, and the rest of that attack may still follow.
    marching = state.phase == COMBAT_MOVE and state.kind(unit).domain is Domain.LAND
    if marching and not control.friendly_all_turn(state, unit.owner, region):
        return None
    return f"No {unit.owner} unit enters or flies over {region}, which the {POWER} holds."


@rule.on(hooks.KEEPS)
def spoils(state: State, power: str, territory: str) -> bool:
    return power == POWER and territory not in CHINA
