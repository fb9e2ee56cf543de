from axisgame.engine import control
from axisgame.engine.production import LINES, NO_LIMIT
from axisgame.model.state import State
from axisgame.rules.rule import Rule

rule = Rule.beside(__file__)
INFANTRY, OTHER = "infantry", ""


@rule.on(LINES)
def limits(state: State, territory: str) -> dict[str, int]:
    value = max(1, control.worth(state, (territory,)))
    if state.allied(state.power, state.board.regions[territory].owner):
        return {INFANTRY: NO_LIMIT, OTHER: value}
    return dict.fromkeys((INFANTRY, OTHER), -(-value // 2))
