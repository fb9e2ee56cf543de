from axisgame.engine import hooks
from axisgame.model.state import State
from axisgame.rules.rule import Rule

rule = Rule.beside(__file__)


@rule.on(hooks.GOVERNS)
def fights_on(state: State, power: str) -> bool:
    return True
