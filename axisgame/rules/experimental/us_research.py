from axisgame.engine.terms import Adjust, Amount
from axisgame.model.state import State
from axisgame.rules.rule import Rule

rule = Rule.beside(__file__)


@rule.on(Adjust.FREE_DICE)
def one_free(state: State, dice: Amount) -> int:
    return int(dice.power == "USA" and dice.name == next(iter(state.rules.charts)))
