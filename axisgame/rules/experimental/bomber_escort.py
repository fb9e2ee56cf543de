from axisgame.engine.terms import Attempt, Permit
from axisgame.model.state import State
from axisgame.rules.experimental.air_cover import is_bombing
from axisgame.rules.rule import Rule

rule = Rule.beside(__file__)


@rule.on(Permit.ESCORT)
def fighters(state: State, attempt: Attempt) -> bool:
    return attempt.unit.kind == "fighter" and is_bombing(state, attempt.mission)
