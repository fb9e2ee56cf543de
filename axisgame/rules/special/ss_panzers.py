from axisgame.engine.terms import Attempt, Forbid
from axisgame.model.state import State
from axisgame.rules.rule import Rule

rule = Rule.beside(__file__)
PANZER, AT_A_TIME = "ss-panzer", 4


@rule.on(Forbid.BUY)
def few_of_them(state: State, attempt: Attempt) -> str | None:
    if not (wanted := attempt.how_many(PANZER)):
        return None
    if wanted + sum(bought.kind == PANZER for bought in state.purchases) > 1:
        return "Only one SS panzer is built in a turn."
    if sum(unit.kind == PANZER for stack in state.units.values() for unit in stack) >= AT_A_TIME:
        return f"There are at most {AT_A_TIME} SS panzers at a time."
    return None
