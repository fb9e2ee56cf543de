from axisgame.engine.terms import Adjust, Amount
from axisgame.model.state import State
from axisgame.rules.rule import Rule
from axisgame.rules.special.places import on_the_board

rule = Rule.beside(__file__)
POWER, DONORS = "Germany", ("Sweden", "Spain")


@rule.on(Adjust.BONUS)
def aid(state: State, amount: Amount) -> int:
    if amount.power != POWER:
        return 0
    holders = (state.owners.get(name, POWER) for name in on_the_board(state, DONORS))
    return sum(state.allied(POWER, holder) for holder in holders)
