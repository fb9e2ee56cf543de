from axisgame.engine.terms import Attempt, Permit
from axisgame.model.state import State
from axisgame.rules.rule import Rule

rule = Rule.beside(__file__)


@rule.on(Permit.PLACE)
def any_zone(state: State, attempt: Attempt) -> bool:
    return True
