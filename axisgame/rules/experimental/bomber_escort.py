from axisgame.engine import hooks
from axisgame.model.state import State
from axisgame.model.units import Unit
from axisgame.rules.experimental.air_cover import is_bombing
from axisgame.rules.rule import Rule

rule = Rule.beside(__file__)


@rule.on(hooks.ESCORTS)
def fighters(state: State, unit: Unit, mission: str) -> bool:
    return unit.kind == "fighter" and is_bombing(state, mission)
