from axisgame.core.dice import Throw
from axisgame.engine.terms import SALVOS
from axisgame.model.state import State
from axisgame.rules.rule import Rule

rule = Rule.beside(__file__)


@rule.on(SALVOS)
def by_value(state: State, throws: list[Throw]) -> list[list[Throw]]:
    values = sorted({throw.need for throw in throws})
    return [[throw for throw in throws if throw.need == value] for value in values]
