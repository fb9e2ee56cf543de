from axisgame.engine import control
from axisgame.engine.terms import Attempt, Forbid
from axisgame.model.state import COMBAT_MOVE, State
from axisgame.rules.rule import Rule

rule = Rule.beside(__file__)

POWER = "USSR"
REASON = f"The {POWER} makes no attacks in round 1."


def _restricted(state: State) -> bool:
    return state.round == 1 and state.power == POWER


@rule.on(Forbid.MOVE)
def no_combat_moves(state: State, attempt: Attempt) -> str | None:
    if not (_restricted(state) and state.phase == COMBAT_MOVE):
        return None
    return None if control.is_escape(state, POWER, attempt.route) else REASON


@rule.on(Forbid.ATTACK)
def no_attacks_in_place(state: State, attempt: Attempt) -> str | None:
    return REASON if _restricted(state) else None
