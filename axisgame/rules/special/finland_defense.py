from axisgame.engine.terms import Adjust, Amount
from axisgame.model.state import State
from axisgame.rules.rule import Rule
from axisgame.rules.special.places import FINLAND

rule = Rule.beside(__file__)
INVADER = "USSR"


@rule.on(Adjust.HITS)
def winter_war(state: State, hits: Amount) -> int:
    invaded = hits.region in FINLAND and state.power == INVADER
    return int(invaded and not state.allied(INVADER, hits.power))
