from axisgame.engine import control, hooks
from axisgame.model.actions import Rocket
from axisgame.model.state import COMBAT_MOVE, State
from axisgame.model.units import Unit
from axisgame.rules.rule import Rule

rule = Rule.beside(__file__)

POWER = "USSR"
REASON = f"The {POWER} makes no attacks in round 1."


def _restricted(state: State) -> bool:
    return state.round == 1 and state.power == POWER


@rule.on(hooks.VETO_MOVE)
def no_combat_moves(state: State, unit: Unit, route: tuple[str, ...], mission: str) -> str | None:
    if not (_restricted(state) and state.phase == COMBAT_MOVE):
        return None
    return None if control.is_escape(state, POWER, route) else REASON


@rule.on(hooks.VETO_ROCKET)
def no_rockets(state: State, order: Rocket) -> str | None:
    return REASON if _restricted(state) else None


@rule.on(hooks.VETO_ATTACK)
def no_attacks_in_place(state: State, region: str) -> str | None:
    return REASON if _restricted(state) else None
