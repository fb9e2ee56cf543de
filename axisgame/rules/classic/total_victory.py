from axisgame.engine import control, victory
from axisgame.engine.terms import Attempt, Forbid
from axisgame.model import phrases
from axisgame.model.state import State
from axisgame.rules.rule import Rule

rule = Rule.beside(__file__)


@rule.on(Forbid.WIN)
def own_capitals_first(state: State, attempt: Attempt) -> str | None:
    side = attempt.who
    lost = [
        state.board.powers[power].capital
        for power in victory.powers_of(state, side)
        if not control.holds_capital(state, power)
    ]
    return f"The {side} cannot win without retaking {phrases.listed(lost)}." if lost else None
