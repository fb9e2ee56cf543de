from attrs import frozen

from axisgame.core.dice import Throw
from axisgame.engine import control
from axisgame.engine.answers import ADD
from axisgame.engine.operations import Play, RollStep, Step, pay
from axisgame.engine.terms import ORDER, At, Occasion
from axisgame.model.state import State
from axisgame.rules.rule import Rule
from axisgame.rules.special.repairs import REPAIR

rule = Rule.beside(__file__)
rule.on(ORDER)(REPAIR)
rule.on(ORDER)(ADD)


@rule.on(At.TURN_ENDS)
def with_the_income(state: State, at: Occasion) -> list[Step]:
    selling = state.knows(state.power, "war-bonds") and control.governs(state, state.power)
    return [SellBonds()] * selling


@frozen
class SellBonds(RollStep):
    tag = "special.war-bonds"

    def throws(self, state: State) -> tuple[Throw, ...]:
        return (Throw(state.power, 1, "war bonds"),)

    def landed(self, play: Play, throws: tuple[Throw, ...]) -> None:
        power, raised = play.state.power, throws[0].faces[0]
        pay(play, power, -raised, f"{power} raises {raised} more in war bonds.")
