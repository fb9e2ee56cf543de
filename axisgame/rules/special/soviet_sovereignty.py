from axisgame.engine import hooks
from axisgame.model.state import State
from axisgame.model.units import Unit
from axisgame.rules.rule import Rule

rule = Rule.beside(__file__)
POWER, GUESTS, CHINA = "USSR", ("UK", "USA"), ("China", "Sinkiang")


@rule.on(hooks.VETO_ENTRY)
def keep_out(state: State, unit: Unit, region: str) -> str | None:
    if unit.owner in GUESTS and state.owners.get(region) == POWER:
        return f"No {unit.owner} unit enters or flies over {region}, which the {POWER} holds."
    return None


@rule.on(hooks.KEEPS)
def spoils(state: State, power: str, territory: str) -> bool:
    return power == POWER and territory not in CHINA
