from axisgame.engine import hooks
from axisgame.model.state import State
from axisgame.rules.rule import Rule
from axisgame.rules.special.places import on_the_board

rule = Rule.beside(__file__)
POWER, DONORS = "Germany", ("Sweden", "Spain")


@rule.on(hooks.BONUS)
def aid(state: State, power: str) -> int:
    if power != POWER:
        return 0
    holders = (state.owners.get(name, POWER) for name in on_the_board(state, DONORS))
    return sum(state.allied(POWER, holder) for holder in holders)
