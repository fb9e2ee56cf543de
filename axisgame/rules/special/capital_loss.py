from axisgame.engine.terms import Attempt, Permit
from axisgame.model.state import State
from axisgame.rules.rule import Rule

rule = Rule.beside(__file__)


@rule.on(Permit.GOVERN)
def fights_on(state: State, attempt: Attempt) -> bool:
    return True
