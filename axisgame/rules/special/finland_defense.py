from axisgame.engine import hooks
from axisgame.model.state import State
from axisgame.model.units import Unit
from axisgame.rules.rule import Rule
from axisgame.rules.special.places import FINLAND

rule = Rule.beside(__file__)
INVADER = "USSR"


@rule.on(hooks.LIVES)
def winter_war(state: State, region: str, unit: Unit) -> int:
    return int(
        region in FINLAND and state.power == INVADER and not state.allied(INVADER, unit.owner)
    )
