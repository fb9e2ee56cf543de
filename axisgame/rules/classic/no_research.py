from axisgame.engine.terms import Attempt, Forbid
from axisgame.model.state import State
from axisgame.rules.rule import Rule

rule = Rule.beside(__file__)


@rule.on(Forbid.RESEARCH)
def no_dice(state: State, attempt: Attempt) -> str:
    return "No research dice are sold."
