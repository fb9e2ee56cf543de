"""Each such gun rolls one die at a flight, however many guns and aircraft there are."""

from axisgame.engine.terms import Adjust, Amount
from axisgame.model.state import State
from axisgame.model.units import Trait
from axisgame.rules.traits.behaviour import Behaviour

behaviour = Behaviour(Trait.FIRES_ONCE)


@behaviour.on(Adjust.FLAK_DICE)
def one_die(state: State, dice: Amount) -> int:
    return 1 - dice.so_far if dice.unit and dice.unit.kind in behaviour.kinds(state) else 0
