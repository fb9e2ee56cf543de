from axisgame.engine import hooks
from axisgame.model.state import State
from axisgame.rules.rule import Rule

rule = Rule.beside(__file__)


@rule.on(hooks.OPEN_PORT)
def any_zone(state: State, zone: str) -> bool:
    return True
